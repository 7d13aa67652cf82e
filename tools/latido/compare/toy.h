/* The game that every loop in `latido compare` runs: a ball that jumps, and a stiff spring. It uses
 * explicit Euler under every loop, Latido's too, so that the loop is all that differs. */
#ifndef LATIDO_TOOL_TOY_H
#define LATIDO_TOOL_TOY_H

#include <stdbool.h>

/* What the jump would be with no error of integration, in pixels. */
#define TOY_TRUE_JUMP 100.0

/* What can be drawn. */
typedef struct toy_pose {
    double seconds; /* of game time */
    double height;  /* of the ball, in pixels */
    double spring;  /* its anchor is at 0 or 1 */
} toy_pose;

/* Zero is the start. */
typedef struct toy {
    toy_pose pose;
    double ball_speed, spring_speed;
    double highest_jump;
    bool exploded; /* the spring swung ten times as far as it was pulled, and was stopped there */
} toy;

void toy_step(toy *game, double dt);
toy_pose toy_between(toy_pose before, toy_pose now, double alpha);

#endif
