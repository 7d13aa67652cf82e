/* A game for tests, whose state depends on everything that a tick can bring. */
#ifndef LATIDO_TESTS_SIM_GAME_H
#define LATIDO_TESTS_SIM_GAME_H

#include <latido/sim.h>

#include <string.h>

typedef struct digest {
    uint64_t of_everything;
    int64_t presses;
} digest;

static inline void absorb(digest *d, const void *bytes, size_t size)
{
    d->of_everything = lt_hash(d->of_everything, bytes, size);
}

static inline void digest_start(void *state, lt_tick *tick)
{
    double lives = lt_option(tick, "lives");
    const char *level = lt_option_text(tick, "level");
    absorb(state, &lives, sizeof lives);
    absorb(state, level, level ? strlen(level) : 0);
}

static inline void digest_update(void *state, lt_tick *tick)
{
    digest *d = state;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action += LT_MAX_ACTIONS - 1) {
            const float seen[] = { lt_axis(tick, player, -1, action),
                                   (float)lt_held(tick, player, action),
                                   (float)lt_pressed(tick, player, action),
                                   (float)lt_released(tick, player, action),
                                   (float)lt_pressed_within(tick, player, action, 40) };
            absorb(d, seen, sizeof seen);
            d->presses += lt_pressed(tick, player, action);
        }
    }
    const lt_vec2 mouse[] = {
        lt_mouse(tick), lt_mouse_motion(tick), lt_wheel(tick), { lt_dt(tick), 0 }
    };
    absorb(d, mouse, sizeof mouse);
    absorb(d, lt_typed(tick), strlen(lt_typed(tick)));
    size_t count = 0;
    for (const lt_message *m = lt_tick_messages(tick, &count); count > 0; count--, m++) {
        const int32_t numbers[] = { m->id, m->value };
        absorb(d, numbers, sizeof numbers);
        absorb(d, m->data, m->size);
    }
    uint32_t roll = lt_random_bits(lt_tick_random(tick));
    absorb(d, &roll, sizeof roll);
    lt_emit(tick, (lt_cue){ .value = (int32_t)lt_tick_number(tick) });
}

static inline lt_sim_desc digest_game(void)
{
    return (lt_sim_desc){ .name = "Digest",
                          .version = "1",
                          .state_size = sizeof(digest),
                          .start = digest_start,
                          .update = digest_update };
}

/* Plays one tick of seeded input of every kind. Most ticks bring none. */
static inline bool step_at_random(lt_sim *sim, lt_tick_input *input, lt_random *random)
{
    lt_tick_input last = *input;
    *input = (lt_tick_input){ .mouse = last.mouse };
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            lt_action_state was = last.actions[player][action];
            input->actions[player][action] = (lt_action_state){ was.value, was.held, 0, 0 };
        }
    }
    uint32_t bits = lt_random_bits(random);
    lt_action_state *action =
        &input->actions[bits % LT_MAX_PLAYERS][bits & 4 ? LT_MAX_ACTIONS - 1 : 0];
    lt_vec2 somewhere = { (float)(bits % 1000) / 7, -(float)(bits % 333) };
    switch (lt_random_int(random, 0, 24)) {
    case 0:
    case 1:
        *action =
            action->held ? (lt_action_state){ 0, 0, 0, 1 } : (lt_action_state){ 255, 1, 1, 0 };
        break;
    case 2:
        *action = (lt_action_state){ (uint8_t)(bits >> 8), bits >> 16 & 1, bits >> 17 & 3,
                                     bits >> 19 & 3 };
        break;
    case 3:
        input->mouse = input->motion = somewhere;
        break;
    case 4:
        input->wheel = somewhere;
        memcpy(input->text, "Vòng", sizeof "Vòng");
        break;
    case 5:
        lt_sim_send(sim, &(lt_message){ LT_MESSAGE_PAD_LOST, (int32_t)(bits % 4), NULL, 0, 0 });
        lt_sim_send(sim, &(lt_message){ 7, -1, "a saved game", bits % 13, 0 });
        break;
    default:
        break;
    }
    return lt_sim_step(sim, input);
}

#endif
