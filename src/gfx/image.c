/* Image handles: their pixels come, are replaced, and go. */
#include "gfx/state.h"
#include "io/pixels.h"

#include <string.h>

static lti_image *find(const lt_gfx *gfx, lt_image image)
{
    return lti_slots_find(&gfx->images, image.id);
}

void lti_place_retire(lt_gfx *gfx, lti_place *place)
{
    lti_place old = *place;
    *place = (lti_place){ 0 };
    if (old.page && gfx->frame.open) {
        lti_place *retired = lti_array_grow(gfx->retired, &gfx->retired_capacity,
                                            gfx->retired_count + 1, sizeof *retired);
        if (retired) {
            gfx->retired = retired;
            retired[gfx->retired_count++] = old;
            return;
        }
        if (old.page->kind == LTI_PAGE_CANVAS)
            return; /* an effect may show it yet; the atlas frees it in the end */
        lti_frame_send(&gfx->frame);
    }
    lti_atlas_release(&gfx->atlas, old);
}

void lti_images_release_retired(lt_gfx *gfx)
{
    while (gfx->retired_count)
        lti_atlas_release(&gfx->atlas, gfx->retired[--gfx->retired_count]);
}

static bool check_size(const lt_gfx *gfx, int width, int height)
{
    int largest = gfx->device ? gfx->device->largest_side : LT_MAX_IMAGE_SIDE;
    return (width > 0 && height > 0 && width <= largest && height <= largest) ||
           lt_fail("an image cannot be %d x %d pixels: each side must be from 1 to %d", width,
                   height, largest);
}

/* With no renderer a place is only a size. */
static bool take_place(lt_gfx *gfx, lti_page_kind kind, int width, int height, lti_place *place)
{
    if (!check_size(gfx, width, height))
        return false;
    *place = (lti_place){ .rect = { 0, 0, width, height } };
    return !gfx->device || lti_atlas_take(&gfx->atlas, kind, width, height, place);
}

lt_image lti_image_reserve(lt_gfx *gfx)
{
    const lti_image *image = lti_slots_take(&gfx->images);
    return (lt_image){ image ? image->slot.id : 0 };
}

bool lti_image_exists(const lt_gfx *gfx, lt_image image)
{
    return find(gfx, image) != NULL;
}

size_t lti_gfx_texture_size(lt_gfx *gfx, int width, int height)
{
    return lti_atlas_texture_size(&gfx->atlas, LTI_PAGE_IMAGES, width, height);
}

static void settle(lti_image *image, lti_place place)
{
    image->place = place;
    image->texels = lti_edges_of(place.rect);
    image->bounds = lti_bounds_of(place.rect);
    image->state = LTI_IMAGE_READY;
}

bool lti_image_upload(lt_gfx *gfx, lt_image image, int width, int height, const void *pixels,
                      int first_row, int row_count)
{
    lti_image *found = find(gfx, image);
    if (!found)
        return lt_fail("the image has been released");
    if (first_row == 0) {
        lti_place_retire(gfx, &found->incoming);
        found->rows_in = 0;
        if (!take_place(gfx, LTI_PAGE_IMAGES, width, height, &found->incoming))
            return false;
    }
    SDL_Rect rect = found->incoming.rect;
    if (first_row != found->rows_in || width != rect.w || height != rect.h || row_count < 0 ||
        row_count > height - first_row)
        return lt_fail("%d rows from row %d do not continue the image's upload", row_count,
                       first_row);
    if (found->incoming.page &&
        !lti_atlas_write(&gfx->atlas, found->incoming, pixels, first_row, row_count))
        return false;
    found->rows_in += row_count;
    if (found->rows_in == height) {
        lti_place_retire(gfx, &found->place);
        lti_image_drop_copies(gfx, found);
        settle(found, found->incoming);
        found->incoming = (lti_place){ 0 };
    }
    return true;
}

static void drop_pixels(lt_gfx *gfx, lti_image *image)
{
    lti_frame_leave_canvas(&gfx->frame, (lt_image){ image->slot.id });
    lti_image_drop_copies(gfx, image);
    lti_place_retire(gfx, &image->place);
    lti_place_retire(gfx, &image->incoming);
    lt_free(image->pixels);
    lt_free(image->copies);
    *image = (lti_image){ .slot = image->slot, .state = LTI_IMAGE_BROKEN };
}

void lti_image_break(lt_gfx *gfx, lt_image image)
{
    lti_image *found = find(gfx, image);
    if (found)
        drop_pixels(gfx, found);
}

void lt_image_destroy(lt_gfx *gfx, lt_image image)
{
    lti_image *found = find(gfx, image);
    if (!found)
        return;
    drop_pixels(gfx, found);
    lti_slots_release(&gfx->images, &found->slot);
}

/* The quads that a frame has so far keep their picture, so then the new one goes elsewhere. */
static bool replace_pixels(lt_gfx *gfx, lti_image *image, int width, int height, const void *pixels)
{
    bool in_use = gfx->frame.open && image->drawn_in == gfx->frame.serial;
    SDL_Rect rect = image->place.rect;
    if (in_use || !image->place.page || rect.w != width || rect.h != height)
        return lti_image_upload(gfx, (lt_image){ image->slot.id }, width, height, pixels, 0,
                                height);
    lti_image_outdate_copies(gfx, image);
    return lti_atlas_write(&gfx->atlas, image->place, pixels, 0, height);
}

bool lt_image_update(lt_gfx *gfx, lt_image image, int width, int height, const void *pixels)
{
    lti_image *found = find(gfx, image);
    if (!found || found->is_canvas || !pixels)
        return lt_fail(!pixels ? "an image needs pixels, and was given NULL"
                       : found ? "a canvas is changed by drawing on it, with lt_frame_begin_canvas"
                               : "the image has been released");
    if (!check_size(gfx, width, height))
        return false;
    size_t count = (size_t)width * (size_t)height;
    bool fits = found->pixels && found->place.rect.w == width && found->place.rect.h == height;
    uint8_t *kept = fits || !gfx->device ? found->pixels : lt_realloc(NULL, count, 4);
    bool ok = (kept || !gfx->device) && replace_pixels(gfx, found, width, height, pixels);
    if (kept != found->pixels)
        lt_free(ok ? found->pixels : kept);
    if (ok && kept)
        found->pixels = memcpy(kept, pixels, count * 4);
    return ok;
}

lt_image lt_image_create(lt_gfx *gfx, int width, int height, const void *pixels)
{
    lt_image image = lti_image_reserve(gfx);
    if (image.id && lt_image_update(gfx, image, width, height, pixels))
        return image;
    lt_image_destroy(gfx, image);
    return (lt_image){ 0 };
}

lt_image lt_image_decode(lt_gfx *gfx, const void *bytes, size_t size)
{
    int width = 0, height = 0;
    uint8_t *pixels =
        lti_pixels_decode("lt_image_decode", bytes, bytes ? size : 0, &width, &height);
    lt_image image = pixels ? lt_image_create(gfx, width, height, pixels) : (lt_image){ 0 };
    lt_free(pixels);
    return image;
}

static bool make_canvas(lt_gfx *gfx, lti_image *image, int width, int height)
{
    lti_place place;
    image->is_canvas = true;
    if (!take_place(gfx, LTI_PAGE_CANVAS, width, height, &place))
        return false;
    settle(image, place);
    return true;
}

lt_image lt_canvas_create(lt_gfx *gfx, int width, int height)
{
    lt_image image = lti_image_reserve(gfx);
    if (image.id && make_canvas(gfx, find(gfx, image), width, height))
        return image;
    lt_image_destroy(gfx, image);
    return (lt_image){ 0 };
}

lt_vec2 lt_image_size(const lt_gfx *gfx, lt_image image)
{
    const lti_image *found = find(gfx, image);
    return found ? (lt_vec2){ (float)found->place.rect.w, (float)found->place.rect.h }
                 : (lt_vec2){ 0, 0 };
}

/* The magenta chequerboard; zero on failure. */
static lt_image stand_in(lt_gfx *gfx)
{
    enum {
        SIDE = 32,
        SQUARE = 8
    };
    if (!gfx->stand_in.id) {
        uint8_t pixels[SIDE * SIDE][4] = { { 0 } };
        for (int i = 0; i < SIDE * SIDE; i++) {
            pixels[i][0] = pixels[i][2] = (i % SIDE / SQUARE + i / SIDE / SQUARE) % 2 ? 0 : 255;
            pixels[i][3] = 255;
        }
        gfx->stand_in = lt_image_create(gfx, SIDE, SIDE, pixels);
        if (!gfx->stand_in.id)
            lti_frame_complain(&gfx->frame);
    }
    return gfx->stand_in;
}

lti_image *lti_image_to_show(lt_frame *frame, lt_image handle)
{
    lti_image *ready = lti_image_if_ready(frame, handle);
    const lti_image *found = find(frame->gfx, handle);
    if (ready || !lti_frame_draws(frame) || (found && found->state == LTI_IMAGE_LOADING))
        return ready;
    return lti_image_if_ready(frame, stand_in(frame->gfx));
}

/* The atlas has been cleared, so no place is good. */
void lti_images_restore(lt_gfx *gfx)
{
    for (size_t i = 0; i < gfx->images.count; i++) {
        lti_image *image = lti_slots_at(&gfx->images, i);
        SDL_Rect rect = image->place.rect;
        image->place = image->incoming = (lti_place){ 0 };
        image->copy_count = 0;
        if (image->state != LTI_IMAGE_READY)
            continue;
        image->state = LTI_IMAGE_LOADING;
        lt_image handle = { image->slot.id };
        if ((image->is_canvas && !make_canvas(gfx, image, rect.w, rect.h)) ||
            (image->pixels &&
             !lti_image_upload(gfx, handle, rect.w, rect.h, image->pixels, 0, rect.h))) {
            lti_frame_complain(&gfx->frame);
            drop_pixels(gfx, image);
        }
    }
}

void lti_images_free(lt_gfx *gfx)
{
    for (size_t i = 0; i < gfx->images.count; i++) {
        lti_image *image = lti_slots_at(&gfx->images, i);
        lt_free(image->pixels);
        lt_free(image->copies);
    }
    lt_free(gfx->images.items);
    lt_free(gfx->retired);
}
