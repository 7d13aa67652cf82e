#include "toy.h"

#include <math.h>

#define GRAVITY 800.0
#define JUMP_SPEED 400.0 /* squared, over twice the gravity, is the true jump */

/* Explicit Euler is stable for steps under DAMPING / STIFFNESS, which is 20 ms: the spring was
 * tuned at 60 updates a second, as a real game's would be, and is sound there. */
#define STIFFNESS 900.0
#define DAMPING 18.0
#define PULLS_A_SECOND 2
#define EXPLOSION 10.0

static void step_ball(toy *game, double dt)
{
    if (game->pose.height <= 0) {
        game->pose.height = 0;
        game->ball_speed = JUMP_SPEED;
    }
    game->pose.height = fmax(game->pose.height + game->ball_speed * dt, 0);
    game->ball_speed -= GRAVITY * dt;
    game->highest_jump = fmax(game->highest_jump, game->pose.height);
}

static void step_spring(toy *game, double dt)
{
    double anchor = fmod(floor(game->pose.seconds * PULLS_A_SECOND), 2);
    double acceleration = STIFFNESS * (anchor - game->pose.spring) - DAMPING * game->spring_speed;
    game->pose.spring += game->spring_speed * dt;
    game->spring_speed += acceleration * dt;
    game->exploded = fabs(game->pose.spring - anchor) > EXPLOSION;
}

void toy_step(toy *game, double dt)
{
    step_ball(game, dt);
    if (!game->exploded)
        step_spring(game, dt);
    game->pose.seconds += dt;
}

toy_pose toy_between(toy_pose before, toy_pose now, double alpha)
{
    return (toy_pose){ before.seconds + (now.seconds - before.seconds) * alpha,
                       before.height + (now.height - before.height) * alpha,
                       before.spring + (now.spring - before.spring) * alpha };
}
