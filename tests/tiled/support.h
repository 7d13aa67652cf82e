/* What the map tests share: the fixtures' folder, and maps made of strings. */
#ifndef LATIDO_TESTS_TILED_SUPPORT_H
#define LATIDO_TESTS_TILED_SUPPORT_H

#include "support/test.h"

#include <latido/tiled.h>

#define MAP_HEAD "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>"
#define SHEET_BODY \
    "name='s' tilewidth='8' tileheight='8'><image source='s.png' width='16' height='16'/>"
#define SHEET "<tileset firstgid='1' " SHEET_BODY "</tileset>"
#define LAYER(data) "<layer name='Ground' width='2' height='2'>" data "</layer>"
#define CSV(cells) LAYER("<data encoding='csv'>" cells "</data>")
#define MAP(body) MAP_HEAD body "</map>"
#define JSON_MAP(members) "{\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8," members "}"

/* Paths and contents by turns, up to a NULL. The first is the map. */
#define FILES(...) ((const char *[]){ __VA_ARGS__, NULL })

static inline void *read_from_list(void *user, const char *path, size_t max_size, size_t *size)
{
    (void)max_size;
    for (const char **file = user; *file; file += 2) {
        if (strcmp(file[0], path) == 0) {
            *size = strlen(file[1]);
            char *copy = lt_alloc(*size + 1, 1);
            return copy ? memcpy(copy, file[1], *size + 1) : NULL;
        }
    }
    lt_fail("%s: No such file", path);
    return NULL;
}

static inline void *read_from_list_or_disk(void *user, const char *path, size_t max_size,
                                           size_t *size)
{
    void *text = read_from_list(user, path, max_size, size);
    return text ? text : lt_file_read(path, max_size, size);
}

static inline lt_map *checked(lt_map *map)
{
    if (!map)
        print_error("%s\n", lt_error());
    assert_non_null(map);
    return map;
}

static inline lt_map *load_files(const char **files)
{
    return checked(lt_map_load_with(files[0], read_from_list, files));
}

static inline lt_map *load_text(const char *text)
{
    return load_files(FILES("m.tmx", text));
}

static inline lt_map *load_fixture(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", FIXTURES, name);
    return checked(lt_map_load(path));
}

static inline uint64_t hash_of(lt_map *map)
{
    uint64_t hash = map->hash;
    lt_map_destroy(map);
    return hash;
}

#define assert_rect(rect, x_, y_, width_, height_)                     \
    (assert_near((rect).x, x_, 1e-4), assert_near((rect).y, y_, 1e-4), \
     assert_near((rect).width, width_, 1e-4), assert_near((rect).height, height_, 1e-4))

#endif
