/* A loader with a software renderer to look at, a silent mixer and a virtual clock. */
#ifndef LATIDO_TESTS_ASSETS_STAGE_H
#define LATIDO_TESTS_ASSETS_STAGE_H

#include "assets/assets.h"
#include "audio/audio.h"
#include "base/probes.h"
#include "gfx/gfx.h"

#define FOLDER "imágenes/"
#define FRAME_NS INT64_C(16000000)
#define BACKGROUND 0x102030FFu
#define STAND_IN 0xFF00FFFFu

typedef struct stage {
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    lt_gfx *gfx;
    lt_audio *audio;
    lt_assets *assets;
    const log_probe *log;
    int64_t now_ns, step_ns; /* each look at the clock costs a step */
} stage;

static inline int64_t read_clock(void *user)
{
    stage *s = user;
    return s->now_ns += s->step_ns;
}

/* Empties FOLDER beside the executable, and leaves the working folder elsewhere. */
static inline void open_stage(stage *s, lti_assets_desc desc)
{
    assert_int_equal(chdir(SDL_GetBasePath()), 0);
    fresh_folder(FOLDER);
    assert_int_equal(chdir(FOLDER), 0);
    *s = (stage){ .log = watch_log(), .step_ns = 1000 };
    s->surface = SDL_CreateSurface(8, 8, SDL_PIXELFORMAT_ARGB8888);
    s->renderer = SDL_CreateSoftwareRenderer(s->surface);
    desc.gfx = s->gfx = lti_gfx_create(desc.no_renderer ? NULL : s->renderer);
    desc.audio = s->audio = lti_audio_create(true);
    desc.clock = (lt_clock){ .now_ns = read_clock, .user = s };
    s->assets = lti_assets_create(&desc);
    assert_non_null(s->assets);
}

static inline void close_stage(stage *s)
{
    lti_assets_destroy(s->assets);
    lti_audio_destroy(s->audio);
    lti_gfx_destroy(s->gfx);
    SDL_DestroyRenderer(s->renderer);
    SDL_DestroySurface(s->surface);
    assert_int_equal(chdir(SDL_GetBasePath()), 0);
    remove_tree(FOLDER);
}

/* A picture of one colour, in FOLDER. */
static inline void put_png(const char *name, int width, int height, lt_color color)
{
    uint32_t *pixels = calloc((size_t)width * height, 4);
    assert_non_null(pixels);
    for (int i = 0; i < width * height; i++)
        pixels[i] = SDL_Swap32BE(color);
    assert_true(lt_pixels_write(name, (uint8_t *)pixels, width, height));
    free(pixels);
}

/* Draws an image so that its row y is at the top, and returns the colour there. */
static inline lt_color color_at(stage *s, lt_image image, float y)
{
    lt_frame *frame = lti_gfx_begin(s->gfx, &(lti_frame_desc){ .background = BACKGROUND });
    lt_draw_image(frame, image, (lt_vec2){ 0, -y });
    assert_true(lti_gfx_end(frame));
    SDL_FlushRenderer(s->renderer);
    Uint8 r, g, b, a;
    SDL_ReadSurfacePixel(s->surface, 2, 0, &r, &g, &b, &a);
    return (lt_color)r << 24 | (lt_color)g << 16 | (lt_color)b << 8 | a;
}

/* Runs frames until the progress is complete, and returns how many it took. */
static inline int run_until_loaded(stage *s)
{
    int frames = 0;
    for (; lt_assets_progress(s->assets).fraction < 1; frames++) {
        int64_t start = s->now_ns;
        lti_assets_update(s->assets, FRAME_NS);
        assert_true(s->now_ns - start <= FRAME_NS / 4);
        SDL_DelayNS(100000);
    }
    return frames;
}

static inline void assert_progress(const stage *s, int done, int failed, int total)
{
    lt_progress progress = lt_assets_progress(s->assets);
    assert_int_equal(progress.done, done);
    assert_int_equal(progress.failed, failed);
    assert_int_equal(progress.total, total);
}

#endif
