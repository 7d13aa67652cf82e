#include "assets/asset.h"

#include "audio/audio.h"
#include "gfx/gfx.h"
#include "io/pixels.h"

#include <string.h>

enum {
    MAX_FONT_SIZE = 128 << 20, /* the largest fonts, for Chinese and Japanese, are 20 to 60 MB */
    MAX_SHADER_SIZE = 1 << 20,
    SLICE_PIXELS = 64 << 10 /* about a tenth of a millisecond */
};

static void apply_key(uint8_t *pixels, size_t size, lt_color key)
{
    const uint8_t rgb[] = { (uint8_t)(key >> 24), (uint8_t)(key >> 16), (uint8_t)(key >> 8) };
    for (size_t i = 0; i < size; i += 4)
        if (memcmp(pixels + i, rgb, sizeof rgb) == 0)
            memset(pixels + i, 0, 4);
}

static bool decode_image(const lti_source *source, lti_decoded *image)
{
    image->bytes = lt_pixels_read(source->path, &image->width, &image->height);
    image->size = (size_t)image->width * (size_t)image->height * 4;
    if (image->bytes && source->key)
        apply_key(image->bytes, image->size, source->key);
    return image->bytes != NULL;
}

static bool read_shader(const char *path, lti_decoded *text)
{
    size_t size = 0;
    char *file = lt_file_read(path, MAX_SHADER_SIZE, &size);
    if (!file)
        return false;
    bool wide = size >= 2 && (memcmp(file, "\xff\xfe", 2) == 0 || memcmp(file, "\xfe\xff", 2) == 0);
    const char *encoding = !wide ? "UTF-8" : file[0] == '\xff' ? "UTF-16LE" : "UTF-16BE";
    char *utf8 = SDL_iconv_string("UTF-8", encoding, file, size);
    text->size = utf8 ? strlen(utf8) + 1 : 0;
    text->bytes = utf8 ? lt_alloc(text->size, 1) : NULL;
    if (text->bytes)
        memcpy(text->bytes, utf8, text->size);
    SDL_free(utf8);
    lt_free(file);
    return text->bytes || lt_fail("%s: cannot be read as text", path);
}

static bool decode(const lti_asset *asset, lti_decoded *decoded)
{
    const lti_source *source = &asset->source;
    switch (source->kind) {
    case LTI_IMAGE:
        return asset->host->no_renderer
                   ? lti_pixels_measure(source->path, &decoded->width, &decoded->height)
                   : decode_image(source, decoded);
    case LTI_FONT:
        decoded->bytes = lt_file_read(source->path, MAX_FONT_SIZE, &decoded->size);
        return decoded->bytes != NULL;
    case LTI_SHADER:
        return read_shader(source->path, decoded);
    default:
        return lti_clip_load(&decoded->clip, source->path, source->streamed);
    }
}

static size_t run(lti_job *job)
{
    lti_asset *asset = (lti_asset *)job;
    lti_decoded *decoded = &asset->decoded;
    if (SDL_GetAtomicInt(&asset->unwanted))
        return 0;
    asset->stamp = lti_stamp_of(asset->source.path);
    decoded->failed = !decode(asset, decoded);
    if (decoded->failed) {
        size_t size = strlen(lt_error()) + 1;
        decoded->error = lt_alloc(size, 1);
        if (decoded->error)
            memcpy(decoded->error, lt_error(), size);
    }
    return decoded->size;
}

lti_asset *lti_asset_create(const lti_assets_desc *host, const lti_source *source)
{
    lti_asset *asset = lt_alloc(1, sizeof *asset);
    if (!asset)
        return NULL;
    asset->job.run = run;
    asset->source = *source;
    asset->host = host;
    asset->handle = source->kind == LTI_IMAGE    ? lti_image_reserve(host->gfx).id
                    : source->kind == LTI_FONT   ? lti_font_reserve(host->gfx).id
                    : source->kind == LTI_SHADER ? lti_shader_reserve(host->gfx).id
                                                 : lti_sound_reserve(host->audio).id;
    if (asset->handle)
        return asset;
    lt_free(asset);
    return NULL;
}

static void forget_decoded(lti_decoded *decoded)
{
    lt_free(decoded->error);
    lt_free(decoded->bytes);
    lti_clip_free(&decoded->clip);
    *decoded = (lti_decoded){ 0 };
}

void lti_asset_destroy(lti_asset *asset)
{
    forget_decoded(&asset->decoded);
    lt_free(asset->source.path);
    lt_free(asset);
}

bool lti_asset_has_handle(const lti_asset *asset)
{
    const lti_assets_desc *host = asset->host;
    switch (asset->source.kind) {
    case LTI_IMAGE:
        return lti_image_exists(host->gfx, (lt_image){ asset->handle });
    case LTI_FONT:
        return lti_font_exists(host->gfx, (lt_font){ asset->handle });
    case LTI_SHADER:
        return lti_shader_exists(host->gfx, (lt_shader){ asset->handle });
    default:
        return lti_sound_exists(host->audio, (lt_sound){ asset->handle });
    }
}

void lti_asset_destroy_handle(lti_asset *asset)
{
    SDL_SetAtomicInt(&asset->unwanted, 1);
    if (asset->source.kind == LTI_IMAGE)
        lt_image_destroy(asset->host->gfx, (lt_image){ asset->handle });
    else if (asset->source.kind == LTI_FONT)
        lt_font_destroy(asset->host->gfx, (lt_font){ asset->handle });
    else if (asset->source.kind == LTI_SHADER)
        lt_shader_destroy(asset->host->gfx, (lt_shader){ asset->handle });
    else
        lt_sound_destroy(asset->host->audio, (lt_sound){ asset->handle });
    asset->handle = 0;
}

static lti_delivery upload_slice(lti_asset *asset)
{
    lti_decoded *image = &asset->decoded;
    lt_gfx *gfx = asset->host->gfx;
    if (!image->sized) { /* the loader weighs the next step by it */
        image->sized = true;
        image->texture_size = lti_gfx_texture_size(gfx, image->width, image->height);
        if (image->texture_size > 0)
            return LTI_UNFINISHED;
    }
    image->texture_size = 0;
    int rows = image->height - image->rows_delivered;
    if (image->bytes)
        rows = SDL_min(rows, SLICE_PIXELS / image->width);
    if (!lti_image_upload(gfx, (lt_image){ asset->handle }, image->width, image->height,
                          image->bytes, image->rows_delivered, rows))
        return LTI_FAILED;
    image->rows_delivered += rows;
    return image->rows_delivered < image->height ? LTI_UNFINISHED : LTI_DELIVERED;
}

static lti_delivery hand_over(lti_asset *asset)
{
    lti_decoded *decoded = &asset->decoded;
    if (asset->source.kind == LTI_IMAGE)
        return upload_slice(asset);
    if (asset->source.kind == LTI_SOUND) {
        lti_sound_fill(asset->host->audio, (lt_sound){ asset->handle }, &decoded->clip);
        return LTI_DELIVERED;
    }
    if (asset->source.kind == LTI_SHADER)
        return lti_shader_fill(asset->host->gfx, (lt_shader){ asset->handle }, asset->source.path,
                               (const char *)decoded->bytes)
                   ? LTI_DELIVERED
                   : LTI_FAILED;
    uint8_t *file = decoded->bytes;
    decoded->bytes = NULL;
    return lti_font_fill(asset->host->gfx, (lt_font){ asset->handle }, file, decoded->size)
               ? LTI_DELIVERED
               : LTI_FAILED;
}

/* A shader keeps what it had. */
static void stand_in(const lti_asset *asset)
{
    if (asset->decoded.error)
        lt_log(LT_LOG_ERROR, "%s", asset->decoded.error);
    else if (asset->source.kind == LTI_SHADER && !asset->decoded.failed)
        lt_log(LT_LOG_ERROR, "%s", lt_error());
    else
        lt_log(LT_LOG_ERROR, "%s: %s", asset->source.path,
               asset->decoded.failed ? "out of memory" : lt_error());
    if (asset->source.kind == LTI_IMAGE)
        lti_image_break(asset->host->gfx, (lt_image){ asset->handle });
    else if (asset->source.kind == LTI_FONT)
        lti_font_break(asset->host->gfx, (lt_font){ asset->handle });
    else if (asset->source.kind == LTI_SOUND)
        lti_sound_fill(asset->host->audio, (lt_sound){ asset->handle }, &(lti_clip){ 0 });
}

lti_delivery lti_asset_deliver(lti_asset *asset, lti_jobs *jobs)
{
    lti_delivery result = LTI_DELIVERED;
    if (lti_asset_has_handle(asset))
        result = asset->decoded.failed ? LTI_FAILED : hand_over(asset);
    if (result == LTI_FAILED)
        stand_in(asset);
    if (result != LTI_UNFINISHED) {
        lti_jobs_free_block(jobs, asset->decoded.bytes, asset->decoded.size);
        asset->decoded.bytes = NULL;
        forget_decoded(&asset->decoded);
    }
    return result;
}
