/* An image's copies. Each is drawn by the device from a larger one, so nothing is kept in memory or
 * read back, and a canvas is served like any image. */
#include "gfx/state.h"

static lti_quad showing(lti_place from, lti_edges box, lti_edges source)
{
    return (lti_quad){ .picture = { .box = box, .source = source, .tint = LT_WHITE },
                       .bounds = lti_bounds_of(from.rect),
                       .flags = LTI_QUAD_PART };
}

/* Fills a place of the copy's size at the top left of a page. */
static bool draw_copy(lt_frame *frame, lti_copy_kind kind, lti_place from, lti_place to)
{
    lti_edges box = lti_edges_of(to.rect), source = lti_edges_of(from.rect);
    source.right = source.left + (float)(to.rect.w * (to.rect.w < from.rect.w ? 2 : 1));
    source.bottom = source.top + (float)(to.rect.h * (to.rect.h < from.rect.h ? 2 : 1));
    lti_run run = { .page = from.page,
                    .target = to.page,
                    .clip = to.rect,
                    .mix = kind == LTI_COPY_SHRUNK       ? LTI_MIX_REPLACE
                           : kind == LTI_COPY_SILHOUETTE ? LTI_MIX_MASK
                                                         : LTI_MIX_STRAIGHTEN,
                    .smooth = kind == LTI_COPY_SHRUNK };
    lti_quad quad = showing(from, box, source);
    return (kind != LTI_COPY_SILHOUETTE || lti_frame_fill_page(frame, to, LT_WHITE)) &&
           lti_frame_add_pass(frame, &run, &quad);
}

/* A page cannot be drawn on itself, so a copy reaches a shared one by way of the workbench, and
 * gains its border on that way. */
static bool draw_shared_copy(lt_frame *frame, lti_copy_kind kind, lti_place from, lti_place to)
{
    lt_gfx *gfx = frame->gfx;
    if (!gfx->workbench.page && !lti_atlas_take(&gfx->atlas, LTI_PAGE_CANVAS, LTI_LARGEST_SHARED,
                                                LTI_LARGEST_SHARED, &gfx->workbench))
        return false;
    lti_place bench = { gfx->workbench.page, { 0, 0, to.rect.w, to.rect.h } };
    SDL_Rect room = { to.rect.x - 1, to.rect.y - 1, to.rect.w + 2, to.rect.h + 2 };
    lti_run run = {
        .page = bench.page, .target = to.page, .clip = room, .mix = LTI_MIX_REPLACE, .smooth = true
    };
    lti_quad quad =
        showing(bench, lti_edges_of(room), lti_edges_of((SDL_Rect){ -1, -1, room.w, room.h }));
    return draw_copy(frame, kind, from, bench) && lti_frame_add_pass(frame, &run, &quad);
}

static lti_copy *find_copy(const lti_image *image, lti_copy_key key)
{
    for (size_t i = 0; i < image->copy_count; i++) {
        lti_copy *copy = &image->copies[i];
        if (copy->key.kind == key.kind && copy->key.halved_x == key.halved_x &&
            copy->key.halved_y == key.halved_y)
            return copy;
    }
    return NULL;
}

static lti_copy *add_copy(lt_gfx *gfx, lti_image *image, lti_copy_key key)
{
    lti_copy *copies =
        lti_array_grow(image->copies, &image->copy_capacity, image->copy_count + 1, sizeof *copies);
    if (!copies)
        return NULL;
    image->copies = copies;
    int width = ((image->place.rect.w - 1) >> key.halved_x) + 1;
    int height = ((image->place.rect.h - 1) >> key.halved_y) + 1;
    bool shares = !image->is_canvas && key.kind != LTI_COPY_STRAIGHT &&
                  width <= LTI_LARGEST_SHARED && height <= LTI_LARGEST_SHARED;
    lti_copy copy = { .key = key };
    if (!lti_atlas_take(&gfx->atlas, shares ? LTI_PAGE_IMAGES : LTI_PAGE_CANVAS, width, height,
                        &copy.place))
        return NULL;
    copies[image->copy_count] = copy;
    return &copies[image->copy_count++];
}

/* What a copy is drawn from. */
static lti_copy_key parent_of(lti_copy_key key)
{
    int x = key.halved_x, y = key.halved_y;
    return key.kind == LTI_COPY_SHRUNK ? (lti_copy_key){ key.kind, x - (x >= y), y - (y >= x) }
                                       : (lti_copy_key){ LTI_COPY_SHRUNK, x, y };
}

lti_place lti_image_copy(lt_frame *frame, lti_image *image, lti_copy_key key)
{
    if (key.kind == LTI_COPY_SHRUNK && !key.halved_x && !key.halved_y)
        return lti_frame_can_show(frame, image->place.page) ? image->place : (lti_place){ 0 };
    lti_copy *copy = find_copy(image, key);
    if (copy && copy->fresh)
        return copy->place;
    lti_place from = lti_image_copy(frame, image, parent_of(key));
    if (!from.page)
        return from;
    copy = find_copy(image, key); /* they may have moved */
    copy = copy ? copy : add_copy(frame->gfx, image, key);
    if (copy)
        copy->fresh = (copy->place.page->packer ? draw_shared_copy : draw_copy)(frame, key.kind,
                                                                                from, copy->place);
    if (copy && copy->fresh)
        return copy->place;
    lti_frame_complain(frame);
    return (lti_place){ 0 };
}

void lti_image_outdate_copies(lt_gfx *gfx, lti_image *image)
{
    for (size_t i = 0; i < image->copy_count; i++)
        image->copies[i].fresh = false;
    lti_shaders_outdate(gfx);
}

void lti_image_drop_copies(lt_gfx *gfx, lti_image *image)
{
    while (image->copy_count > 0)
        lti_place_retire(gfx, &image->copies[--image->copy_count].place);
    lti_shaders_outdate(gfx);
}

bool lti_image_is_on(const lti_image *image, const lti_page *page)
{
    for (size_t i = 0; i < image->copy_count; i++) {
        if (image->copies[i].place.page == page)
            return true;
    }
    return image->place.page == page;
}
