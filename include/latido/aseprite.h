/* Sprite sheets that Aseprite exports with their JSON data. Link latido::tiled, which holds the
 * readers of editors' files. <latido/flipbook.h> describes what is read, and docs/aseprite.md says
 * how to export it. */
#ifndef LATIDO_ASEPRITE_H
#define LATIDO_ASEPRITE_H

#include <latido/assets.h>
#include <latido/flipbook.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Loads the JSON file, as hash or array, on any thread. It opens no window and decodes no picture.
 * A relative path is tried from the working folder and then from the executable's. NULL on failure,
 * with the file and the cause in lt_error(). */
LT_API lt_flipbook *lt_aseprite_load(const char *path);

/* For a flipbook from lt_aseprite_load. Accepts NULL. */
LT_API void lt_aseprite_destroy(lt_flipbook *book);

/* Call it in the frame hook. If the file has been exported again, it is read into the same
 * flipbook, whose old arrays and strings are freed, and this is true. A bad export is logged and
 * left out. If the rules read the flipbook, go on to give lt_app_set_level its new hash. */
LT_API bool lt_aseprite_refresh(lt_flipbook *book, lt_assets *assets);

/* Draws a frame as lt_draw_sprite would if the sprite's image were just that frame, untrimmed. So a
 * slice's bounds can be its source. A frame that is not there draws the chequerboard. */
LT_API void lt_draw_flipbook(lt_frame *frame, const lt_flipbook *book, int index,
                             const lt_sprite *sprite);

#ifdef __cplusplus
}
#endif

#endif
