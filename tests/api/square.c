/* The shortest whole game. It must always compile as written: as C17, and with casts as C++20. */
#include <latido/latido.h>

typedef struct {
    lt_vec2 at;
} world;

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    lt_vec2 move = lt_stick(tick, 0); /* player 0: arrows, WASD or a pad, with no set-up */
    w->at.x += move.x * 100 * lt_dt(tick);
    w->at.y += move.y * 100 * lt_dt(tick);
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    lt_vec2 at = lt_lerp2(a->at, b->at, lt_alpha(frame));
    lt_draw_rect(frame, (lt_rect){ at.x, at.y, 16, 16 }, LT_WHITE);
}

int main(int argc, char **argv)
{
    lt_game game = {
        .title = "Square", .state_size = sizeof(world), .update = update, .draw = draw
    };
    return lt_run(&game, argc, argv);
}
