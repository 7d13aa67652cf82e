#include "scene.h"

#include "gfx/device/device.h"

#include <SDL3/SDL_opengl.h>

enum {
    SIDE = 8
};

/* SDL's offscreen driver gives real OpenGL with no display, and no screen to wait for. */
static bool open_windows(scene *s)
{
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("", WIDTH, HEIGHT, 0, &s->windows[ON_RENDERER], &s->renderer))
        return lt_fail("%s", SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    s->windows[ON_OPENGL] = SDL_CreateWindow("", WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    s->context = s->windows[ON_OPENGL] ? SDL_GL_CreateContext(s->windows[ON_OPENGL]) : NULL;
    if (!s->context)
        return lt_fail("%s", SDL_GetError());
    lti_device *device = lti_gl_device_create(s->windows[ON_OPENGL], true);
    s->gfx[ON_OPENGL] = device ? lti_gfx_create_on(device) : NULL;
    s->gfx[ON_RENDERER] = lti_gfx_create(s->renderer);
    return s->gfx[ON_OPENGL] && s->gfx[ON_RENDERER];
}

static bool make_image(scene *s, int index, lt_random *random)
{
    uint8_t pixels[SIDE * SIDE * 4];
    for (int at = 0; at < SIDE * SIDE * 4; at++)
        pixels[at] = at % 4 < 3 ? (uint8_t)lt_random_bits(random) : 255;
    for (way how = 0; how < SDL_ALONE; how++) {
        scene_choose(s, how);
        s->images[how][index] = lt_image_create(s->gfx[how], SIDE, SIDE, pixels);
        if (!s->images[how][index].id)
            return false;
    }
    if (index > 0)
        return true;
    s->texture = SDL_CreateTexture(s->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                   SIDE, SIDE);
    return (SDL_UpdateTexture(s->texture, NULL, pixels, SIDE * 4) &&
            SDL_SetTextureBlendMode(s->texture, SDL_BLENDMODE_BLEND)) ||
           lt_fail("%s", SDL_GetError());
}

bool scene_open(scene *s)
{
    if (!open_windows(s))
        return false;
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < IMAGES; i++) {
        if (!make_image(s, i, &random))
            return false;
    }
    for (int i = 0; i < MOST_SPRITES; i++) {
        sprite *next = &s->sprites[i];
        next->at.x = lt_random_float(&random, 0, WIDTH);
        next->at.y = lt_random_float(&random, 0, HEIGHT);
        next->angle = lt_random_float(&random, 0.01f, 2 * LT_PI);
        next->tint = lt_random_bits(&random);
    }
    return true;
}

void scene_close(scene *s)
{
    for (way how = 0; how < SDL_ALONE; how++) {
        if (s->gfx[how])
            scene_choose(s, how);
        lti_gfx_destroy(s->gfx[how]);
    }
    SDL_Quit();
}

void scene_choose(const scene *s, way how)
{
    if (how == ON_OPENGL) {
        SDL_GL_MakeCurrent(s->windows[ON_OPENGL], s->context);
    } else {
        SDL_RenderClear(s->renderer);
        SDL_FlushRenderer(s->renderer);
    }
}

static void draw_with_latido(const scene *s, way how, int count, int images)
{
    const lt_image *handles = s->images[how];
    lt_frame *frame = lti_gfx_begin(s->gfx[how], &(lti_frame_desc){ .background = LT_BLACK });
    for (const sprite *next = s->sprites; next < s->sprites + count; next++)
        lt_draw_sprite(frame, &(lt_sprite){ .image = handles[next->tint & (uint32_t)(images - 1)],
                                            .at = next->at,
                                            .origin = { 0.5f, 0.5f },
                                            .angle = next->angle,
                                            .tint = next->tint | 255 });
    lti_gfx_end(frame);
}

static void draw_with_sdl(const scene *s, int count)
{
    SDL_SetRenderDrawColor(s->renderer, 0, 0, 0, 255);
    SDL_RenderClear(s->renderer);
    for (const sprite *next = s->sprites; next < s->sprites + count; next++) {
        SDL_FRect to = { next->at.x - SIDE / 2.0f, next->at.y - SIDE / 2.0f, SIDE, SIDE };
        SDL_SetTextureColorMod(s->texture, (Uint8)(next->tint >> 24), (Uint8)(next->tint >> 16),
                               (Uint8)(next->tint >> 8));
        SDL_RenderTextureRotated(s->renderer, s->texture, NULL, &to, next->angle * (180 / LT_PI),
                                 NULL, SDL_FLIP_NONE);
    }
}

void scene_draw(const scene *s, way how, int count, int images)
{
    if (how == SDL_ALONE)
        draw_with_sdl(s, count);
    else
        draw_with_latido(s, how, count, images);
    if (how != ON_OPENGL)
        SDL_FlushRenderer(s->renderer);
    ((void(APIENTRY *)(void))SDL_GL_GetProcAddress("glFinish"))();
}

SDL_Surface *scene_read(const scene *s, way how)
{
    SDL_Surface *raw = lti_gfx_read(s->gfx[how == ON_OPENGL ? ON_OPENGL : ON_RENDERER],
                                    (SDL_Rect){ 0, 0, WIDTH, HEIGHT });
    SDL_Surface *read = raw ? SDL_ConvertSurface(raw, SDL_PIXELFORMAT_RGBA32) : NULL;
    SDL_DestroySurface(raw);
    return read;
}
