/* Finding a game's files, and reading and writing pictures in memory.
 *
 * These calls block, work on any thread and need neither a window nor SDL_Init. They are for level
 * data such as collision masks, and for tools. Pictures that are only drawn are better loaded in
 * the background, through <latido/assets.h>.
 *
 * Pixels are four bytes each (red, green, blue, alpha; not premultiplied), in rows from the top
 * with no gap between them. The decoders are meant for a game's own files, not for strangers'. */
#ifndef LATIDO_IO_H
#define LATIDO_IO_H

#include <latido/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The longest side of any image or canvas, in pixels. A graphics card may allow less. */
#define LT_MAX_IMAGE_SIDE 16384

/* The most pixels in a picture file: 256 MB of them. */
#define LT_MAX_IMAGE_FILE_AREA (8192 * 8192)

/* Where a file that ships with the game is, whatever the working folder: a relative path is joined
 * to the executable's folder, and an absolute one is copied. For lt_free; NULL on failure. */
LT_API char *lt_asset_path(const char *path);

/* The pixels of a PNG or JPEG file, for lt_free; NULL on failure. The path is used as it is, so
 * pass a game's own through lt_asset_path. A picture past the limits is refused from its header,
 * before memory is taken for it. */
LT_API uint8_t *lt_pixels_read(const char *path, int *width, int *height);

/* Writes pixels as a PNG file, which is replaced atomically. */
LT_API bool lt_pixels_write(const char *path, const uint8_t *pixels, int width, int height);

#ifdef __cplusplus
}
#endif

#endif
