/* One file on its way from the disk to its handle: decoded on any thread, then delivered on the
 * main one. */
#ifndef LATIDO_ASSETS_ASSET_H
#define LATIDO_ASSETS_ASSET_H

#include "assets/assets.h"
#include "assets/watch.h"
#include "audio/clip.h"
#include "io/jobs.h"

#include <SDL3/SDL.h>

typedef enum lti_asset_kind {
    LTI_IMAGE,
    LTI_FONT,
    LTI_SHADER,
    LTI_SOUND
} lti_asset_kind;

/* What tells one asset from another. */
typedef struct lti_source {
    char *path;
    lti_asset_kind kind;
    lt_color key;
    bool streamed;
} lti_source;

/* Written by the job, and the main thread's once it has taken the job back. */
typedef struct lti_decoded {
    bool failed;
    char *error;    /* NULL if even that found no memory */
    uint8_t *bytes; /* pixels, a font file, or a shader's text */
    size_t size;
    int width, height, rows_delivered;
    bool sized;          /* the next field has been set, for the first slice */
    size_t texture_size; /* that the next slice makes, in bytes */
    lti_clip clip;
} lti_decoded;

typedef struct lti_asset {
    lti_job job; /* first, so that a job is its asset */
    lti_source source;
    const lti_assets_desc *host;
    SDL_AtomicInt unwanted; /* spares a job that has not started its work */
    lti_decoded decoded;
    lti_stamp stamp; /* from just before the job read the file */

    /* The main thread's alone. */
    uint64_t path_hash;
    uint32_t handle;
    int references;
    bool loading;
    bool counted; /* this load is part of the progress; a reload is not */
    lti_change change;
} lti_asset;

/* Makes an asset and its handle. It takes the source's path over, unless it returns NULL. */
lti_asset *lti_asset_create(const lti_assets_desc *host, const lti_source *source);

/* Frees the asset, which no worker may have, and leaves its handle. */
void lti_asset_destroy(lti_asset *asset);

/* False if the game has destroyed the handle directly. */
bool lti_asset_has_handle(const lti_asset *asset);
void lti_asset_destroy_handle(lti_asset *asset);

typedef enum lti_delivery {
    LTI_UNFINISHED,
    LTI_DELIVERED,
    LTI_FAILED /* logged, and the stand-in is in place */
} lti_delivery;

/* Hands over what was decoded, or the next slice of a picture. */
lti_delivery lti_asset_deliver(lti_asset *asset, lti_jobs *jobs);

#endif
