/* Draws the part of a map that is in view, so the cost follows the screen and not the map. */
#include "tiled/art.h"

enum {
    MAX_CELLS_IN_VIEW = 4096 /* across or down: a view any wider has cells under a pixel */
};

/* One layer being drawn. */
typedef struct drawing {
    lt_frame *frame;
    const lt_map_art *art;
    const lt_map_layer *layer;
    lt_map_filter filter;
    lt_vec2 shift; /* the layer's offset and parallax */
    lt_rect view;  /* in the layer's own pixels */
    float zoom;    /* pixels of the screen to one of those */
    lt_color tint;
    double seconds;
} drawing;

static const lti_map_picture *picture_of(const lt_map_art *art, const lt_map_image *image)
{
    return &art->pictures[((const lti_map_image *)image)->index];
}

static float pixels_per_unit(const lt_frame *frame)
{
    const float far = 1024; /* keeps the difference clear of rounding */
    lt_vec2 origin = lt_frame_to_pixels(frame, (lt_vec2){ 0, 0 });
    return (lt_frame_to_pixels(frame, (lt_vec2){ far, 0 }).x - origin.x) / far;
}

/* What a cell shows at some moment. */
typedef struct look {
    const lt_map_tile *tile;
    const lti_map_picture *picture;
    lt_rect source;
    unsigned flip;
} look;

/* False if there is nothing to show. */
static bool find_look(const lt_map_art *art, lt_map_cell cell, double seconds, look *found)
{
    const lt_map_tile *tile = lt_map_find_tile(art->map, cell);
    if (tile && tile->frame_count > 0)
        tile = lt_map_tile_at_time(tile, seconds);
    if (!tile || !tile->image)
        return false;
    found->tile = tile;
    found->picture = picture_of(art, tile->image);
    found->source = lti_map_tile_source(tile, found->picture->size);
    found->flip = (cell & LT_MAP_FLIP_X ? LT_FLIP_X : 0U) |
                  (cell & LT_MAP_FLIP_Y ? LT_FLIP_Y : 0U) |
                  (cell & LT_MAP_FLIP_DIAGONAL ? LT_FLIP_DIAGONAL : 0U);
    return found->source.width > 0 && found->source.height > 0;
}

/* The image to draw it from at this size, in units of `zoom` pixels. Its source is made to fit. */
static lt_image choose_image(look *l, float width, float height, float zoom)
{
    float stretch = (width + height) / (l->source.width + l->source.height);
    return lti_map_choose_size(l->picture, &l->source, zoom * stretch);
}

static void draw_upright(lt_frame *frame, look l, lt_rect to, float zoom, lt_color tint)
{
    lt_image image = choose_image(&l, to.width, to.height, zoom);
    lt_draw_tile(frame, image, l.source, to, l.flip, tint);
}

void lt_draw_map_tile(lt_frame *frame, const lt_map_art *art, lt_map_cell cell, lt_rect rect,
                      lt_color tint)
{
    look l;
    if (art && find_look(art, cell, lt_frame_seconds(frame), &l))
        draw_upright(frame, l, rect, pixels_per_unit(frame), tint);
}

static bool draw_cell(void *user, int column, int row, lt_map_cell cell)
{
    const drawing *d = user;
    if (d->filter.cell)
        cell = d->filter.cell(d->filter.user, d->layer, column, row, cell);
    look l;
    if (!find_look(d->art, cell, d->seconds, &l))
        return true;
    lt_vec2 size = { l.source.width, l.source.height };
    lt_rect to = lti_map_place_tile(d->art->map, l.tile->tileset, size, cell, column, row);
    to.x += d->shift.x;
    to.y += d->shift.y;
    draw_upright(d->frame, l, to, d->zoom, d->tint);
    return true;
}

/* Narrows a run of steps, given by its first and its count, to those that touch a span. */
static void narrow(int *first, int *count, float from, float length, float step)
{
    float low = fmaxf(floorf(from / step), (float)*first);
    float high = fminf(ceilf((from + length) / step), (float)(*first + *count));
    *count = high > low ? (int)fminf(high - low, MAX_CELLS_IN_VIEW) : 0;
    if (*count > 0)
        *first = (int)low;
}

static void draw_tiles(drawing *d)
{
    const lt_map *map = d->art->map;
    float reach = ((const lti_map *)map)->reach;
    lt_map_area area = d->layer->area;
    narrow(&area.column, &area.columns, d->view.x - reach, d->view.width + 2 * reach,
           (float)map->tile_width);
    narrow(&area.row, &area.rows, d->view.y - reach, d->view.height + 2 * reach,
           (float)map->tile_height);
    lti_map_visit(map, d->layer, area, draw_cell, d);
}

static void draw_object(const drawing *d, const lt_map_object *object)
{
    look l;
    if (!find_look(d->art, object->cell, d->seconds, &l))
        return;
    lt_rect box = lti_map_object_box(object);
    lt_vec2 middle = { box.x + box.width / 2, box.y + box.height / 2 };
    lt_vec2 at = lt_add2(d->shift, lti_map_object_point(object, middle)), size = object->size;
    lt_color tint = lt_color_fade(d->tint, object->opacity);
    if (object->tile->tileset->keep_aspect) {
        float scale = fminf(box.width / l.source.width, box.height / l.source.height);
        size = (lt_vec2){ l.source.width * scale, l.source.height * scale };
    }
    /* Levels are built of upright objects edge to edge, and as tiles they show no seams. */
    if (object->rotation == 0) {
        lt_rect to = { at.x - size.x / 2, at.y - size.y / 2, size.x, size.y };
        draw_upright(d->frame, l, to, d->zoom, tint);
        return;
    }
    lt_image image = choose_image(&l, size.x, size.y, d->zoom);
    lt_draw_sprite(d->frame, &(lt_sprite){ .image = image,
                                           .at = at,
                                           .origin = { 0.5f, 0.5f },
                                           .source = l.source,
                                           .size = size,
                                           .angle = object->rotation,
                                           .flip = l.flip,
                                           .tint = tint });
}

static bool is_in_view(const drawing *d, lt_rect box)
{
    return box.x < d->view.x + d->view.width && box.x + box.width > d->view.x &&
           box.y < d->view.y + d->view.height && box.y + box.height > d->view.y;
}

static void draw_objects(const drawing *d, int first, int end)
{
    const lti_map_layer *layer = (const lti_map_layer *)d->layer;
    int middle = first + (end - first) / 2;
    if (first == end || !is_in_view(d, layer->spans[middle].range))
        return;
    const lt_map_object *object = layer->drawn[middle];
    draw_objects(d, first, middle);
    if (is_in_view(d, layer->spans[middle].own) &&
        (!d->filter.object || d->filter.object(d->filter.user, d->layer, object)))
        draw_object(d, object);
    draw_objects(d, middle + 1, end);
}

static void draw_image(const drawing *d)
{
    const int endless = 1 << 24; /* as far as a float counts in ones */
    const lt_map_image *image = d->layer->image;
    const lti_map_picture *from = picture_of(d->art, image);
    lt_vec2 size = from->size;
    if (size.x <= 0)
        size = (lt_vec2){ (float)image->width, (float)image->height };
    if (size.x <= 0 || size.y <= 0)
        return;
    look whole = { .picture = from, .source = { 0, 0, size.x, size.y } };
    bool across = d->layer->repeat_x, down = d->layer->repeat_y;
    lt_map_area copies = { across ? -endless : 0, down ? -endless : 0, across ? 2 * endless : 1,
                           down ? 2 * endless : 1 };
    narrow(&copies.column, &copies.columns, d->view.x, d->view.width, size.x);
    narrow(&copies.row, &copies.rows, d->view.y, d->view.height, size.y);
    for (int row = copies.row; row < copies.row + copies.rows; row++) {
        for (int column = copies.column; column < copies.column + copies.columns; column++) {
            lt_rect to = { d->shift.x + (float)column * size.x, d->shift.y + (float)row * size.y,
                           size.x, size.y };
            draw_upright(d->frame, whole, to, d->zoom, d->tint);
        }
    }
}

void lt_draw_map_layer(lt_frame *frame, const lt_map_art *art, const lt_map_layer *layer,
                       const lt_map_filter *filter)
{
    if (!art || !layer || !layer->visible || layer->opacity <= 0 || (layer->tint & 255) == 0)
        return;
    drawing d = { .frame = frame,
                  .art = art,
                  .layer = layer,
                  .view = lt_frame_view(frame),
                  .zoom = pixels_per_unit(frame),
                  .tint = lt_color_fade(layer->tint, layer->opacity),
                  .seconds = lt_frame_seconds(frame) };
    if (filter)
        d.filter = *filter;
    /* As in Tiled, layers line up when the middle of the view is on the parallax origin. */
    lt_vec2 middle = { d.view.x + d.view.width / 2, d.view.y + d.view.height / 2 };
    lt_vec2 away = lt_sub2(middle, art->map->parallax_origin);
    d.shift.x = layer->offset.x + away.x * (1 - layer->parallax.x);
    d.shift.y = layer->offset.y + away.y * (1 - layer->parallax.y);
    d.view.x -= d.shift.x;
    d.view.y -= d.shift.y;
    if (layer->kind == LT_MAP_TILE_LAYER)
        draw_tiles(&d);
    else if (layer->kind == LT_MAP_OBJECT_LAYER)
        draw_objects(&d, 0, ((const lti_map_layer *)layer)->drawn_count);
    else if (layer->image)
        draw_image(&d);
}

void lt_draw_map(lt_frame *frame, const lt_map_art *art, const lt_map_filter *filter)
{
    for (size_t i = 0; art && i < art->map->layer_count; i++)
        lt_draw_map_layer(frame, art, art->map->layers[i], filter);
}
