/* What the runtime needs of the loader. lt_assets_finish is public. */
#ifndef LATIDO_ASSETS_ASSETS_H
#define LATIDO_ASSETS_ASSETS_H

#include <latido/assets.h>
#include <latido/loop.h>

typedef struct lti_assets_desc {
    lt_gfx *gfx; /* these two must outlive the loader; they free what was not released */
    lt_audio *audio;
    bool reload;      /* watch the files, and load again those that change */
    bool no_renderer; /* the gfx has none, so only the headers of pictures are read */
    bool no_threads;  /* work as on a system that has none */
    lt_clock clock;
} lti_assets_desc;

/* Starts no thread until a file is asked for. NULL for lack of memory. */
lt_assets *lti_assets_create(const lti_assets_desc *desc);
void lti_assets_destroy(lt_assets *assets);

/* Once a frame, outside drawing. frame_ns is the whole frame's budget, of which loading takes
 * under a quarter; 0 (no frame limit) counts as a sixtieth of a second. */
void lti_assets_update(lt_assets *assets, int64_t frame_ns);

/* After lti_gfx_reset_device(): loads every picture again. */
void lti_assets_reload_images(lt_assets *assets);

#endif
