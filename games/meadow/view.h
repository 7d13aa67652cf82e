/* What Meadow looks and sounds like. The view reads the state and never changes it. Each file
 * makes and draws one kind of thing, and view.c puts them in order. */
#ifndef MEADOW_VIEW_H
#define MEADOW_VIEW_H

#include "gl.h"
#include "rules.h"

#include <latido/latido.h>

#include <cglm/cglm.h>

#define SUN ((lt_vec3){ -0.3333f, 0.2250f, -0.9156f }) /* toward it */
#define LAND_MAP_REACH 48.0f                           /* the same as in shared_glsl */

/* A model's vertex. Colours are linear, and the fourth part is how much snow can settle. */
typedef struct vertex {
    lt_vec3 at, normal;
    float color[4];
} vertex;

typedef struct model {
    GLuint array;
    GLsizei index_count;
} model;

/* What every shader knows about this frame, laid out as shared_glsl's block. */
typedef struct meadow_camera {
    mat4 view_projection;
    lt_vec3 eye;
    float seconds;
    lt_vec3 sun;
    float pixel;               /* the height of one, where the screen is 2 high */
    float shadows[DUMMIES][4]; /* each dummy's feet and height */
} meadow_camera;

/* The game's user data. */
typedef struct meadow_view {
    meadow_camera camera;
    meadow_level *level;
    opengl gl;
    bool fine;
    gl_target smooth, mirror;
    gl_program solid, ground, sky, grass, pond, snow;
    model land, woods, ball, small_ball, rod, arrow;
    GLuint no_vertices, near_blades, far_blades;
    lt_sound sounds[CUE_COUNT];
} meadow_view;

/* view.c. A detail of 0 suits the machine. */
bool view_create(meadow_view *view, int detail);
void view_draw(const void *before, const void *now, lt_frame *frame);

/* model.c */

/* Triangles on their way to being a model. */
typedef struct model_builder {
    vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} model_builder;

/* A circle of a turned shape, around the y axis. */
typedef struct model_ring {
    float y, radius;
    float color[4];
} model_ring;

/* The builder needs room for all that is added. Finishing frees it. */
bool model_start(model_builder *builder, size_t most_vertices);
void model_turn(model_builder *builder, const model_ring *rings, int count, int sides,
                lt_pose pose);
model model_finish(model_builder *builder, const opengl *gl);

/* The fragment shader for whatever is lit at its vertices. */
extern const char shaded_glsl[];

bool model_compile(meadow_view *view);
void model_draw(const opengl *gl, model shape);

/* Draws a model scaled, placed and tinted, with the `solid` program in use. */
void model_draw_at(const meadow_view *view, model shape, lt_pose pose, lt_vec3 scale, lt_vec3 tint);

bool land_create(meadow_view *view);
void land_draw_ground(const meadow_view *view);
void land_draw_woods(const meadow_view *view);

bool sky_create(meadow_view *view);
void sky_draw(const meadow_view *view);

bool grass_create(meadow_view *view);
void grass_draw(meadow_view *view);

bool pond_create(meadow_view *view);
void pond_draw(const meadow_view *view);

bool snow_create(meadow_view *view);
void snow_draw(const meadow_view *view);

/* figures.c. They take the state as it is at this frame. */
bool figures_create(meadow_view *view);
void figures_draw(const meadow_view *view, const meadow_state *meadow);
void figures_draw_bow(const meadow_view *view, const meadow_archer *archer);

/* hud.c */
void hud_draw(const void *before, const void *now, lt_frame *frame);
void pause_draw(const void *before, const void *now, lt_frame *frame);

/* sounds.c */
void sounds_create(meadow_view *view, lt_audio *audio);
void sounds_cue(lt_app *app, void *user, const lt_cue *cue);

#endif
