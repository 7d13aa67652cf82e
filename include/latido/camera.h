/* A 2D camera. It is a plain value that lives in the game's state, so it is replayed and rewound
 * with the rest: the rules move it, and draw hands lt_camera_lerp() of the two states to
 * lt_frame_set_camera(). Everything here gives the same bits on every platform. */
#ifndef LATIDO_CAMERA_H
#define LATIDO_CAMERA_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All zeros is a still camera that looks at (0, 0). */
typedef struct lt_camera {
    lt_vec2 at;           /* the point of the world in the middle of the view */
    float zoom;           /* screen units for each world unit; 0 means 1 */
    lt_vec2 shake;        /* added to `at` for drawing; lt_camera_update() sets it */
    float shake_strength; /* this and the next two belong to lt_camera_shake() */
    float shake_seconds;
    float shake_phase;
} lt_camera;

/* Moves towards a target, which is free to roam `slack` world units either side of the middle.
 * Half of the distance is covered every half_life seconds, whatever dt is; 0 covers it at once. */
LT_API void lt_camera_follow(lt_camera *camera, lt_vec2 target, lt_vec2 slack, float half_life,
                             float dt);

/* Keeps the view inside a rectangle of the world, or centred on one that is smaller than the view.
 * screen is the game's logical size. */
LT_API void lt_camera_confine(lt_camera *camera, lt_vec2 screen, lt_rect bounds);

/* Starts a shake of up to `strength` world units that dies away over `seconds`. It does not cut
 * short a stronger one. */
LT_API void lt_camera_shake(lt_camera *camera, float strength, float seconds);

/* Advances the shake. Call it once a tick. */
LT_API void lt_camera_update(lt_camera *camera, float dt);

/* The camera to draw with, between two ticks. */
LT_API lt_camera lt_camera_lerp(const lt_camera *before, const lt_camera *now, float alpha);

/* Between the screen's logical units and the world's. They ignore the shake, so aim is steady. */
LT_API lt_vec2 lt_camera_to_world(const lt_camera *camera, lt_vec2 screen, lt_vec2 point);
LT_API lt_vec2 lt_camera_to_screen(const lt_camera *camera, lt_vec2 screen, lt_vec2 point);

#ifdef __cplusplus
}
#endif

#endif
