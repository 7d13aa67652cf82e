#include "sim/tick_input.h"

#include <string.h>

lt_pointer_input lti_input_pointer(const lt_tick_input *input, int player)
{
    if (player > 0)
        return input->others[player - 1];
    lt_pointer_input pointer = { input->mouse, input->motion, input->wheel, "" };
    memcpy(pointer.text, input->text, LT_TEXT_SIZE);
    return pointer;
}

void lti_input_set_pointer(lt_tick_input *input, int player, const lt_pointer_input *pointer)
{
    if (player > 0) {
        input->others[player - 1] = *pointer;
        return;
    }
    input->mouse = pointer->mouse;
    input->motion = pointer->motion;
    input->wheel = pointer->wheel;
    memcpy(input->text, pointer->text, LT_TEXT_SIZE);
}

lt_player_input lt_player_input_of(const lt_tick_input *input, int player)
{
    if (!input || player < 0 || player >= LT_MAX_PLAYERS)
        return (lt_player_input){ 0 };
    lt_pointer_input pointer = lti_input_pointer(input, player);
    lt_player_input share = { .mouse = pointer.mouse,
                              .motion = pointer.motion,
                              .wheel = pointer.wheel,
                              .seated = input->seats >> player & 1 };
    memcpy(share.actions, input->actions[player], sizeof share.actions);
    memcpy(share.text, pointer.text, LT_TEXT_SIZE);
    return share;
}

void lti_input_set_player(lt_tick_input *input, int player, const lt_player_input *share)
{
    lt_pointer_input pointer = { share->mouse, share->motion, share->wheel, "" };
    memcpy(pointer.text, share->text, LT_TEXT_SIZE);
    lti_input_set_pointer(input, player, &pointer);
    memcpy(input->actions[player], share->actions, sizeof share->actions);
    input->seats = (input->seats & ~(1U << player)) | (uint32_t)(share->seated != 0) << player;
}

void lti_input_carry(lt_tick_input *input)
{
    const uint32_t lasting = lti_action_word((lt_action_state){ UINT8_MAX, UINT8_MAX, 0, 0 });
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            uint32_t word = lti_action_word(input->actions[player][action]) & lasting;
            memcpy(&input->actions[player][action], &word, sizeof word);
        }
    }
    input->motion = input->wheel = (lt_vec2){ 0, 0 };
    memset(input->text, 0, sizeof input->text);
    for (int i = 0; i < LT_MAX_PLAYERS - 1; i++)
        input->others[i] = (lt_pointer_input){ .mouse = input->others[i].mouse };
    input->seconds = 0;
}

static lt_vec2 finite_or_zero(lt_vec2 v)
{
    return isfinite(v.x) && isfinite(v.y) ? v : (lt_vec2){ 0, 0 };
}

void lti_input_clean(lt_tick_input *input)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++)
            input->actions[player][action].held = input->actions[player][action].held != 0;
        lt_pointer_input given = lti_input_pointer(input, player);
        lt_pointer_input clean = { finite_or_zero(given.mouse), finite_or_zero(given.motion),
                                   finite_or_zero(given.wheel), "" };
        for (int i = 0; i < LT_TEXT_SIZE - 1 && given.text[i]; i++)
            clean.text[i] = given.text[i];
        lti_input_set_pointer(input, player, &clean);
    }
    input->seconds = input->seconds > 0 && isfinite(input->seconds) ? input->seconds : 0;
    input->seats &= (1U << LT_MAX_PLAYERS) - 1;
}
