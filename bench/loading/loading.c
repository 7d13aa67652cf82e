/* Loads a hundred large PNGs behind a loading screen, and again with plain blocking calls. */
#include "assets/assets.h"
#include "gfx/gfx.h"

#include <string.h>
#include <time.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION /* not ours to lint */
#endif
#include <stb_image.h>

#define FOLDER "bench-loading-files"
#define FRAME_NS (SDL_NS_PER_SECOND / FPS)
#define FRAME_SHARE_TARGET 0.25
#define TOTAL_TARGET 2.0

enum {
    FILES = 100,
    PICTURES = 4, /* the files repeat these, because encoding is slow */
    SIDE = 1024,
    FPS = 60,
    RUNS = 3
};

typedef struct result {
    double blocking_seconds, seconds;
    int64_t worst_ns, worst_cpu_ns, busy_ns;
    int frames, frames_over;
} result;

/* Tells the loader's own cost from time that the system gave to others. 0 where it is not known. */
static int64_t thread_cpu_ns(void)
{
    struct timespec time = { 0 };
#ifdef CLOCK_THREAD_CPUTIME_ID
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
#endif
    return (int64_t)time.tv_sec * SDL_NS_PER_SECOND + time.tv_nsec;
}

/* Gradients with grain, which compress about as a painted background does. */
static void paint(uint8_t *pixels, int picture)
{
    lt_random random = lt_random_seed((uint64_t)picture);
    for (int i = 0; i < SIDE * SIDE; i++, pixels += 4) {
        int x = i % SIDE, y = i / SIDE, grain = lt_random_int(&random, 0, 3);
        pixels[0] = (uint8_t)(x / 5 + grain);
        pixels[1] = (uint8_t)(y / 5 + grain);
        pixels[2] = (uint8_t)((x + y * picture) / 17 + grain);
        pixels[3] = (uint8_t)(picture % 2 ? 255 : SDL_min(x, 255));
    }
}

static bool make_files(const char *folder, char *paths[FILES])
{
    uint8_t *pixels = lt_alloc((size_t)SIDE * SIDE, 4);
    bool ok = pixels && (SDL_CreateDirectory(folder) || lt_fail("%s", SDL_GetError()));
    for (int i = 0; ok && i < FILES; i++) {
        SDL_asprintf(&paths[i], "%s/%d.png", folder, i);
        if (i < PICTURES)
            paint(pixels, i);
        ok = i < PICTURES
                 ? lt_pixels_write(paths[i], pixels, SIDE, SIDE)
                 : SDL_CopyFile(paths[i % PICTURES], paths[i]) || lt_fail("%s", SDL_GetError());
    }
    lt_free(pixels);
    return ok;
}

static bool load_blocking(SDL_Renderer *renderer, char *const paths[FILES], result *out)
{
    SDL_Texture *textures[FILES] = { 0 };
    bool ok = true;
    int64_t start = lt_now_ns();
    for (int i = 0; ok && i < FILES; i++) {
        int width = 0, height = 0;
        stbi_uc *pixels = stbi_load(paths[i], &width, &height, NULL, 4);
        textures[i] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                        width, height);
        ok = pixels && SDL_UpdateTexture(textures[i], NULL, pixels, width * 4);
        stbi_image_free(pixels);
    }
    out->blocking_seconds = (double)(lt_now_ns() - start) / 1e9;
    for (int i = 0; i < FILES; i++)
        SDL_DestroyTexture(textures[i]);
    return ok || lt_fail("a blocking load failed: %s", SDL_GetError());
}

static void draw_progress(SDL_Renderer *renderer, lt_gfx *gfx, float fraction)
{
    lt_frame *frame = lti_gfx_begin(gfx, &(lti_frame_desc){ .background = LT_BLACK });
    lt_draw_rect(frame, (lt_rect){ 10, 80, 300 * fraction, 20 }, LT_WHITE);
    lti_gfx_end(frame);
    SDL_RenderPresent(renderer);
}

static bool load_in_background(SDL_Renderer *renderer, char *const paths[FILES], result *out)
{
    lt_gfx *gfx = lti_gfx_create(renderer);
    lt_assets *assets = gfx ? lti_assets_create(&(lti_assets_desc){ .gfx = gfx }) : NULL;
    lt_loop *loop = assets ? lt_loop_create(&(lt_loop_desc){ .fps = FPS }) : NULL;
    lt_progress progress = { 0 };
    if (loop)
        draw_progress(renderer, gfx, 0); /* the renderer compiles its shaders */
    int64_t start = lt_now_ns();
    for (; loop && progress.fraction < 1; out->frames++) {
        lt_loop_begin_frame(loop);
        int64_t cpu_before = thread_cpu_ns(), before = lt_now_ns();
        for (int i = 0; out->frames == 0 && i < FILES; i++)
            lt_assets_image(assets, paths[i]);
        lti_assets_update(assets, FRAME_NS);
        int64_t spent = lt_now_ns() - before, cpu = thread_cpu_ns() - cpu_before;
        out->worst_cpu_ns = SDL_max(out->worst_cpu_ns, cpu);
        out->busy_ns += spent;
        out->frames_over += (double)spent * FPS / 1e9 > FRAME_SHARE_TARGET;
        out->worst_ns = SDL_max(out->worst_ns, spent);
        progress = lt_assets_progress(assets);
        draw_progress(renderer, gfx, progress.fraction);
    }
    out->seconds = (double)(lt_now_ns() - start) / 1e9;
    bool ok = loop && (progress.done - progress.failed == FILES || lt_fail("a load failed"));
    lt_loop_destroy(loop);
    lti_assets_destroy(assets);
    lti_gfx_destroy(gfx);
    return ok;
}

/* Judges the worst frame and the worst total of all the runs. */
static int measure(SDL_Renderer *renderer, char *const paths[FILES], int runs)
{
    printf("%d PNGs of %d x %d at %d fps; renderer %s on %s; %d cores\n", FILES, SIDE, SIDE, FPS,
           SDL_GetRendererName(renderer), SDL_GetCurrentVideoDriver(), SDL_GetNumLogicalCPUCores());
    printf(
        "run  blocking s  background s  frames  mean ms  worst ms  over a quarter  worst CPU ms\n");
    double share = 0, ratio = 0;
    for (int run = 1; run <= runs; run++) {
        result r = { 0 };
        if (!load_blocking(renderer, paths, &r) || !load_in_background(renderer, paths, &r))
            return -1;
        printf("%3d  %10.2f  %12.2f  %6d  %7.2f  %8.2f  %14d  %12.2f\n", run, r.blocking_seconds,
               r.seconds, r.frames, (double)r.busy_ns / r.frames / 1e6, (double)r.worst_ns / 1e6,
               r.frames_over, (double)r.worst_cpu_ns / 1e6);
        share = SDL_max(share, (double)r.worst_ns * FPS / 1e9);
        ratio = SDL_max(ratio, r.seconds / r.blocking_seconds);
    }
    bool met = share <= FRAME_SHARE_TARGET && ratio <= TOTAL_TARGET;
    printf("loading: worst frame %.2f of its budget (target %.2f), total %.2f of blocking "
           "(target %.1f): %s\n",
           share, FRAME_SHARE_TARGET, ratio, TOTAL_TARGET, met ? "met" : "MISSED");
    return met ? 0 : 1;
}

/* A real screen where there is one; SDL_RENDER_DRIVER chooses the renderer. */
static SDL_Renderer *open_renderer(void)
{
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (!SDL_Init(SDL_INIT_VIDEO)) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen,dummy");
        SDL_Init(SDL_INIT_VIDEO);
    }
    if (!SDL_CreateWindowAndRenderer("Loading", 320, 180, SDL_WINDOW_HIDDEN, &window, &renderer))
        lt_fail("no renderer: %s", SDL_GetError());
    return renderer;
}

int main(int argc, char **argv)
{
    bool quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) {
        fprintf(stderr, "usage: bench-loading [--quick]\n");
        return 2;
    }
    char *folder = lt_asset_path(FOLDER), *paths[FILES] = { 0 };
    SDL_Renderer *renderer = folder ? open_renderer() : NULL;
    int status = -1;
    if (renderer && make_files(folder, paths))
        status = measure(renderer, paths, quick ? 1 : RUNS);
    if (status < 0)
        fprintf(stderr, "bench-loading: %s\n", lt_error());
    for (int i = 0; i < FILES; i++) {
        SDL_RemovePath(paths[i]);
        SDL_free(paths[i]);
    }
    SDL_RemovePath(folder);
    lt_free(folder);
    SDL_Quit();
    return status != 0;
}
