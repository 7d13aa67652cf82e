/* A map's hash, from what it holds and not from how it was saved: format, encoding, line ends and
 * the folder make no difference. Replays store it, so what goes in, and in what order, is fixed. */
#include "tiled/map.h"

#include <string.h>

enum {
    BATCH_SIZE = 1024 /* bytes gathered for each call of lt_hash */
};

typedef struct hasher {
    uint64_t hash;
    size_t size;
    uint8_t bytes[BATCH_SIZE];
} hasher;

static void flush(hasher *h)
{
    h->hash = lt_hash(h->hash, h->bytes, h->size);
    h->size = 0;
}

static void add_word(hasher *h, uint32_t word)
{
    if (h->size == BATCH_SIZE)
        flush(h);
    uint8_t bytes[] = { (uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                        (uint8_t)(word >> 24) };
    memcpy(h->bytes + h->size, bytes, sizeof bytes);
    h->size += sizeof bytes;
}

static void add_int(hasher *h, int value)
{
    add_word(h, (uint32_t)value);
}

static void add_wide(hasher *h, uint64_t bits)
{
    add_word(h, (uint32_t)bits);
    add_word(h, (uint32_t)(bits >> 32));
}

static void add_number(hasher *h, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    add_wide(h, bits);
}

static void add_vector(hasher *h, lt_vec2 v)
{
    add_number(h, v.x);
    add_number(h, v.y);
}

static void add_text(hasher *h, const char *text)
{
    add_wide(h, *text ? lt_hash(0, text, strlen(text)) : 0);
}

static void add_properties(hasher *h, lt_map_properties properties)
{
    add_word(h, (uint32_t)properties.count);
    for (size_t i = 0; i < properties.count; i++) {
        const lt_map_property *p = &properties.items[i];
        add_text(h, p->name);
        add_text(h, p->custom_type);
        add_number(h, p->number);
        add_word(h, p->color);
        add_properties(h, p->members);
        if (p->type == LT_MAP_STRING)
            add_text(h, p->text);
        for (const char *at = p->text; p->type == LT_MAP_FILE && *at; at++)
            add_word(h, *at == '\\' ? (uint32_t)'/' : (uint8_t)*at);
    }
}

static void add_objects(hasher *h, lt_map_objects objects)
{
    add_word(h, (uint32_t)objects.count);
    for (size_t i = 0; i < objects.count; i++) {
        const lt_map_object *object = objects.items[i];
        add_int(h, object->id);
        add_text(h, object->name);
        add_text(h, object->type);
        add_int(h, (int)object->shape);
        add_vector(h, object->position);
        add_vector(h, object->size);
        add_number(h, object->rotation);
        add_number(h, object->opacity);
        add_int(h, object->visible);
        add_word(h, object->cell);
        add_text(h, object->text ? object->text->text : "");
        add_word(h, (uint32_t)object->point_count);
        for (size_t j = 0; j < object->point_count; j++)
            add_vector(h, object->points[j]);
        add_properties(h, object->properties);
    }
}

/* Such a tile is only a picture, so a sheet can gain one without changing the hash. */
static bool is_bare(const lt_map_tile *tile)
{
    return !*tile->type && !tile->properties.count && !tile->shapes.count && !tile->frame_count;
}

static void add_tileset(hasher *h, const lt_map_tileset *set)
{
    add_word(h, set->first_gid);
    add_text(h, set->name);
    add_text(h, set->type);
    add_vector(h, set->offset);
    add_vector(h, set->anchor);
    add_int(h, set->fill_cell | set->keep_aspect << 1);
    add_properties(h, set->properties);
    for (size_t id = 0; id < set->tile_count; id++) {
        const lt_map_tile *tile = set->tiles[id];
        if (!tile || (id >= ((const lti_map_tileset *)set)->stated_count && is_bare(tile)))
            continue;
        add_int(h, tile->id);
        add_text(h, tile->type);
        add_vector(h, (lt_vec2){ tile->source.width, tile->source.height });
        add_properties(h, tile->properties);
        add_objects(h, tile->shapes);
        add_word(h, (uint32_t)tile->frame_count);
        for (size_t i = 0; i < tile->frame_count; i++) {
            add_int(h, tile->frames[i].tile->id);
            add_int(h, tile->frames[i].duration_ms);
        }
    }
}

static void add_area(hasher *h, lt_map_area area)
{
    add_int(h, area.column);
    add_int(h, area.row);
    add_int(h, area.columns);
    add_int(h, area.rows);
}

/* A sum, so that the order of the chunks in the file does not matter. */
static uint64_t hash_blocks(const lti_map_layer *layer)
{
    uint64_t sum = 0;
    hasher h;
    for (size_t i = 0; i < layer->block_room; i++) {
        const lti_map_block *block = layer->blocks[i];
        if (!block)
            continue;
        h.hash = h.size = 0;
        add_int(&h, block->column);
        add_int(&h, block->row);
        for (int j = 0; j < LTI_MAP_BLOCK * LTI_MAP_BLOCK; j++)
            add_word(&h, block->cells[j]);
        flush(&h);
        sum += h.hash;
    }
    return sum;
}

static void add_layer(hasher *h, const lt_map_layer *layer)
{
    const lti_map_layer *inside = (const lti_map_layer *)layer;
    add_int(h, (int)layer->kind);
    add_int(h, layer->id);
    for (const lt_map_layer *group = layer->group; group; group = group->group)
        add_int(h, group->id);
    add_text(h, layer->name);
    add_text(h, layer->type);
    add_vector(h, layer->offset);
    add_vector(h, layer->parallax);
    add_number(h, layer->opacity);
    add_word(h, layer->tint);
    add_int(h, layer->visible);
    add_properties(h, layer->properties);
    add_objects(h, layer->objects);
    add_area(h, layer->area);
    add_wide(h, hash_blocks(inside));
    size_t count = inside->cells ? (size_t)layer->area.columns * (size_t)layer->area.rows : 0;
    for (size_t i = 0; i < count; i++)
        add_word(h, inside->cells[i]);
}

uint64_t lti_map_hash(const lt_map *map)
{
    hasher h = { 0 };
    add_text(&h, map->orientation);
    add_text(&h, map->type);
    add_area(&h, map->area);
    add_int(&h, map->tile_width);
    add_int(&h, map->tile_height);
    add_int(&h, map->hex_side);
    add_int(&h, map->stagger_x | map->stagger_even << 1);
    add_properties(&h, map->properties);
    add_word(&h, (uint32_t)map->tileset_count);
    for (size_t i = 0; i < map->tileset_count; i++)
        add_tileset(&h, map->tilesets[i]);
    for (size_t i = 0; i < map->layer_count; i++)
        add_layer(&h, map->layers[i]);
    flush(&h);
    return h.hash;
}
