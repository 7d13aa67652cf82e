/* Does a large map draw as fast as a small one, and does loading grow in step with its size? */
#include "generate.h"
#include "gfx/gfx.h"

#include <latido/loop.h>

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    SMALL = 64, /* cells a side: a little more than the screen */
    LARGE = 1000,
    FRAMES = 240,
    SIZES = 3, /* to load: a quarter, a half and all of the large side */
    LOADS = 12
};

#define DRAW_TARGET 1.1 /* the large map's time over the small one's */
#define LOAD_TARGET 1.5 /* the growth in time for each cell, while the cells grow 16 times */

typedef struct contender {
    const char *name;
    format format;
    int side;
    lt_map *map;
    lt_map_art *art;
    double submit_us[FRAMES], frame_us[FRAMES];
} contender;

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double middle_time(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return times[count / 2];
}

/* The camera jumps about the whole map, which is the worst case for the caches. It moves by whole
 * periods of the pattern, so each contender draws the same picture in the same frame. */
static void time_map_frame(lt_gfx *gfx, SDL_Renderer *renderer, contender *c, int index)
{
    int places = (c->side - WIDTH / TILE - 1) / PERIOD;
    lt_camera camera = { .at = { (float)(index * 37 % places * PERIOD * TILE + index % TILE),
                                 (float)(index * 11 % places * PERIOD * TILE) } };
    camera.at = lt_add2(camera.at, (lt_vec2){ WIDTH / 2.0f, HEIGHT / 2.0f });
    int64_t start_ns = lt_now_ns();
    lt_frame *frame = lti_gfx_begin(gfx, &(lti_frame_desc){ .size = { WIDTH, HEIGHT },
                                                            .viewport = { 0, 0, WIDTH, HEIGHT },
                                                            .background = LT_BLACK,
                                                            .pixel_art = true });
    int64_t begun_ns = lt_now_ns();
    lt_frame_set_camera(frame, &camera);
    lt_draw_map(frame, c->art, NULL);
    c->submit_us[index] = (double)(lt_now_ns() - begun_ns) / 1e3;
    lti_gfx_end(frame);
    SDL_FlushRenderer(renderer);
    c->frame_us[index] = (double)(lt_now_ns() - start_ns) / 1e3;
}

/* Times are comparable only if the pictures are. Exits if a pair's are not. */
static void check_pictures(lt_gfx *gfx, SDL_Renderer *renderer, contender pair[2])
{
    for (int index = 0; index < TILE; index++) {
        uint32_t sums[2];
        for (int i = 0; i < 2; i++) {
            time_map_frame(gfx, renderer, &pair[i], index);
            SDL_Surface *picture = SDL_RenderReadPixels(renderer, NULL);
            if (!picture) {
                fprintf(stderr, "bench-maps: %s\n", SDL_GetError());
                exit(1);
            }
            sums[i] = SDL_crc32(0, picture->pixels, (size_t)picture->pitch * HEIGHT);
            SDL_DestroySurface(picture);
        }
        if (sums[0] != sums[1]) {
            fprintf(stderr, "bench-maps: the %s maps show different pictures\n", pair[0].name);
            exit(1);
        }
    }
}

/* Returns the worst ratio of a large map to the small one of its kind. */
static double time_drawing(lt_gfx *gfx, SDL_Renderer *renderer, int frames)
{
    contender all[] = { { .name = "finite", .format = TMX_ZLIB, .side = SMALL },
                        { .name = "finite", .format = TMX_ZLIB, .side = LARGE },
                        { .name = "infinite", .format = TMX_INFINITE, .side = SMALL },
                        { .name = "infinite", .format = TMX_INFINITE, .side = LARGE },
                        { .name = "objects", .format = TMX_OBJECTS, .side = SMALL },
                        { .name = "objects", .format = TMX_OBJECTS, .side = LARGE } };
    const int count = sizeof all / sizeof *all;
    for (int i = 0; i < count; i++) {
        text t = generate_map(all[i].format, all[i].side);
        all[i].map = load_map_text(&t);
        all[i].art = lt_map_art_create(gfx, all[i].map);
        lt_free(t.bytes);
    }
    for (int i = 0; i < count; i += 2)
        check_pictures(gfx, renderer, &all[i]);
    for (int index = 0; index < frames; index++)
        for (int i = 0; i < count; i++)
            time_map_frame(gfx, renderer, &all[i ^ (index & 1)], index);

    printf("Drawing %d x %d on SDL's software renderer; medians of %d frames\n\n", WIDTH, HEIGHT,
           frames);
    printf("%-10s %6s %16s %10s\n", "map", "side", "lt_draw_map us", "frame us");
    double worst = 0, small_us = 0;
    for (int i = 0; i < count; i++) {
        double frame_us = middle_time(all[i].frame_us, frames);
        printf("%-10s %6d %16.1f %10.1f\n", all[i].name, all[i].side,
               middle_time(all[i].submit_us, frames), frame_us);
        if (all[i].side == SMALL)
            small_us = frame_us;
        else
            worst = fmax(worst, frame_us / small_us);
        lt_map_art_destroy(all[i].art);
        lt_map_destroy(all[i].map);
    }
    return worst;
}

/* The fastest load of each size, in nanoseconds for each cell. The sizes take turns, so that a slow
 * spell of the machine does not fall on one of them. */
static void time_loads(format f, int loads, double best_ns[SIZES])
{
    text texts[SIZES];
    for (int i = 0; i < SIZES; i++) {
        texts[i] = generate_map(f, LARGE / 4 << i);
        best_ns[i] = INFINITY;
    }
    for (int turn = 0; turn < loads * SIZES; turn++) {
        int i = turn % SIZES, side = LARGE / 4 << i;
        int64_t start_ns = lt_now_ns();
        lt_map *map = load_map_text(&texts[i]);
        best_ns[i] = fmin(best_ns[i], (double)(lt_now_ns() - start_ns) / side / side);
        lt_map_destroy(map);
    }
    for (int i = 0; i < SIZES; i++)
        lt_free(texts[i].bytes);
}

static double time_loading(int loads)
{
    printf("\nLoading two layers from memory; nanoseconds for each cell of the map\n\n");
    printf("%-14s %8d %8d %8d %14s\n", "side", LARGE / 4, LARGE / 2, LARGE, "largest in ms");
    double worst = 0;
    for (int f = 0; f < FORMATS; f++) {
        double ns[SIZES];
        time_loads((format)f, loads, ns);
        printf("%-14s %8.1f %8.1f %8.1f %14.1f\n", format_names[f], ns[0], ns[1], ns[2],
               ns[2] * LARGE * LARGE / 1e6);
        worst = fmax(worst, ns[2] / ns[0]);
    }
    return worst;
}

int main(int argc, char **argv)
{
    bool is_quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !is_quick) {
        fprintf(stderr, "usage: bench-maps [--quick]\n");
        return 2;
    }
    SDL_Surface *surface = SDL_CreateSurface(WIDTH, HEIGHT, SDL_PIXELFORMAT_XRGB8888);
    SDL_Renderer *renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    lt_gfx *gfx = renderer ? lti_gfx_create(renderer) : NULL;
    if (!gfx) {
        fprintf(stderr, "bench-maps: %s\n", renderer ? lt_error() : SDL_GetError());
        return 1;
    }
    double drawing = time_drawing(gfx, renderer, is_quick ? FRAMES / 4 : FRAMES);
    double loading = time_loading(is_quick ? LOADS / 2 : LOADS);
    lti_gfx_destroy(gfx);
    SDL_DestroyRenderer(renderer);
    SDL_DestroySurface(surface);

    bool met = drawing <= DRAW_TARGET && loading <= LOAD_TARGET;
    printf("\nmaps: large / small frame %.2f (target %.1f), large / small load for each cell %.2f "
           "(%.1f): %s\n",
           drawing, DRAW_TARGET, loading, LOAD_TARGET, met ? "met" : "MISSED");
    return met ? 0 : 1;
}
