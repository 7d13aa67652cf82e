/* Holds events until the tick that their time falls in. */
#include "sim/input.h"

#include <string.h>

#define DEFAULT_DEAD_ZONE 0.2f /* worn sticks rest up to 15% off centre */

lt_input *lt_input_create(const lt_input_desc *desc)
{
    const lt_input_desc wanted = desc ? *desc : (lt_input_desc){ 0 };
    lt_input *input = lt_alloc(1, sizeof *input);
    if (!input)
        return NULL;
    for (int player = 0; player < LT_MAX_PLAYERS; player++)
        input->pad_of[player] = input->keyboard_of[player] = player;
    float dead_zone = wanted.dead_zone == 0 ? DEFAULT_DEAD_ZONE : wanted.dead_zone;
    if (!lt_input_set_dead_zone(input, dead_zone) ||
        !lti_bindings_init(input, wanted.actions, wanted.action_count)) {
        lt_free(input);
        return NULL;
    }
    return input;
}

void lt_input_destroy(lt_input *input)
{
    lt_free(input);
}

static void apply_oldest(lt_input *input)
{
    const lti_queued_event *oldest = &input->queue[input->first];
    input->text_due += oldest->text_size;
    lti_controls_apply(input, &oldest->event);
    input->first = (input->first + 1) % LTI_QUEUE_SIZE;
    input->count--;
}

static bool is_finite(lt_vec2 v)
{
    return isfinite(v.x) && isfinite(v.y);
}

static bool check_event(const lt_event *event)
{
    if (!event)
        return lt_fail("lt_input_push needs an event");
    if ((unsigned)event->type > LT_EVENT_REPEAT)
        return lt_fail("there is no event type %d", (int)event->type);
    if (!lti_is_player(event->player))
        return lt_fail("an event's player must be 0 to %d, not %d", LT_MAX_PLAYERS - 1,
                       event->player);
    bool has_control = event->type == LT_EVENT_CONTROL || event->type == LT_EVENT_REPEAT;
    if (has_control && !lti_is_control((long)event->control))
        return lt_fail("there is no control %d", (int)event->control);
    if (event->type == LT_EVENT_TEXT && !event->text)
        return lt_fail("a text event has no text");
    if (!isfinite(event->value) || !is_finite(event->position) || !is_finite(event->motion))
        return lt_fail("an event's value, position and motion must be finite");
    return true;
}

bool lt_input_push(lt_input *input, const lt_event *event)
{
    if (!check_event(event))
        return false;
    size_t text_size = 0;
    if (event->type == LT_EVENT_TEXT) {
        text_size = strlen(event->text);
        if (text_size > sizeof input->text - input->text_size)
            return lt_fail("more than %d bytes of typed text are waiting", LTI_TEXT_BACKLOG);
        memcpy(input->text + input->text_size, event->text, text_size);
        input->text_size += text_size;
    }
    if (input->count == LTI_QUEUE_SIZE)
        apply_oldest(input);
    input->queue[(input->first + input->count++) % LTI_QUEUE_SIZE] =
        (lti_queued_event){ *event, text_size };
    return true;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void take_text(lt_input *input, char text[LT_TEXT_SIZE])
{
    size_t size = input->text_due;
    if (size >= LT_TEXT_SIZE) {
        size = LT_TEXT_SIZE - 1;
        for (int back = 0; back < 3 && continues_character(input->text[size]); back++)
            size--;
    }
    memcpy(text, input->text, size);
    input->text_due -= size;
    input->text_size -= size;
    memmove(input->text, input->text + size, input->text_size);
}

static bool is_due(const lt_event *event, int64_t end_ns)
{
    return event->time_ns == 0 || event->time_ns <= end_ns;
}

lt_tick_input lt_input_take(lt_input *input, int64_t end_ns)
{
    while (input->count > 0 && is_due(&input->queue[input->first].event, end_ns))
        apply_oldest(input);
    lt_tick_input taken = input->next;
    take_text(input, taken.text);
    const lt_pointer_input pointer = lti_input_pointer(&taken, 0); /* where it is gathered */
    lti_input_set_pointer(&taken, 0, &(lt_pointer_input){ 0 });
    lti_input_set_pointer(&taken, lt_input_player(input, LT_DEVICE_MOUSE, 0), &pointer);
    lti_input_carry(&input->next);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++)
            input->held_last[player][action] = taken.actions[player][action].held;
    }
    return taken;
}

void lt_input_skip(lt_input *input)
{
    while (input->count > 0)
        apply_oldest(input);
    input->text_size = input->text_due = 0;
    input->part_notch = 0;
    lti_input_carry(&input->next);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            lt_action_state *state = &input->next.actions[player][action];
            state->presses = state->held && !input->held_last[player][action];
            state->releases = !state->held && input->held_last[player][action];
        }
    }
}

lt_vec2 lt_input_unread_motion(const lt_input *input)
{
    lt_vec2 motion = input->next.motion;
    for (size_t i = 0; i < input->count; i++) {
        const lt_event *event = &input->queue[(input->first + i) % LTI_QUEUE_SIZE].event;
        if (event->type == LT_EVENT_MOUSE)
            motion = lt_add2(motion, event->motion);
    }
    return motion;
}
