/* Shaders: a GLSL function that gives each pixel of a sprite, shape, letter or tile its colour, or
 * each pixel of the finished picture. docs/shaders.md has the rest.
 *
 *     uniform float amount;
 *
 *     vec4 shade(vec2 uv, vec4 tint)
 *     {
 *         vec4 c = picture(uv);
 *         return vec4(mix(c.rgb, 1.0 - c.rgb, amount), c.a) * tint;
 *     }
 *
 * They need `.renderer = LT_RENDERER_OPENGL`, and one source serves OpenGL 3.3 and WebGL 2. With
 * another renderer the log says so once. A shader that is not ready counts as none. */
#ifndef LATIDO_SHADER_H
#define LATIDO_SHADER_H

#include <latido/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lt_shader {
    uint32_t id;
} lt_shader;

/* A shader from a string; lt_assets_shader() loads a file. Zero if it does not compile: lt_error()
 * and the log then have the line and the driver's message. */
LT_API lt_shader lt_shader_create(lt_gfx *gfx, const char *source);

/* Zero and stale handles are ignored. */
LT_API void lt_shader_destroy(lt_gfx *gfx, lt_shader shader);

/* False while it is loading, if it has never compiled, and on a renderer without shaders. */
LT_API bool lt_shader_ready(const lt_gfx *gfx, lt_shader shader);

/* What follows is drawn through this shader. A zero handle ends it. */
LT_API void lt_frame_set_shader(lt_frame *frame, lt_shader shader);

#define LT_MAX_UNIFORM_NAME 63

/* Sets a float, vec2, vec3 or vec4 from 1 to 4 floats, or an int or bool from one, for what follows
 * in this frame and later ones. An item of an array is named as "lights[2]". A wrong name or count
 * gives a message in the log. */
LT_API void lt_frame_set_uniform(lt_frame *frame, lt_shader shader, const char *name,
                                 const float *values, size_t count);

/* Likewise for a sampler2D, such as a palette or noise. It holds that image or canvas alone, from
 * (0, 0) at the top left to (1, 1), not premultiplied, and its edges go on beyond that. */
LT_API void lt_frame_set_uniform_image(lt_frame *frame, lt_shader shader, const char *name,
                                       lt_image image, lt_filter filter);

#define LT_MAX_EFFECTS 32

/* Runs this frame's finished picture through a shader, with its uniforms as they are now. Effects
 * run in the order added, once everything has been drawn. The bars and F3's graph are left out. */
LT_API void lt_frame_add_effect(lt_frame *frame, lt_shader shader);

#ifdef __cplusplus
}
#endif

#endif
