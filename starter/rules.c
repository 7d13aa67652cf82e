#include "game.h"

#define SPEED 220.0f /* units a second */

static void drop_coin(world *w, lt_tick *tick)
{
    w->coin.x = lt_random_float(lt_tick_random(tick), COIN_RADIUS, WIDTH - COIN_RADIUS);
    w->coin.y = lt_random_float(lt_tick_random(tick), COIN_RADIUS, HEIGHT - COIN_RADIUS);
}

void start(void *state, lt_tick *tick)
{
    world *w = state;
    w->player = (lt_vec2){ WIDTH / 2, HEIGHT / 2 };
    drop_coin(w, tick);
}

void update(void *state, lt_tick *tick)
{
    world *w = state;
    lt_vec2 move = lt_scale2(lt_stick(tick, 0), SPEED * lt_dt(tick));
    w->player.x = lt_clamp(w->player.x + move.x, 0, WIDTH - PLAYER_SIDE);
    w->player.y = lt_clamp(w->player.y + move.y, 0, HEIGHT - PLAYER_SIDE);

    lt_rect player = { w->player.x, w->player.y, PLAYER_SIDE, PLAYER_SIDE };
    if (lt_overlap(lt_shape_box(player), lt_shape_circle(w->coin, COIN_RADIUS))) {
        w->score++;
        lt_emit(tick, (lt_cue){ .id = CUE_COIN });
        drop_coin(w, tick);
    }
    if (lt_pressed(tick, 0, LT_BACK))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}
