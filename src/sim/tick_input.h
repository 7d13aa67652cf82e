/* A tick's input as a value: taken apart by player, carried on, and made fit to store. */
#ifndef LATIDO_SIM_TICK_INPUT_H
#define LATIDO_SIM_TICK_INPUT_H

#include <latido/input.h>

#include <string.h>

/* A loop over actions as words takes a fraction of the time of one over their bytes. */
static inline uint32_t lti_action_word(lt_action_state state)
{
    uint32_t word;
    _Static_assert(sizeof word == sizeof state, "an action's state is four bytes");
    memcpy(&word, &state, sizeof word);
    return word;
}

/* These take a player who exists. */
lt_pointer_input lti_input_pointer(const lt_tick_input *input, int player);
void lti_input_set_pointer(lt_tick_input *input, int player, const lt_pointer_input *pointer);
void lti_input_set_player(lt_tick_input *input, int player, const lt_player_input *share);

/* Clears what lasts one tick, and keeps what is held, where each mouse is and who has a seat. */
void lti_input_carry(lt_tick_input *input);

/* Makes it what the replay format can hold, so that the rules see the same both times. */
void lti_input_clean(lt_tick_input *input);

#endif
