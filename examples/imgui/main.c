/* Balls tuned with Dear ImGui's sliders. The panel never writes to the state: it sends messages,
 * which are recorded with the input, so a tuned run replays and rewinds like any other. */
#include "game.h"

#include <string.h>

#define WIDTH 960.0f
#define HEIGHT 540.0f
#define RADIUS 12.0f
#define THROW_SPEED 500.0f

static void throw_balls(world *w, lt_tick *tick)
{
    lt_random *random = lt_tick_random(tick);
    for (int i = 0; i < BALL_COUNT; i++) {
        w->balls[i].at = (lt_vec2){ WIDTH / 2, HEIGHT / 2 };
        w->balls[i].velocity.x = lt_random_float(random, -THROW_SPEED, THROW_SPEED);
        w->balls[i].velocity.y = lt_random_float(random, -THROW_SPEED, 0);
    }
}

static void start(void *state, lt_tick *tick)
{
    world *w = state;
    w->tuning = (tuning){ .gravity = 600, .bounce = 0.9f };
    throw_balls(w, tick);
}

static void bounce(float *at, float *velocity, float side, float kept)
{
    float inside = lt_clamp(*at, RADIUS, side - RADIUS);
    if (inside != *at)
        *velocity *= -kept;
    *at = inside;
}

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    const lt_message *tune = lt_tick_message(tick, MESSAGE_TUNE);
    if (tune && tune->size == sizeof w->tuning)
        memcpy(&w->tuning, tune->data, sizeof w->tuning);
    if (lt_tick_message(tick, MESSAGE_THROW) || lt_pressed(tick, 0, LT_CONFIRM))
        throw_balls(w, tick);

    lt_vec2 pull = lt_scale2((lt_vec2){ w->tuning.wind, w->tuning.gravity }, lt_dt(tick));
    for (int i = 0; i < BALL_COUNT; i++) {
        lt_vec2 *at = &w->balls[i].at, *velocity = &w->balls[i].velocity;
        *velocity = lt_add2(*velocity, pull);
        *at = lt_add2(*at, lt_scale2(*velocity, lt_dt(tick)));
        bounce(&at->x, &velocity->x, WIDTH, w->tuning.bounce);
        bounce(&at->y, &velocity->y, HEIGHT, w->tuning.bounce);
    }
    if (lt_pressed(tick, 0, LT_BACK))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    for (int i = 0; i < BALL_COUNT; i++)
        lt_draw_circle(frame, lt_lerp2(a->balls[i].at, b->balls[i].at, lt_alpha(frame)), RADIUS,
                       i % 2 ? LT_ORANGE : LT_BLUE);
    panel_draw(frame);
}

static void cleanup(lt_app *app, void *user)
{
    const world *w = lt_app_sim(app) ? lt_sim_state(lt_app_sim(app)) : NULL;
    if (w)
        lt_log(LT_LOG_INFO, "gravity %.0f, wind %.0f, bounce %.2f", (double)w->tuning.gravity,
               (double)w->tuning.wind, (double)w->tuning.bounce);
    panel_cleanup(app, user);
}

int main(int argc, char **argv)
{
    panel sliders = { .sent_at = -1 };
    lt_game game = {
        .title = "Sliders",
        .state_size = sizeof(world),
        .start = start,
        .update = update,
        .draw = draw,
        .user = &sliders,
        .setup = panel_setup,
        .event = panel_event,
        .frame = panel_frame,
        .cleanup = cleanup,
        .size = { WIDTH, HEIGHT },
        .background = LT_RGB(14, 17, 24),
    };
    return lt_run(&game, argc, argv);
}
