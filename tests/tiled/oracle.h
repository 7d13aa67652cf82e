/* Running other programs on a map, Tiled's tmxrasterizer above all, and comparing pictures. */
#ifndef LATIDO_TESTS_TILED_ORACLE_H
#define LATIDO_TESTS_TILED_ORACLE_H

#include "support.h"

#include <latido/io.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

enum {
    MAX_ARGUMENTS = 128
};

/* False if the program is not there or fails. What it prints is thrown away. */
static inline bool run_program(const char **arguments)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    pid_t child = 0;
    int status = 1;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, (char **)arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}

static inline bool has_tmxrasterizer(void)
{
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    return run_program(FILES("tmxrasterizer", "--version"));
}

/* Only the tile layers, unless `whole`. */
static inline bool rasterize(const lt_map *map, bool whole, const char *png)
{
    const char *arguments[MAX_ARGUMENTS] = { "tmxrasterizer", "--no-smoothing", map->path, png };
    int count = 4;
    for (size_t i = 0; !whole && i < map->layer_count && count + 3 < MAX_ARGUMENTS; i++) {
        lt_map_layer_kind kind = map->layers[i]->kind;
        if (kind == LT_MAP_OBJECT_LAYER || kind == LT_MAP_IMAGE_LAYER) {
            arguments[count++] = "--hide-layer";
            arguments[count++] = map->layers[i]->name;
        }
    }
    return run_program(arguments);
}

/* The largest difference in any channel, out of 255, once colours are weighed by their alpha. */
static inline int compare_files(const char *ours, const char *theirs)
{
    int width = 0, height = 0, their_width = 0, their_height = 0, worst = 0;
    uint8_t *a = lt_pixels_read(ours, &width, &height);
    uint8_t *b = lt_pixels_read(theirs, &their_width, &their_height);
    assert_true(a && b);
    assert_int_equal(width, their_width);
    assert_int_equal(height, their_height);
    for (size_t i = 0; i < (size_t)width * (size_t)height * 4; i++) {
        int apart = i % 4 == 3 ? a[i] - b[i] : (a[i] * a[i | 3] - b[i] * b[i | 3]) / 255;
        worst = abs(apart) > worst ? abs(apart) : worst;
    }
    lt_free(a);
    lt_free(b);
    return worst;
}

#endif
