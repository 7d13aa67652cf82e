/* The view's time. Balls teleport from the right edge to the left without disturbing each other.
 * Space is a hit-stop and P a pause; the spinner in the middle runs on the view's time alone.
 * Try it with --speed 0.1, where a frame between two ticks is easy to see. */
#include <latido/latido.h>

enum {
    BALLS = 5,
    HIT_STOP_TICKS = 20
};

typedef struct world {
    lt_vec2 balls[BALLS];
    int32_t hit_stop, paused;
} world;

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    w->paused ^= lt_pressed(tick, 0, LT_PAUSE) & 1;
    if (w->paused) {
        lt_set_view_speed(tick, 0);
        return;
    }
    w->hit_stop =
        lt_pressed(tick, 0, LT_CONFIRM) ? HIT_STOP_TICKS : w->hit_stop - (w->hit_stop > 0);
    float speed = w->hit_stop > 0 ? 0.1f : 1;
    lt_set_view_speed(tick, speed);
    for (int i = 0; i < BALLS; i++) {
        lt_vec2 *ball = &w->balls[i];
        *ball = (lt_vec2){ ball->x + speed * (float)(3 + 2 * i), (float)(90 * (i + 1)) };
        if (ball->x > 800) {
            ball->x = 0;
            lt_cut_part(tick, ball, sizeof *ball); /* or it would be drawn flying back */
        }
    }
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    float angle = (float)fmod(lt_frame_seconds(frame), 2) * LT_PI;
    lt_vec2 middle = { 480, 270 }, arm = { 200 * lt_cos(angle), 200 * lt_sin(angle) };
    lt_draw_line(frame, lt_sub2(middle, arm), lt_add2(middle, arm), 6, LT_GRAY);
    lt_draw_rect(frame, (lt_rect){ 74, 50, 6, 440 }, LT_BLUE);
    lt_draw_rect(frame, (lt_rect){ 880, 50, 6, 440 }, LT_ORANGE);
    for (int i = 0; i < BALLS; i++) {
        lt_vec2 at = lt_lerp2(a->balls[i], b->balls[i], lt_alpha(frame));
        lt_draw_circle(frame, (lt_vec2){ at.x + 80, at.y }, 14, LT_WHITE);
    }
}

int main(int argc, char **argv)
{
    lt_game game = {
        .title = "Portals", .state_size = sizeof(world), .update = update, .draw = draw
    };
    return lt_run(&game, argc, argv);
}
