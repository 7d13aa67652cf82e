/* Particles: sparks, smoke and dust that the rules know nothing about. Start them where a cue is
 * handled, and draw them once a frame. They live outside the game's state and run on game time, so
 * they stop during a pause, take the same paths at any frame rate, and vanish on a rewind. */
#ifndef LATIDO_PARTICLES_H
#define LATIDO_PARTICLES_H

#include <latido/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most that can be alive at once. */
#define LT_MAX_PARTICLES 65536

/* Each particle gets between a quarter and all of the speed, and between half and all of the
 * life. */
typedef struct lt_burst {
    lt_vec2 at;
    int count;
    float speed;        /* units a second */
    float angle;        /* the direction, in radians */
    float spread;       /* the width of the fan, in radians; 0 means all round */
    float life_seconds; /* 0 means 1 */
    float size;         /* the width at birth; 0 means 4 */
    float end_size;     /* the width at death */
    lt_color color;     /* at birth; 0 means white */
    lt_color end_color; /* at death; 0 means the same colour, faded out */
    lt_vec2 gravity;    /* units a second squared */
    float drag;         /* speed falls by a factor of e every 1 / drag seconds */
    lt_vec2 velocity;   /* added to each, as from a moving source */
    float radius;       /* they start anywhere this near to `at` */
    float spin;         /* the fastest that one turns, either way, in radians a second */
    lt_image image;     /* zero means a soft dot, or a square in a pixel-art game */
    lt_rect source;     /* the part of the image; a size of (0, 0) means all of it */
    lt_blend blend;
    int group; /* for lt_draw_particles() */
} lt_burst;

/* False, with none started, if they would pass LT_MAX_PARTICLES or the count is negative. */
LT_API bool lt_particles_emit(lt_gfx *gfx, const lt_burst *burst);

LT_API int lt_particles_count(const lt_gfx *gfx);
LT_API void lt_particles_clear(lt_gfx *gfx);

/* Draws one group, 0 in most games, with the frame's camera, layer and clip. */
LT_API void lt_draw_particles(lt_frame *frame, int group);

#ifdef __cplusplus
}
#endif

#endif
