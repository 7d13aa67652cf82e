/* Pong's rules as a sim, with no window. To replay match.ltr, set the description's `replay`. */
#ifndef LATIDO_TESTS_PONG_GAME_H
#define LATIDO_TESTS_PONG_GAME_H

#include "pong/rules.h"

#include <latido/sim.h>

static inline lt_sim_desc pong_game(void)
{
    static const lt_scene scenes[SCENE_COUNT] = {
        [SCENE_TITLE] = { .enter = title_enter, .update = title_update },
        [SCENE_PLAY] = { .enter = play_enter, .update = play_update },
        [SCENE_PAUSE] = { .enter = menu_enter, .update = pause_update },
        [SCENE_OVER] = { .enter = menu_enter, .update = over_update },
    };
    return (lt_sim_desc){ .name = PONG_NAME,
                          .version = PONG_VERSION,
                          .state_size = sizeof(pong_state),
                          .start = pong_start,
                          .scenes = scenes,
                          .scene_count = SCENE_COUNT };
}

/* Plays two sloppy players for some ticks, through the input queue. They change keys ten times a
 * second between them, and work the menus when they meet one. */
static inline bool pong_play(lt_sim *sim, int ticks)
{
    static const lt_control pad[] = { LT_PAD_UP, LT_PAD_DOWN };
    const pong_state *pong = lt_sim_state(sim);
    lt_input *input = lt_input_create(NULL);
    bool ok = input != NULL;
    for (int tick = 0; ok && tick < ticks; tick++) {
        int side = tick / 6 % SIDES;
        bool playing = lt_sim_scene(sim, 0) == SCENE_PLAY;
        bool down = pong->match.ball.at.y > pong->match.paddles[side].y;
        for (int key = 0; key < 2 && (tick % 6 == 0 || !playing); key++)
            lt_input_push(input, &(lt_event){ .control = pad[key],
                                              .value = playing && key == down ? 1.0f : 0.0f,
                                              .player = side });
        lt_input_push(input, &(lt_event){ .control = LT_KEY_ENTER,
                                          .value = !playing && tick % 50 == 0 ? 1.0f : 0.0f });
        if (tick % 1000 == 999)
            lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_FOCUS_LOST });
        lt_tick_input taken = lt_input_take(input, 0);
        ok = lt_sim_step(sim, &taken);
    }
    lt_input_destroy(input);
    return ok;
}

#endif
