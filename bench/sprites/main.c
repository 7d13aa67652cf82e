/* What a frame of turned, tinted sprites costs, against SDL_RenderTextureRotated.
 *
 * With GALLIUM_NOOP=1 Mesa's driver does nothing, which leaves what a machine with a graphics card
 * pays. Mesa reads that once, so the program runs itself again for that half. */
#include "scene.h"

#include <latido/loop.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SPRITES = 100000,
    MOST_ROUNDS = 41
};

typedef struct method {
    const char *name;
    way how;
    int count;
    double cpu_ms[MOST_ROUNDS], wall_ms[MOST_ROUNDS];
    double cpu, wall; /* the medians */
} method;

static long allocations;

static void *count_allocation(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    allocations++;
    return realloc(block, size);
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[count / 2];
}

/* The methods take turns. Each timed frame follows `lead_in` of its own kind, as in a game. */
static void measure(const scene *s, method *methods, int count, int rounds, int lead_in)
{
    for (int round = -1; round < rounds; round++) {
        if (round == 0)
            allocations = 0;
        for (method *m = methods; m < methods + count; m++) {
            scene_choose(s, m->how);
            for (int i = 0; i < lead_in; i++)
                scene_draw(s, m->how, m->count, IMAGES);
            clock_t cpu = clock();
            int64_t wall = lt_now_ns();
            scene_draw(s, m->how, m->count, IMAGES);
            m->cpu_ms[SDL_max(round, 0)] = (double)(clock() - cpu) * 1000 / CLOCKS_PER_SEC;
            m->wall_ms[SDL_max(round, 0)] = (double)(lt_now_ns() - wall) / 1e6;
        }
    }
    printf("%-40s %10s %10s %10s\n", "medians", "sprites", "CPU ms", "wall ms");
    for (method *m = methods; m < methods + count; m++) {
        m->cpu = median(m->cpu_ms, rounds);
        m->wall = median(m->wall_ms, rounds);
        printf("%-40s %10d %10.2f %10.2f\n", m->name, m->count, m->cpu, m->wall);
    }
}

/* The mean difference of a colour's channel from SDL's picture, out of 255. */
static double difference_from_sdl(const scene *s, way how)
{
    SDL_Surface *pictures[2];
    for (int i = 0; i < 2; i++) {
        scene_choose(s, i ? how : SDL_ALONE);
        scene_draw(s, i ? how : SDL_ALONE, SPRITES, 1);
        pictures[i] = scene_read(s, i ? how : SDL_ALONE);
    }
    bool both = pictures[0] && pictures[1];
    double sum = both ? 0 : HUGE_VAL;
    for (int at = 0; both && at < WIDTH * HEIGHT * 4; at++) {
        if (at % 4 < 3)
            sum += abs(((uint8_t *)pictures[0]->pixels)[at] - ((uint8_t *)pictures[1]->pixels)[at]);
    }
    SDL_DestroySurface(pictures[0]);
    SDL_DestroySurface(pictures[1]);
    return sum / (WIDTH * HEIGHT * 3);
}

static bool run(const scene *s, bool idle_driver, bool quick)
{
    static method methods[] = {
        { .name = "Latido on OpenGL, 64 images", .how = ON_OPENGL, .count = SPRITES },
        { .name = "Latido on SDL's renderer, 64 images", .how = ON_RENDERER, .count = SPRITES },
        { .name = "SDL_RenderTextureRotated, one texture", .how = SDL_ALONE, .count = SPRITES },
        { .name = "Latido on OpenGL, 64 images", .how = ON_OPENGL, .count = MOST_SPRITES },
    };
    const method *ours = &methods[ON_OPENGL], *million = &methods[WAYS];
    if (idle_driver) {
        measure(s, methods, WAYS + 1, quick ? MOST_ROUNDS / 2 : MOST_ROUNDS, 1);
        double against_sdl = ours->cpu / methods[SDL_ALONE].cpu, growth = million->cpu / ours->cpu;
        bool met = against_sdl <= 0.2 && growth <= 12 && allocations == 0;
        printf(
            "sprites, driver idle: CPU / SDL's %.3f (target 0.2), a million / 100,000 %.1f (12), "
            "allocations %ld (0): %s\n",
            against_sdl, growth, allocations, met ? "met" : "MISSED");
        return met;
    }
    double difference =
        fmax(difference_from_sdl(s, ON_OPENGL), difference_from_sdl(s, ON_RENDERER));
    measure(s, methods, WAYS, quick ? 5 : 11, 0);
    double against_sdl = ours->wall / fmin(methods[ON_RENDERER].wall, methods[SDL_ALONE].wall);
    bool met = against_sdl <= 1 && difference < 1;
    printf("sprites, driver drawing: time / the quicker on SDL's renderer %.2f (target 1), "
           "difference from SDL's picture %.2f of 255 (1): %s\n\n",
           against_sdl, difference, met ? "met" : "MISSED");
    return met;
}

static bool run_with_idle_driver(char **argv)
{
    fflush(stdout);
    SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "GALLIUM_NOOP", "1", true);
    SDL_Process *child = SDL_CreateProcess((const char *[]){ argv[0], argv[1], NULL }, false);
    int status = 1;
    if (!child || !SDL_WaitProcess(child, true, &status))
        fprintf(stderr, "bench-sprites: %s\n", SDL_GetError());
    SDL_DestroyProcess(child);
    return status == 0;
}

int main(int argc, char **argv)
{
    bool quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) {
        fprintf(stderr, "usage: bench-sprites [--quick]\n");
        return 2;
    }
    bool idle_driver = getenv("GALLIUM_NOOP") != NULL;
    lt_set_allocator(count_allocation, NULL);
    scene *s = lt_alloc(1, sizeof *s);
    bool ready = s && scene_open(s);
    if (!ready)
        fprintf(stderr, "bench-sprites: %s\n", lt_error());
    bool met = ready && run(s, idle_driver, quick);
    if (s)
        scene_close(s);
    lt_free(s);
    if (ready && !idle_driver)
        met &= run_with_idle_driver(argv);
    return met ? 0 : 1;
}
