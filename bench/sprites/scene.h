/* Turned, tinted sprites, and the ways to draw them. Each way has a hidden window of its own. */
#ifndef BENCH_SPRITES_SCENE_H
#define BENCH_SPRITES_SCENE_H

#include "gfx/gfx.h"

enum {
    MOST_SPRITES = 1000000,
    IMAGES = 64,
    WIDTH = 1280,
    HEIGHT = 720
};

typedef enum way {
    ON_OPENGL,   /* Latido's OpenGL device */
    ON_RENDERER, /* Latido on SDL's renderer */
    SDL_ALONE,   /* SDL_RenderTextureRotated, from one texture */
    WAYS
} way;

typedef struct sprite {
    lt_vec2 at;
    float angle;
    lt_color tint; /* its alpha picks the image */
} sprite;

typedef struct scene {
    SDL_Window *windows[2];
    SDL_GLContext context;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    lt_gfx *gfx[SDL_ALONE];
    lt_image images[SDL_ALONE][IMAGES];
    sprite sprites[MOST_SPRITES];
} scene;

bool scene_open(scene *s);
void scene_close(scene *s);

/* Makes a way's context current, which is no part of a frame. */
void scene_choose(const scene *s, way how);

/* A whole frame, until the driver has done with it. With `images` at 1, all ways show the same. */
void scene_draw(const scene *s, way how, int count, int images);

/* The last frame, as RGBA32; NULL on failure. */
SDL_Surface *scene_read(const scene *s, way how);

#endif
