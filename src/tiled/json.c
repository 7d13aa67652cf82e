/* Tiled's JSON files as nodes in the shape of TMX, through cJSON. */
#include "tiled/loader.h"

#include <cJSON.h>
#include <string.h>

static lti_map_node *convert(lti_map_loader *loader, lti_map_node *parent, const char *kind,
                             const cJSON *json);

static const cJSON *member(const cJSON *json, const char *key)
{
    return cJSON_IsObject(json) ? cJSON_GetObjectItemCaseSensitive(json, key) : NULL;
}

static bool is_number(const cJSON *json)
{
    return json && cJSON_IsString(json) && json->valuestring[0] == LTI_MAP_NUMBER_MARK;
}

/* A string, number or flag as TMX would write it; NULL for anything else. */
static const char *text_of(const cJSON *json)
{
    if (cJSON_IsBool(json))
        return cJSON_IsTrue(json) ? "true" : "false";
    return json && cJSON_IsString(json) ? json->valuestring + is_number(json) : NULL;
}

static bool is_one_of(const char *text, const char *const *list)
{
    while (text && *list && strcmp(text, *list) != 0)
        list++;
    return text && *list;
}

static void copy(lti_map_loader *loader, lti_map_node *node, const char *name, const cJSON *json,
                 const char *key)
{
    lti_map_add_attribute(loader, node, name, text_of(member(json, key)));
}

static void set_text(lti_map_loader *loader, lti_map_node *node, const cJSON *json)
{
    const char *text = text_of(json);
    if (node && text)
        node->text = lti_map_scratch_text(loader, text, strlen(text));
}

static bool has_room_below(lti_map_loader *loader, const lti_map_node *node)
{
    int depth = 0;
    for (const lti_map_node *at = node; at; at = at->parent)
        depth++;
    return depth <= LTI_MAP_MAX_DEPTH ||
           lti_map_fail(loader, node, "nested past the limit of %d levels", LTI_MAP_MAX_DEPTH);
}

/* The members of a class are saved without their types. */
static const char *guess_type(const cJSON *value)
{
    if (is_number(value))
        return strpbrk(value->valuestring, ".eE") ? "float" : "int";
    if (cJSON_IsObject(value))
        return "class";
    return cJSON_IsArray(value) ? "list" : cJSON_IsBool(value) ? "bool" : "string";
}

static void convert_properties(lti_map_loader *loader, lti_map_node *owner, const cJSON *list)
{
    lti_map_node *properties = lti_map_add_node(loader, owner, "properties");
    if (!properties || !has_room_below(loader, properties))
        return;
    bool is_keyed = cJSON_IsObject(list); /* a class's members, and all of them before Tiled 1.2 */
    for (const cJSON *item = list->child; item && !loader->failed; item = item->next) {
        const cJSON *value = is_keyed ? item : member(item, "value");
        const char *type = is_keyed ? NULL : text_of(member(item, "type"));
        lti_map_node *node = lti_map_add_node(loader, properties, "property");
        lti_map_add_attribute(loader, node, "name",
                              is_keyed ? item->string : text_of(member(item, "name")));
        lti_map_add_attribute(loader, node, "type", type ? type : guess_type(value));
        lti_map_add_attribute(loader, node, "value", text_of(value));
        if (!is_keyed)
            copy(loader, node, "propertytype", item, "propertytype");
        if (value && value->child)
            convert_properties(loader, node, value);
    }
}

static void convert_image(lti_map_loader *loader, lti_map_node *owner, const cJSON *json)
{
    lti_map_node *image = lti_map_add_node(loader, owner, "image");
    copy(loader, image, "source", json, "image");
    copy(loader, image, "width", json, "imagewidth");
    copy(loader, image, "height", json, "imageheight");
    copy(loader, image, "trans", json, "transparentcolor");
}

static void convert_cells(lti_map_loader *loader, lti_map_node *node, const cJSON *cells)
{
    if (cells && cells->child)
        lti_map_fail(loader, node, "its data holds something other than tile ids");
    set_text(loader, node, cells);
}

static void convert_data(lti_map_loader *loader, lti_map_node *layer, const cJSON *json)
{
    const cJSON *cells = member(json, "data"), *chunks = member(json, "chunks");
    lti_map_node *data = cells || chunks ? lti_map_add_node(loader, layer, "data") : NULL;
    if (!data)
        return;
    if (!is_number(cells)) {
        copy(loader, data, "encoding", json, "encoding");
        copy(loader, data, "compression", json, "compression");
    }
    convert_cells(loader, data, cells);
    for (const cJSON *chunk = chunks ? chunks->child : NULL; chunk; chunk = chunk->next)
        convert_cells(loader, convert(loader, data, "chunk", chunk), member(chunk, "data"));
}

static void convert_layers(lti_map_loader *loader, lti_map_node *parent, const cJSON *list)
{
    static const char *const kinds[] = { "objectgroup", "imagelayer", "group", NULL };
    for (const cJSON *item = list->child; item && !loader->failed; item = item->next) {
        const char *type = text_of(member(item, "type"));
        if (!type)
            lti_map_fail(loader, parent, "a layer has no type");
        else if (strcmp(type, "tilelayer") == 0)
            convert_data(loader, convert(loader, parent, "layer", item), item);
        else if (is_one_of(type, kinds))
            convert(loader, parent, type, item);
        else if (member(item, "data") || member(item, "objects"))
            lti_map_fail(loader, parent, "a layer has the unknown type \"%.40s\"", type);
    }
}

/* Before Tiled 1.2, tiles and their properties were two objects with the ids as keys. */
static void convert_tiles(lti_map_loader *loader, lti_map_node *tileset, const cJSON *list,
                          bool only_properties)
{
    for (const cJSON *item = list->child; item && !loader->failed; item = item->next) {
        lti_map_node *tile = only_properties ? lti_map_add_node(loader, tileset, "tile")
                                             : convert(loader, tileset, "tile", item);
        lti_map_add_attribute(loader, tile, "id", item->string);
        if (only_properties)
            convert_properties(loader, tile, item);
    }
}

static void convert_each(lti_map_loader *loader, lti_map_node *parent, const char *kind,
                         const cJSON *list)
{
    for (const cJSON *item = list->child; item && !loader->failed; item = item->next)
        convert(loader, parent, kind, item);
}

static void convert_nested(lti_map_loader *loader, lti_map_node *node, const cJSON *json)
{
    static const char *const singles[] = { "tileset", "object", "objectgroup", "tileoffset", NULL };
    const char *key = json->string;
    if (is_one_of(key, singles))
        convert(loader, node, key, json);
    else if (strcmp(key, "text") == 0)
        set_text(loader, convert(loader, node, "text", json), member(json, "text"));
    else if (strcmp(key, "properties") == 0)
        convert_properties(loader, node, json);
    else if (strcmp(key, "layers") == 0)
        convert_layers(loader, node, json);
    else if (strcmp(key, "tiles") == 0 || strcmp(key, "tileproperties") == 0)
        convert_tiles(loader, node, json, strcmp(key, "tiles") != 0);
    else if (strcmp(key, "tilesets") == 0)
        convert_each(loader, node, "tileset", json);
    else if (strcmp(key, "objects") == 0)
        convert_each(loader, node, "object", json);
    else if (strcmp(key, "animation") == 0)
        convert_each(loader, lti_map_add_node(loader, node, "animation"), "frame", json);
    else if (strcmp(key, "polygon") == 0)
        convert_each(loader, lti_map_add_node(loader, node, "polygon"), "corner", json);
    else if (strcmp(key, "polyline") == 0)
        convert_each(loader, lti_map_add_node(loader, node, "polyline"), "corner", json);
}

static void convert_member(lti_map_loader *loader, lti_map_node *node, const cJSON *item)
{
    static const char *const shapes[] = { "ellipse", "point", "capsule", NULL };
    const char *key = item->string;
    /* Elsewhere "type" tells the kind of node, and must not pass for a class. */
    bool has_type = lti_map_is(node, "object") || lti_map_is(node, "tile");
    if (cJSON_IsArray(item) || cJSON_IsObject(item))
        convert_nested(loader, node, item);
    else if (cJSON_IsTrue(item) && is_one_of(key, shapes))
        lti_map_add_node(loader, node, lti_map_scratch_text(loader, key, strlen(key)));
    else if (strcmp(key, "data") != 0 && (has_type || strcmp(key, "type") != 0))
        lti_map_add_attribute(loader, node, key, text_of(item));
}

static lti_map_node *convert(lti_map_loader *loader, lti_map_node *parent, const char *kind,
                             const cJSON *json)
{
    lti_map_node *node =
        lti_map_add_node(loader, parent, lti_map_scratch_text(loader, kind, strlen(kind)));
    if (!node || !has_room_below(loader, parent))
        return NULL;
    if (!cJSON_IsObject(json))
        lti_map_fail(loader, node, "a %s is not a JSON object", kind);
    for (const cJSON *item = json->child; item && !loader->failed; item = item->next)
        convert_member(loader, node, item);
    if (member(json, "image"))
        convert_image(loader, node, json);
    return node;
}

static void fail_at(lti_map_loader *loader, const lti_map_node *document, const char *start,
                    const char *place)
{
    lti_map_node where = *document;
    where.line = 1;
    for (const char *at = start; at < place; at++)
        where.line += *at == '\n';
    bool is_closed = false; /* cJSON may stop at the end of a text that is whole but wrong */
    for (const char *at = start; *at; at++)
        is_closed = *at == '}' || (is_closed && (uint8_t)*at <= ' ');
    lti_map_fail(loader, &where, is_closed ? "bad JSON" : "bad JSON: the file is cut short");
}

void lti_map_parse_json(lti_map_loader *loader, lti_map_node *document, const char *text,
                        const char *kind)
{
    char *quoted = lti_map_quote_numbers(loader, document, text);
    if (!quoted)
        return;
    const char *end = quoted;
    cJSON *json = cJSON_ParseWithOpts(quoted, &end, true);
    if (!json)
        fail_at(loader, document, quoted, end);
    lt_free(quoted);
    const char *type = text_of(member(json, "type"));
    if (json)
        convert(loader, document, type ? type : kind, json);
    cJSON_Delete(json);
}
