#include "rules.h"

#define PIXELS_A_SECOND 240.0f

static lt_vec2 somewhere(lt_tick *tick)
{
    float x = lt_random_float(lt_tick_random(tick), 0, WIDTH - SIDE);
    return (lt_vec2){ x, lt_random_float(lt_tick_random(tick), 0, HEIGHT - SIDE) };
}

static void start(void *state, lt_tick *tick)
{
    world *w = state;
    w->coin = somewhere(tick);
}

static void move(world *w, lt_tick *tick, int player)
{
    lt_vec2 *at = &w->players[player], stick = lt_stick(tick, player);
    at->x = fminf(fmaxf(at->x + stick.x * PIXELS_A_SECOND * lt_dt(tick), 0), WIDTH - SIDE);
    at->y = fminf(fmaxf(at->y + stick.y * PIXELS_A_SECOND * lt_dt(tick), 0), HEIGHT - SIDE);
    if (fabsf(at->x - w->coin.x) < SIDE && fabsf(at->y - w->coin.y) < SIDE) {
        w->scores[player]++;
        w->coin = somewhere(tick);
        lt_emit(tick, (lt_cue){ .id = CUE_COIN, .value = player });
    }
}

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    size_t count = 0;
    const lt_message *messages = lt_tick_messages(tick, &count);
    for (size_t i = 0; i < count; i++) {
        if (messages[i].id == LT_MESSAGE_SEAT_TAKEN) {
            w->players[messages[i].value] = somewhere(tick);
            lt_cut(tick);
        }
    }
    w->seats = lt_seats(tick);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (w->seats >> player & 1)
            move(w, tick, player);
    }
}

lt_sim_desc describe_rules(void)
{
    return (lt_sim_desc){ .name = "online_loop",
                          .version = "1",
                          .state_size = sizeof(world),
                          .start = start,
                          .update = update };
}
