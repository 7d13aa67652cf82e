/* Tells what a layer, tile or object is for, from the words in its class or name. */
#include "load.h"

#include <string.h>

enum {
    MAX_WORDS = 8,
    MAX_NAME = 128
};

/* The first row that has a word of the name wins, so "Moving Platforms" move, and "Player Death
 * Zones" are no place to start. A row's first word also works as a true or false property. */
static const struct {
    role role;
    const char *words[MAX_WORDS];
} vocabulary[] = {
    { ROLE_SCENERY, { "scenery", "background", "backdrop", "decor", "decoration" } },
    { ROLE_FOREGROUND, { "foreground" } },
    { ROLE_ROUTE, { "demo" } },
    { ROLE_HAZARD, { "hazard", "spike", "lava", "death", "bomb", "don t touch" } },
    { ROLE_LADDER, { "ladder" } },
    { ROLE_BONUS, { "bonus" } },
    { ROLE_COIN, { "coin", "gem" } },
    { ROLE_ENEMY, { "enemy", "enemies" } },
    { ROLE_MOVING, { "moving" } },
    { ROLE_ONE_WAY, { "one_way", "one way", "oneway" } },
    { ROLE_GOAL, { "goal", "exit", "finish" } },
    { ROLE_START, { "start", "player", "spawn", "hero" } },
    { ROLE_SOLID, { "solid", "collision", "platform", "ground", "wall", "floor", "terrain" } },
};

enum {
    VOCABULARY_SIZE = sizeof vocabulary / sizeof *vocabulary
};

/* "oneWay_Platforms2" becomes " one way platforms  ". */
static void split_words(const char *name, char words[MAX_NAME])
{
    size_t length = 0;
    words[length++] = ' ';
    for (const char *at = name; *at && length < MAX_NAME - 4; at++) {
        bool is_upper = *at >= 'A' && *at <= 'Z', is_lower = *at >= 'a' && *at <= 'z';
        if (is_upper && at > name && at[-1] >= 'a' && at[-1] <= 'z')
            words[length++] = ' ';
        words[length++] = (char)(is_upper ? *at - 'A' + 'a' : is_lower ? *at : ' ');
    }
    words[length++] = ' ';
    words[length] = '\0';
}

static bool has_word(const char *words, const char *word)
{
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word)) {
        const char *end = at + strlen(word);
        if (at[-1] == ' ' && (end[0] == ' ' || (end[0] == 's' && end[1] == ' ')))
            return true;
    }
    return false;
}

static role role_named(const char *name)
{
    char words[MAX_NAME];
    split_words(name, words);
    for (int i = 0; *name && i < VOCABULARY_SIZE; i++)
        for (const char *const *word = vocabulary[i].words; *word; word++)
            if (has_word(words, *word))
                return vocabulary[i].role;
    return ROLE_NONE;
}

static role own_role(lt_map_properties properties, const char *type, const char *name)
{
    for (size_t i = 0; properties.count > 0 && i < VOCABULARY_SIZE; i++)
        if (lt_map_property_bool(properties, vocabulary[i].words[0], false))
            return vocabulary[i].role;
    role found = role_named(type);
    if (found == ROLE_NONE)
        found = role_named(name);
    bool is_denied = !lt_map_property_bool(properties, "solid", true);
    return is_denied && (found == ROLE_NONE || found == ROLE_SOLID) ? ROLE_SCENERY : found;
}

role layer_role(const lt_map_layer *layer)
{
    bool is_distant = layer->parallax.x != 1 || layer->parallax.y != 1;
    role found = ROLE_NONE;
    for (const lt_map_layer *at = layer; at && found == ROLE_NONE; at = at->group)
        found = own_role(at->properties, at->type, at->name);
    return is_distant && found != ROLE_FOREGROUND ? ROLE_SCENERY : found;
}

/* A thing's own role stands, except in a layer of scenery, and "solid" yields to any other. */
static role combine(role own, role of_layer)
{
    bool layer_wins = of_layer == ROLE_SCENERY || of_layer == ROLE_FOREGROUND ||
                      of_layer == ROLE_ROUTE || (own == ROLE_SOLID && of_layer != ROLE_NONE);
    return own == ROLE_NONE || layer_wins ? of_layer : own;
}

bool read_tile_roles(stage *s)
{
    s->tile_roles = lt_alloc(s->map->tileset_count, sizeof *s->tile_roles);
    for (size_t i = 0; s->tile_roles && i < s->map->tileset_count; i++) {
        const lt_map_tileset *set = s->map->tilesets[i];
        s->tile_roles[i] = lt_alloc(set->tile_count, sizeof(role));
        if (!s->tile_roles[i])
            return false;
        for (size_t id = 0; id < set->tile_count; id++)
            if (set->tiles[id])
                s->tile_roles[i][id] =
                    own_role(set->tiles[id]->properties, set->tiles[id]->type, "");
    }
    return s->tile_roles != NULL;
}

role tile_role(const stage *s, const lt_map_tile *tile, role of_layer)
{
    size_t set = 0;
    while (s->map->tilesets[set] != tile->tileset)
        set++;
    return combine(s->tile_roles[set][tile->id], of_layer);
}

role object_role(const lt_map_object *object, role of_layer)
{
    return combine(own_role(object->properties, object->type, object->name), of_layer);
}
