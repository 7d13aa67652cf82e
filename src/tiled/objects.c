/* Objects, and the templates that they start from. */
#include "tiled/loader.h"

#include <string.h>

static const lt_map_object *read_object(lti_map_loader *loader, const lti_map_node *node);

lt_vec2 lti_map_object_point(const lt_map_object *object, lt_vec2 point)
{
    if (object->rotation != 0)
        point = lt_rotate2(point, object->rotation);
    return lt_add2(object->position, point);
}

lt_rect lti_map_object_box(const lt_map_object *object)
{
    lt_rect box = { 0, 0, object->size.x, object->size.y };
    const lt_map_tile *tile = object->tile;
    if (tile) {
        const lt_map_tileset *set = tile->tileset;
        box.x = -set->anchor.x * box.width;
        box.y = -set->anchor.y * box.height;
        if (tile->source.width > 0 && tile->source.height > 0) { /* the offset stretches too */
            box.x += set->offset.x * box.width / tile->source.width;
            box.y += set->offset.y * box.height / tile->source.height;
        }
    }
    return box;
}

static lt_rect find_bounds(const lt_map_object *object)
{
    lt_rect box = lti_map_object_box(object);
    if (object->point_count == 0 && object->rotation == 0)
        return (lt_rect){ object->position.x + box.x, object->position.y + box.y, box.width,
                          box.height };
    lt_vec2 corners[] = { { box.x, box.y },
                          { box.x + box.width, box.y },
                          { box.x, box.y + box.height },
                          { box.x + box.width, box.y + box.height } };
    const lt_vec2 *points = object->point_count ? object->points : corners;
    lt_vec2 low = lti_map_object_point(object, points[0]), high = low;
    for (size_t i = 1; i < (object->point_count ? object->point_count : 4); i++) {
        lt_vec2 at = lti_map_object_point(object, points[i]);
        low = (lt_vec2){ at.x < low.x ? at.x : low.x, at.y < low.y ? at.y : low.y };
        high = (lt_vec2){ at.x > high.x ? at.x : high.x, at.y > high.y ? at.y : high.y };
    }
    return (lt_rect){ low.x, low.y, high.x - low.x, high.y - low.y };
}

/* Reads "x,y" and returns its end, or NULL. */
static const char *parse_point(const char *text, lt_vec2 *point)
{
    double x = 0, y = 0;
    text = lti_map_parse_number(text, &x);
    text = text && *text == ',' ? lti_map_parse_number(text + 1, &y) : NULL;
    if (!text || fabs(x) > LTI_MAP_MAX_NUMBER || fabs(y) > LTI_MAP_MAX_NUMBER)
        return NULL;
    *point = (lt_vec2){ (float)x, (float)y };
    return text;
}

/* TMX lists the points in one attribute; those from JSON are nodes. */
static void read_points(lti_map_loader *loader, const lti_map_node *node, lt_map_object *object)
{
    const char *text = lti_map_skip_space(lti_map_value(node, "points", ""));
    size_t room = lti_map_count(node, "corner");
    for (const char *at = text; *at; at++)
        room += *at == ',';
    lt_vec2 *points = lti_map_keep(loader, room, sizeof *points);
    if (!points)
        return;
    size_t count = 0;
    while (*text) {
        lt_vec2 point;
        const char *next = parse_point(text, &point);
        if (!next) {
            lti_map_fail(loader, node, "\"%.40s\" is not a list of points", text);
            return;
        }
        points[count++] = point;
        text = next;
    }
    for (const lti_map_node *at = node->first; at; at = at->next) {
        if (lti_map_is(at, "corner")) {
            points[count].x = lti_map_float(loader, at, "x", 0);
            points[count++].y = lti_map_float(loader, at, "y", 0);
        }
    }
    object->points = points;
    object->point_count = count;
}

static void read_text(lti_map_loader *loader, const lti_map_node *node, lt_map_object *object)
{
    lt_map_text *text = lti_map_keep(loader, 1, sizeof *text);
    if (!text)
        return;
    text->text = lti_map_keep_text(loader, node->text);
    text->font = lti_map_string(loader, node, "fontfamily", "sans-serif");
    text->size = lti_map_float(loader, node, "pixelsize", 16);
    text->color = lti_map_color(loader, node, "color", LT_BLACK);
    text->align.x = lti_map_value_is(node, "halign", "right") ? 1.0f : 0.0f;
    text->align.x += lti_map_value_is(node, "halign", "center") ? 0.5f : 0.0f;
    text->align.y = lti_map_value_is(node, "valign", "bottom") ? 1.0f : 0.0f;
    text->align.y += lti_map_value_is(node, "valign", "center") ? 0.5f : 0.0f;
    text->wrap = lti_map_bool(loader, node, "wrap", false);
    text->bold = lti_map_bool(loader, node, "bold", false);
    text->italic = lti_map_bool(loader, node, "italic", false);
    object->text = text;
}

static void read_shape(lti_map_loader *loader, const lti_map_node *node, lt_map_object *object)
{
    static const struct {
        const char *name;
        lt_map_shape shape;
    } shapes[] = { { "ellipse", LT_MAP_ELLIPSE },   { "capsule", LT_MAP_CAPSULE },
                   { "point", LT_MAP_POINT },       { "polygon", LT_MAP_POLYGON },
                   { "polyline", LT_MAP_POLYLINE }, { "text", LT_MAP_TEXT } };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const lti_map_node *child = lti_map_child(node, shapes[i].name);
        if (!child)
            continue;
        object->shape = shapes[i].shape;
        object->points = NULL;
        object->point_count = 0;
        object->text = NULL;
        if (object->shape == LT_MAP_POLYGON || object->shape == LT_MAP_POLYLINE)
            read_points(loader, child, object);
        else if (object->shape == LT_MAP_TEXT)
            read_text(loader, child, object);
    }
}

/* A template numbers tiles from a tileset of its own, which joins the map if it is new to it. */
static const lt_map_tileset *template_tileset(lti_map_loader *loader, const lti_map_node *node)
{
    const lt_map *map = &loader->map->data;
    const char *path = lti_map_path(loader, node->file, lti_map_value(node, "source", ""));
    uint32_t next_gid = 1;
    for (size_t i = 0; i < map->tileset_count; i++) {
        next_gid = map->tilesets[i]->first_gid + (uint32_t)map->tilesets[i]->tile_count;
        if (*path && strcmp(map->tilesets[i]->path, path) == 0)
            return map->tilesets[i];
    }
    return lti_map_read_tileset(loader, node, next_gid);
}

/* The object stays where it is, with its name and properties, and shows nothing. */
static const lt_map_tile *stand_in(lti_map_loader *loader, const lt_map_tileset *set, int id)
{
    lt_map_tile *tile = lti_map_keep(loader, 1, sizeof *tile);
    lt_rect source = { 0, 0, (float)set->tile_width, (float)set->tile_height };
    if (tile)
        *tile = (lt_map_tile){ .tileset = set, .id = id, .type = "", .source = source };
    return tile;
}

static void read_tile(lti_map_loader *loader, const lti_map_node *node, lt_map_object *object)
{
    const char *text = lti_map_value(node, "gid", "0");
    lt_map_cell cell = 0;
    const char *end = lti_map_parse_cell(text, &cell);
    if (!end || *end)
        lti_map_fail(loader, node, "gid is \"%.40s\", which is not a tile id", text);
    int gid = (int)(cell & LT_MAP_GID), id = -1;
    if (loader->failed || gid == 0)
        return;
    const lt_map_tileset *set = NULL;
    if (lti_map_is(node->parent, "template")) {
        const lti_map_node *own = lti_map_child(node->parent, "tileset");
        set = own ? template_tileset(loader, own) : NULL;
        id = gid - lti_map_int(loader, own, "firstgid", 1, 1, LT_MAP_GID);
    } else {
        set = lti_map_listed_tileset(loader, cell);
        id = set ? gid - (int)set->first_gid : id;
    }
    if (!set || id < 0) {
        lti_map_fail(loader, node, "tile id %d is out of range: no tileset has it", gid);
        return;
    }
    object->shape = LT_MAP_TILE;
    object->tile = (size_t)id < set->tile_count ? set->tiles[id] : NULL;
    object->cell = (cell & ~LT_MAP_GID) | (set->first_gid + (uint32_t)id);
    if (object->tile)
        return;
    lti_map_warn(loader, node, "tile id %d is gone from tileset \"%.80s\", so it shows nothing",
                 gid, set->name);
    object->tile = stand_in(loader, set, id);
    object->cell = 0;
}

static const lt_map_object *read_template(lti_map_loader *loader, const lti_map_node *user)
{
    const char *path = lti_map_path(loader, user->file, lti_map_value(user, "template", ""));
    if (!*path)
        return NULL;
    for (const lti_map_template *at = loader->templates; at; at = at->next) {
        if (strcmp(at->path, path) != 0)
            continue;
        if (!at->object)
            lti_map_fail(loader, user, "the template %s includes itself", path);
        return at->object;
    }
    if (loader->template_depth >= LTI_MAP_MAX_DEPTH)
        lti_map_fail(loader, user, "templates nest past the limit of %d", LTI_MAP_MAX_DEPTH);
    lti_map_template *entry = lti_map_scratch(loader, 1, sizeof *entry);
    const lti_map_node *root = lti_map_open(loader, user, path, "template");
    const lti_map_node *node = lti_map_child(root, "object");
    if (!entry || !node) {
        lti_map_fail(loader, root, "the template holds no object");
        return NULL;
    }
    *entry = (lti_map_template){ .path = path, .next = loader->templates };
    loader->templates = entry;
    loader->template_depth++;
    entry->object = read_object(loader, node);
    loader->template_depth--;
    return entry->object;
}

/* A template is left as it is written, for its instances may choose another tile. */
static void take_from_tile(lti_map_loader *loader, lt_map_object *object)
{
    const lt_map_tile *tile = object->tile;
    object->type = *object->type ? object->type : tile->type;
    object->size.x = object->size.x != 0 ? object->size.x : tile->source.width;
    object->size.y = object->size.y != 0 ? object->size.y : tile->source.height;
    object->properties = lti_map_inherit(loader, object->properties, tile->properties);
}

/* As with properties, what many objects share counts once for each. */
static bool charge(lti_map_loader *loader, const lt_map_object *object)
{
    size_t text = object->text ? strlen(object->text->text) + strlen(object->text->font) : 0;
    return lti_map_charge(loader, strlen(object->name) + strlen(object->type) + text, 1) &&
           lti_map_charge(loader, object->point_count, 4 * sizeof(lt_vec2));
}

static const lt_map_object *read_object(lti_map_loader *loader, const lti_map_node *node)
{
    const lt_map_object *base = read_template(loader, node);
    lt_map_object *object = lti_map_keep(loader, 1, sizeof *object);
    if (!object)
        return NULL;
    *object =
        base ? *base : (lt_map_object){ .name = "", .type = "", .opacity = 1, .visible = true };
    object->id = lti_map_int(loader, node, "id", 0, 0, INT32_MAX);
    object->name = lti_map_string(loader, node, "name", object->name);
    object->type = lti_map_class(loader, node, object->type);
    object->position.x = lti_map_float(loader, node, "x", 0);
    object->position.y = lti_map_float(loader, node, "y", 0);
    object->size.x = lti_map_float(loader, node, "width", object->size.x);
    object->size.y = lti_map_float(loader, node, "height", object->size.y);
    if (lti_map_value(node, "rotation", NULL))
        object->rotation = fmodf(lti_map_float(loader, node, "rotation", 0), 360) / 180 * LT_PI;
    object->opacity = lt_clamp(lti_map_float(loader, node, "opacity", object->opacity), 0, 1);
    object->visible = lti_map_bool(loader, node, "visible", object->visible);
    object->properties =
        lti_map_inherit(loader, lti_map_read_properties(loader, node), object->properties);
    read_shape(loader, node, object);
    read_tile(loader, node, object);
    if (object->tile && !lti_map_is(node->parent, "template"))
        take_from_tile(loader, object);
    if (!charge(loader, object))
        return NULL;
    object->bounds = find_bounds(object);
    return object;
}

lt_map_objects lti_map_read_objects(lti_map_loader *loader, const lti_map_node *group)
{
    const lt_map_object **items =
        lti_map_keep(loader, lti_map_count(group, "object"), sizeof(lt_map_object *));
    size_t count = 0;
    for (const lti_map_node *at = group->first; at && items && !loader->failed; at = at->next)
        if (lti_map_is(at, "object"))
            items[count++] = read_object(loader, at);
    return (lt_map_objects){ items, loader->failed ? 0 : count };
}
