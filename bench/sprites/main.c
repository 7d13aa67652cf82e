/* 100,000 small sprites through Latido and through SDL_RenderTexture, on the same renderer. */
#include "gfx/gfx.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPRITES = 100000,
    IMAGES = 64,
    SIDE = 8,
    WIDTH = 1280,
    HEIGHT = 720,
    ROUNDS = 41,
    QUICK_ROUNDS = 21,
    SLOW_CASE_EVERY = 10 /* rounds; one of its frames can take a second */
};

typedef struct scene {
    SDL_Window *window;
    SDL_Renderer *renderer;
    lt_gfx *gfx;
    lt_image images[IMAGES];
    SDL_Texture *textures[IMAGES];
    lt_vec2 at[SPRITES];
    uint8_t image_of[SPRITES];
} scene;

typedef struct method {
    const char *name;
    void (*submit)(const scene *s, const struct method *m);
    int image_mask;
    bool no_crowds;
    int frames;
    double submit_ms[ROUNDS], total_ms[ROUNDS];
    uint64_t picture; /* a hash of its pixels */
} method;

static void submit_to_latido(const scene *s, const method *m)
{
    int image_mask = m->image_mask;
    lti_frame_desc desc = { .background = LT_BLACK, .pixel_art = true, .no_crowds = m->no_crowds };
    lt_frame *frame = lti_gfx_begin(s->gfx, &desc);
    for (int i = 0; i < SPRITES; i++)
        lt_draw_sprite(
            frame, &(lt_sprite){ .image = s->images[s->image_of[i] & image_mask], .at = s->at[i] });
    lti_gfx_end(frame);
}

static void submit_to_sdl(const scene *s, const method *m)
{
    int image_mask = m->image_mask;
    SDL_SetRenderDrawColor(s->renderer, 0, 0, 0, 255);
    SDL_RenderClear(s->renderer);
    for (int i = 0; i < SPRITES; i++)
        SDL_RenderTexture(s->renderer, s->textures[s->image_of[i] & image_mask], NULL,
                          &(SDL_FRect){ s->at[i].x, s->at[i].y, SIDE, SIDE });
}

/* Reading pixels back waits until the frame is really drawn. 0 on failure. */
static uint64_t hash_pixels(SDL_Renderer *renderer, const SDL_Rect *rect)
{
    SDL_Surface *raw = SDL_RenderReadPixels(renderer, rect);
    SDL_Surface *read = raw ? SDL_ConvertSurface(raw, SDL_PIXELFORMAT_RGB24) : NULL;
    SDL_DestroySurface(raw); /* its fourth byte can be padding */
    uint64_t hash = 0;
    for (int y = 0; read && y < read->h; y++)
        hash = lt_hash(hash, (char *)read->pixels + (ptrdiff_t)y * read->pitch,
                       (size_t)read->w * SDL_BYTESPERPIXEL(read->format));
    SDL_DestroySurface(read);
    return hash;
}

static void time_frame(const scene *s, method *m)
{
    Uint64 start = SDL_GetTicksNS();
    m->submit(s, m);
    m->submit_ms[m->frames] = (double)(SDL_GetTicksNS() - start) / 1e6;
    hash_pixels(s->renderer, &(SDL_Rect){ 0, 0, 1, 1 });
    m->total_ms[m->frames++] = (double)(SDL_GetTicksNS() - start) / 1e6;
    SDL_RenderPresent(s->renderer);
    SDL_PumpEvents();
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

/* With no display, SDL's offscreen driver can still give a real OpenGL renderer. */
static bool open_window(scene *s)
{
    if (!SDL_Init(SDL_INIT_VIDEO)) {
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
        if (!SDL_Init(SDL_INIT_VIDEO))
            return lt_fail("%s", SDL_GetError());
    }
    return SDL_CreateWindowAndRenderer("bench-sprites", WIDTH, HEIGHT, 0, &s->window,
                                       &s->renderer) ||
           lt_fail("%s", SDL_GetError());
}

static bool make_scene(scene *s)
{
    s->gfx = lti_gfx_create(s->renderer);
    if (!s->gfx)
        return false;
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < IMAGES; i++) {
        uint8_t pixels[SIDE * SIDE * 4];
        for (int at = 0; at < SIDE * SIDE * 4; at++) {
            uint8_t value = (uint8_t)lt_random_bits(&random);
            pixels[at] = at % 4 < 3 ? value : value < 64 ? 0 : 255;
        }
        s->images[i] = lt_image_create(s->gfx, SIDE, SIDE, pixels);
        s->textures[i] = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_RGBA32,
                                           SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
        if (!s->images[i].id)
            return false;
        if (!SDL_UpdateTexture(s->textures[i], NULL, pixels, SIDE * 4))
            return lt_fail("%s", SDL_GetError());
        SDL_SetTextureBlendMode(s->textures[i], SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(s->textures[i], SDL_SCALEMODE_NEAREST);
    }
    for (int i = 0; i < SPRITES; i++) {
        s->at[i].x = (float)lt_random_int(&random, 0, WIDTH - SIDE);
        s->at[i].y = (float)lt_random_int(&random, 0, HEIGHT - SIDE);
        s->image_of[i] = (uint8_t)lt_random_int(&random, 0, IMAGES - 1);
    }
    return true;
}

/* "Triangles" are what a graphics card is sent. Where the processor rasterises, Latido by itself
 * copies a crowd like this into one picture, and then its submitting includes the drawing. */
enum {
    OURS_ONE,
    OURS_MIXED,
    TRIANGLES_ONE,
    TRIANGLES_MIXED,
    SDL_ONE,
    SDL_MIXED,
    METHODS
};

static bool report(const scene *s, method *methods)
{
    printf("%d sprites of %d x %d, renderer %s on %s; medians\n\n", SPRITES, SIDE, SIDE,
           SDL_GetRendererName(s->renderer), SDL_GetCurrentVideoDriver());
    printf("%-32s %7s %10s %10s\n", "method", "frames", "submit ms", "frame ms");
    double submit[METHODS], total[METHODS];
    bool same = methods[SDL_ONE].picture != methods[SDL_MIXED].picture;
    for (int i = 0; i < METHODS; i++) {
        method *m = &methods[i];
        submit[i] = median(m->submit_ms, m->frames);
        total[i] = median(m->total_ms, m->frames);
        same &= m->picture == methods[m->image_mask ? SDL_MIXED : SDL_ONE].picture;
        printf("%-32s %7d %10.2f %10.2f\n", m->name, m->frames, submit[i], total[i]);
    }
    printf("\nLatido's pictures are %s SDL's.\n", same ? "the same as" : "NOT the same as");
    printf("As triangles, a frame takes %.3f of SDL's 64 textures; SDL's one texture takes %.3f.\n",
           total[TRIANGLES_MIXED] / total[SDL_MIXED], total[SDL_ONE] / total[SDL_MIXED]);

    double mixing =
        fmax(total[OURS_MIXED] / total[OURS_ONE], total[TRIANGLES_MIXED] / total[TRIANGLES_ONE]);
    double against_sdl = total[OURS_MIXED] / total[SDL_MIXED];
    double submitting = submit[TRIANGLES_MIXED] / submit[SDL_ONE];
    bool met = same && mixing <= 1.2 && against_sdl <= 0.05 && submitting <= 0.7;
    printf("sprites: 64 images / one %.2f (target 1.2), / SDL's 64 textures %.3f (0.05), "
           "submitting triangles / SDL's one texture %.2f (0.7): %s\n",
           mixing, against_sdl, submitting, met ? "met" : "MISSED");
    return met;
}

static bool run(const scene *s, int rounds)
{
    method methods[METHODS] = {
        { .name = "Latido, one image" },
        { .name = "Latido, 64 images" },
        { .name = "Latido as triangles, one image", .no_crowds = true },
        { .name = "Latido as triangles, 64 images", .no_crowds = true },
        { .name = "SDL_RenderTexture, one texture" },
        { .name = "SDL_RenderTexture, 64 textures" },
    };
    for (int i = 0; i < METHODS; i++) {
        method *m = &methods[i];
        m->submit = i < SDL_ONE ? submit_to_latido : submit_to_sdl;
        m->image_mask = i % 2 ? IMAGES - 1 : 0;
        m->submit(s, m);
        m->picture = hash_pixels(s->renderer, NULL);
    }
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < SDL_MIXED; i++)
            time_frame(s, &methods[(i + round) % SDL_MIXED]);
        if (round % SLOW_CASE_EVERY == 0)
            time_frame(s, &methods[SDL_MIXED]);
    }
    return report(s, methods);
}

int main(int argc, char **argv)
{
    bool quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) {
        fprintf(stderr, "usage: bench-sprites [--quick]\n");
        return 2;
    }
    scene *s = lt_alloc(1, sizeof *s);
    bool ready = s && open_window(s) && make_scene(s);
    if (!ready)
        fprintf(stderr, "bench-sprites: %s\n", lt_error());
    bool met = ready && run(s, quick ? QUICK_ROUNDS : ROUNDS);
    if (s) {
        lti_gfx_destroy(s->gfx);
        SDL_DestroyRenderer(s->renderer);
        SDL_DestroyWindow(s->window);
    }
    SDL_Quit();
    lt_free(s);
    return met ? 0 : 1;
}
