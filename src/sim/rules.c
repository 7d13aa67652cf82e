/* Calls the game's rules, and changes scenes when they are done. */
#include "sim/sim.h"
#include "sim/tick_input.h"

#include <string.h>

enum {
    PAINTED_SIZE = 8192, /* deeper than the locals of most rules; it takes about 0.1 us */
    SPACER_SIZE = 256,
    MAX_ENTER_ROUNDS = 16 /* an enter may change the scene again, but not for ever */
};

/* Through volatile pointers, these calls can be neither inlined nor dropped as useless. */
static void *(*const volatile fill)(void *, int, size_t) = memset;

static void paint_stack(const lt_tick *tick)
{
    uint8_t area[PAINTED_SIZE];
    fill(area, tick->paint, sizeof area);
}

/* The spacer moves the rules' locals past the few bytes at the top that paint_stack cannot reach.
 * Holding ten words of paint across the call puts paint in the registers that the rules will save
 * on the stack too, in place of whatever our callers kept there; `register` makes it so without
 * optimisation. */
static void call_deeper(lt_update_fn rules, lt_tick *tick)
{
    uint8_t spacer[SPACER_SIZE];
    volatile uintptr_t word = UINTPTR_MAX / UINT8_MAX * tick->paint;
    register uintptr_t a = word, b = word, c = word, d = word, e = word;
    register uintptr_t f = word, g = word, h = word, i = word, j = word;
    rules(tick->state, tick);
    word = a, word = b, word = c, word = d, word = e;
    word = f, word = g, word = h, word = i, word = j;
    fill(spacer, 0, 1);
}

/* Assigning a struct copies whatever the call stack held into its padding. Painting the stack first
 * makes that the same in every run, whatever drawing or the system left there. */
static void call(lt_update_fn rules, lt_tick *tick)
{
    static void (*const volatile paint)(const lt_tick *) = paint_stack;
    static void (*const volatile deeper)(lt_update_fn, lt_tick *) = call_deeper;
    if (rules) {
        tick->running = true;
        paint(tick);
        deeper(rules, tick);
        tick->running = false;
    }
}

static bool refuse(const lt_tick *tick, const char *why)
{
    lt_fail("tick %lld: %s", (long long)tick->head.ticks, why);
    lt_log(LT_LOG_ERROR, "%s", lt_error());
    return false;
}

static bool check_scene(const lt_tick *tick, int scene)
{
    return (scene >= 0 && (size_t)scene < tick->desc.scene_count) ||
           refuse(tick, "that scene is not in the game's table of scenes");
}

static void drop_to(lt_tick *tick, int32_t depth)
{
    while (tick->next_stack.depth > depth)
        tick->next_stack.scenes[--tick->next_stack.depth] = 0;
    if (tick->kept_depth > depth)
        tick->kept_depth = depth;
    tick->stack_changed = true;
}

bool lt_scene_push(lt_tick *tick, int scene)
{
    if (!check_scene(tick, scene))
        return false;
    if (tick->next_stack.depth == LT_MAX_SCENE_DEPTH)
        return refuse(tick, "the scene stack is full; pop a scene, or use lt_scene_switch");
    tick->next_stack.scenes[tick->next_stack.depth++] = scene;
    tick->stack_changed = true;
    return true;
}

bool lt_scene_pop(lt_tick *tick)
{
    if (tick->next_stack.depth <= 1)
        return refuse(tick, "the last scene cannot be popped; use lt_scene_switch");
    drop_to(tick, tick->next_stack.depth - 1);
    return true;
}

bool lt_scene_switch(lt_tick *tick, int scene)
{
    if (!check_scene(tick, scene))
        return false;
    drop_to(tick, 0);
    return lt_scene_push(tick, scene);
}

static void open_stack(lt_tick *tick)
{
    tick->next_stack = tick->head.stack;
    tick->kept_depth = tick->head.stack.depth;
    tick->stack_changed = false;
}

static void change_scenes(lt_tick *tick)
{
    for (int round = 0; tick->stack_changed; round++) {
        if (round == MAX_ENTER_ROUNDS) {
            refuse(tick, "the scenes' enter functions keep changing the scene");
            return;
        }
        int32_t first_new = tick->kept_depth;
        tick->head.stack = tick->next_stack;
        tick->cut = true;
        open_stack(tick);
        for (int32_t depth = first_new; depth < tick->head.stack.depth; depth++)
            call(tick->desc.scenes[tick->head.stack.scenes[depth]].enter, tick);
    }
}

static void begin(lt_tick *tick)
{
    tick->cue_count = 0;
    tick->cut = false;
    tick->cut_part_count = 0;
    tick->view_speed = 1;
    open_stack(tick);
}

void lti_run_start(lt_tick *tick)
{
    begin(tick);
    if (tick->desc.scene_count > 0)
        lt_scene_push(tick, 0);
    call(tick->desc.start, tick);
    change_scenes(tick);
}

static void note_presses(lti_head *head, int player)
{
    const lt_action_state *actions = head->input.actions[player];
    uint32_t any = 0; /* seldom, and this loop has no branch */
    for (int action = 0; action < LT_MAX_ACTIONS; action++)
        any |= lti_action_word(actions[action]);
    any &= lti_action_word((lt_action_state){ .presses = UINT8_MAX });
    for (int action = 0; any && action < LT_MAX_ACTIONS; action++) {
        if (actions[action].presses > 0)
            head->pressed_at[player][action] = head->ticks + 1;
    }
}

static void advance_view_time(lt_tick *tick)
{
    lti_view_time *view = &tick->head.view;
    double seconds = tick->head.input.seconds;
    view->variable_seconds += seconds;
    view->last_held_seconds =
        (1.0 - tick->view_speed) * (seconds > 0 ? seconds : 1 / tick->desc.ups);
    view->held_seconds += view->last_held_seconds;
}

void lti_run_tick(lt_tick *tick)
{
    lti_head *head = &tick->head;
    begin(tick);
    for (int player = 0; player < LT_MAX_PLAYERS; player++)
        note_presses(head, player);
    call(tick->desc.update, tick);
    if (head->stack.depth > 0)
        call(tick->desc.scenes[head->stack.scenes[head->stack.depth - 1]].update, tick);
    change_scenes(tick);
    advance_view_time(tick);
    head->ticks++;
}
