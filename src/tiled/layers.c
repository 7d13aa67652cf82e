/* The tree of layers as one list in the order of drawing, each with its groups' looks folded in. */
#include "tiled/loader.h"

#include <stdlib.h>

typedef struct ranked {
    const lt_map_object *object;
    int place;
} ranked;

static bool find_kind(const lti_map_node *node, lt_map_layer_kind *kind)
{
    static const char *const names[] = { "layer", "objectgroup", "imagelayer", "group" };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (lti_map_is(node, names[i])) {
            *kind = (lt_map_layer_kind)i;
            return true;
        }
    }
    return false;
}

static size_t count_layers(lti_map_loader *loader, const lti_map_node *parent)
{
    size_t count = 0;
    for (const lti_map_node *at = parent->first; at; at = at->next) {
        lt_map_layer_kind kind;
        if (!find_kind(at, &kind))
            continue;
        count += 1 + (kind == LT_MAP_GROUP_LAYER ? count_layers(loader, at) : 0);
        if (kind == LT_MAP_TILE_LAYER)
            lti_map_count_cells(loader, at);
    }
    return count;
}

static int compare_heights(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    float above = a->object->position.y, below = b->object->position.y;
    return above < below ? -1 : above > below ? 1 : a->place - b->place;
}

static lt_rect cover(lt_rect a, lt_rect b)
{
    float left = fminf(a.x, b.x), top = fminf(a.y, b.y);
    return (lt_rect){ left, top, fmaxf(a.x + a.width, b.x + b.width) - left,
                      fmaxf(a.y + a.height, b.y + b.height) - top };
}

static lt_rect build_spans(lti_map_layer *layer, int first, int end)
{
    int middle = first + (end - first) / 2;
    lt_rect span = layer->drawn[middle]->bounds;
    if (first < middle)
        span = cover(span, build_spans(layer, first, middle));
    if (middle + 1 < end)
        span = cover(span, build_spans(layer, middle + 1, end));
    layer->spans[middle] = (struct lti_map_span){ span, layer->drawn[middle]->bounds };
    return span;
}

static void order_objects(lti_map_loader *loader, const lti_map_node *node, lti_map_layer *layer)
{
    lt_map_objects objects = layer->data.objects;
    ranked *list = lti_map_scratch(loader, objects.count, sizeof *list);
    size_t count = 0;
    for (size_t i = 0; list && i < objects.count; i++)
        if (objects.items[i]->tile && objects.items[i]->visible)
            list[count++] = (ranked){ objects.items[i], (int)i };
    layer->drawn = lti_map_keep(loader, count, sizeof(lt_map_object *));
    layer->spans = lti_map_keep(loader, count, sizeof *layer->spans);
    if (!layer->drawn || !layer->spans || count == 0)
        return;
    if (!lti_map_value_is(node, "draworder", "index"))
        qsort(list, count, sizeof *list, compare_heights);
    for (size_t i = 0; i < count; i++)
        layer->drawn[layer->drawn_count++] = list[i].object;
    build_spans(layer, 0, layer->drawn_count);
}

static lt_color multiply(lt_color a, lt_color b)
{
    lt_color product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

static void read_looks(lti_map_loader *loader, const lti_map_node *node, lt_map_layer *layer)
{
    /* Before Tiled 0.15 an image layer's offset was its x and y. */
    const lti_map_node *old = layer->kind == LT_MAP_IMAGE_LAYER ? node : NULL;
    layer->offset.x = lti_map_float(loader, node, "offsetx", lti_map_float(loader, old, "x", 0));
    layer->offset.y = lti_map_float(loader, node, "offsety", lti_map_float(loader, old, "y", 0));
    layer->parallax.x = lti_map_float(loader, node, "parallaxx", 1);
    layer->parallax.y = lti_map_float(loader, node, "parallaxy", 1);
    layer->opacity = lt_clamp(lti_map_float(loader, node, "opacity", 1), 0, 1);
    layer->tint = lti_map_color(loader, node, "tintcolor", LT_WHITE);
    layer->visible = lti_map_bool(loader, node, "visible", true);

    const lt_map_layer *group = layer->group;
    if (!group)
        return;
    const float most = (float)LTI_MAP_MAX_NUMBER;
    layer->offset = lt_add2(layer->offset, group->offset);
    layer->parallax.x = lt_clamp(layer->parallax.x * group->parallax.x, -most, most);
    layer->parallax.y = lt_clamp(layer->parallax.y * group->parallax.y, -most, most);
    layer->opacity *= group->opacity;
    layer->tint = multiply(layer->tint, group->tint);
    layer->visible = layer->visible && group->visible;
}

static void read_layer(lti_map_loader *loader, const lti_map_node *node, lti_map_layer *inside)
{
    lt_map_layer *layer = &inside->data;
    layer->id = lti_map_int(loader, node, "id", 0, 0, INT32_MAX);
    layer->name = lti_map_string(loader, node, "name", "");
    layer->type = lti_map_class(loader, node, "");
    layer->properties = lti_map_read_properties(loader, node);
    read_looks(loader, node, layer);
    if (layer->kind == LT_MAP_TILE_LAYER) {
        lti_map_read_cells(loader, node, inside);
    } else if (layer->kind == LT_MAP_OBJECT_LAYER) {
        layer->objects = lti_map_read_objects(loader, node);
        order_objects(loader, node, inside);
    } else if (layer->kind == LT_MAP_IMAGE_LAYER) {
        layer->image = lti_map_read_image(loader, lti_map_child(node, "image"), LTI_MAP_BACKDROP);
        layer->repeat_x = lti_map_bool(loader, node, "repeatx", false);
        layer->repeat_y = lti_map_bool(loader, node, "repeaty", false);
    }
}

static void read_group(lti_map_loader *loader, const lti_map_node *parent,
                       const lt_map_layer *group, const lt_map_layer **list)
{
    for (const lti_map_node *at = parent->first; at && !loader->failed; at = at->next) {
        lt_map_layer_kind kind;
        lti_map_layer *layer = find_kind(at, &kind) ? lti_map_keep(loader, 1, sizeof *layer) : NULL;
        if (!layer)
            continue;
        layer->data.kind = kind;
        layer->data.group = group;
        list[loader->map->data.layer_count++] = &layer->data;
        read_layer(loader, at, layer);
        if (kind == LT_MAP_GROUP_LAYER)
            read_group(loader, at, &layer->data, list);
    }
}

void lti_map_read_layers(lti_map_loader *loader, const lti_map_node *root)
{
    const lt_map_layer **list =
        lti_map_keep(loader, count_layers(loader, root), sizeof(lt_map_layer *));
    loader->map->data.layers = list;
    if (list)
        read_group(loader, root, NULL, list);
}
