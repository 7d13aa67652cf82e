/* The frame: what a game's draw function is given, and the settings that drawing calls obey.
 *
 * Coordinates are the game's logical units, or the world's while a camera is set. The picture is
 * made at the window's full resolution. Each call to draw starts on the screen, in layer 0, with
 * normal blending, and no camera, clip or shader. A frame is good until draw returns, on that
 * thread. Where there is no renderer a frame still exists, and drawing does nothing. */
#ifndef LATIDO_FRAME_H
#define LATIDO_FRAME_H

#include <latido/camera.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lt_frame lt_frame;

/* Owns a game's images, fonts, shaders and particles, and frees those that are left at the end. It
 * comes from lt_app_gfx() or lt_frame_gfx(), and is for the main thread only. */
typedef struct lt_gfx lt_gfx;

struct SDL_Renderer;

/* 0xRRGGBBAA, where an alpha of 255 is opaque. In a description struct 0 means the default colour,
 * so "invisible" is LT_TRANSPARENT, which is not 0. */
typedef uint32_t lt_color;

/* From parts that run from 0 to 255. These are constant expressions. */
#define LT_RGBA(r, g, b, a) \
    ((lt_color)(r) << 24 | (lt_color)(g) << 16 | (lt_color)(b) << 8 | (lt_color)(a))
#define LT_RGB(r, g, b) LT_RGBA(r, g, b, 255)

#define LT_TRANSPARENT 0xffffff00u
#define LT_WHITE 0xffffffffu
#define LT_GRAY 0x8a8f98ffu
#define LT_BLACK 0x000000ffu
#define LT_RED 0xe5484dffu
#define LT_ORANGE 0xf7912effu
#define LT_YELLOW 0xf9d949ffu
#define LT_GREEN 0x46c46effu
#define LT_BLUE 0x3e8bf5ffu
#define LT_PURPLE 0xa06cedffu

/* The colour with its alpha multiplied by an opacity from 0 to 1. Never 0. */
LT_API lt_color lt_color_fade(lt_color color, float opacity);

/* From a at t = 0 to b at t = 1, and no further. Never 0. */
LT_API lt_color lt_color_lerp(lt_color a, lt_color b, float t);

/* Likewise for a scale, a size, a zoom or a line's width, where 0 would mean the default: it ends
 * too small to see. t may pass 1, for a bounce. */
LT_API float lt_size_lerp(float a, float b, float t);

/* How far the picture is from the state before (0) to the state now (1). */
LT_API float lt_alpha(const lt_frame *frame);

/* The logical size of the screen, or the size of the canvas being drawn on. */
LT_API lt_vec2 lt_frame_size(const lt_frame *frame);

/* The number of ticks that have run. */
LT_API int64_t lt_frame_tick(const lt_frame *frame);

/* The game time being drawn. It is smooth, and stands still during a pause. */
LT_API double lt_frame_seconds(const lt_frame *frame);

/* Game seconds since the last frame; 0 during a pause. */
LT_API float lt_frame_dt(const lt_frame *frame);

/* Mouse motion that no tick has consumed yet, so that a view can turn without lag. */
LT_API lt_vec2 lt_frame_mouse_motion(const lt_frame *frame);

/* The game's user pointer, its level data, and the scene being drawn. */
LT_API void *lt_frame_user(const lt_frame *frame);
LT_API const void *lt_frame_level(const lt_frame *frame);
LT_API int lt_frame_scene(const lt_frame *frame);

/* The scene on top of the stack: a scene that it covers can leave out its menu. In the game's own
 * draw, lt_frame_scene() is this one too. Both are -1 in a game without scenes. */
LT_API int lt_frame_top_scene(const lt_frame *frame);

LT_API lt_gfx *lt_frame_gfx(const lt_frame *frame);

/* See lt_app_local_seats. */
LT_API unsigned lt_frame_local_seats(const lt_frame *frame);

/* What follows is in the world, seen through a copy of this camera. NULL returns to the screen. */
LT_API void lt_frame_set_camera(lt_frame *frame, const lt_camera *camera);

/* The rectangle that can be seen, in the coordinates now in use. */
LT_API lt_rect lt_frame_view(const lt_frame *frame);

/* Higher layers cover lower ones; within a layer, later calls cover earlier ones. Any int will do,
 * so a sprite's y can be its layer. */
LT_API void lt_frame_set_layer(lt_frame *frame, int layer);

typedef enum lt_blend {
    LT_BLEND_NORMAL,
    LT_BLEND_ADD,     /* brightens: fire, glow. It mixes with normal drawing at no cost */
    LT_BLEND_MULTIPLY /* darkens: shadows, a canvas of lights */
} lt_blend;

LT_API void lt_frame_set_blend(lt_frame *frame, lt_blend blend);

/* What follows shows only inside this rectangle, given in the coordinates now in use. It replaces
 * the last clip; NULL removes it. */
LT_API void lt_frame_set_clip(lt_frame *frame, const lt_rect *clip);

/* SDL's renderer for drawing of your own, such as Dear ImGui's, or NULL where there is none. All
 * that was drawn so far, in any layer, is sent first and so lies underneath. The renderer is aimed
 * at the whole window or the current canvas, in pixels, with no clip. Ask again after any other
 * drawing call. SDL_GetRenderWindow() gives its window. With LT_RENDERER_OPENGL it is a software
 * renderer on a transparent surface, which is slow. */
LT_API struct SDL_Renderer *lt_frame_renderer(lt_frame *frame);

/* A point in the coordinates now in use, in the pixels of that renderer. */
LT_API lt_vec2 lt_frame_to_pixels(const lt_frame *frame, lt_vec2 point);

#ifdef __cplusplus
}
#endif

#endif
