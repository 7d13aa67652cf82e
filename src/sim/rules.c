/* Calls the game's rules, and changes scenes when they are done. */
#include "sim/sim.h"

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
 * Holding ten of its words across the call fills the registers that the rules will save on the
 * stack with paint too, in place of whatever our callers kept in them. */
static void call_deeper(lt_update_fn rules, lt_tick *tick)
{
    uintptr_t spacer[SPACER_SIZE / sizeof(uintptr_t)];
    volatile uintptr_t *word = spacer;
    fill(spacer, tick->paint, sizeof spacer);
    uintptr_t a = word[0], b = word[1], c = word[2], d = word[3], e = word[4];
    uintptr_t f = word[5], g = word[6], h = word[7], i = word[8], j = word[9];
    rules(tick->state, tick);
    word[0] = a, word[1] = b, word[2] = c, word[3] = d, word[4] = e;
    word[5] = f, word[6] = g, word[7] = h, word[8] = i, word[9] = j;
}

/* Assigning a struct copies whatever the call stack held into its padding. Painting the stack first
 * makes that the same in every run, whatever drawing or the system left there. */
static void call(lt_update_fn rules, lt_tick *tick)
{
    static void (*const volatile paint)(const lt_tick *) = paint_stack;
    static void (*const volatile deeper)(lt_update_fn, lt_tick *) = call_deeper;
    if (rules) {
        paint(tick);
        deeper(rules, tick);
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

void lti_run_tick(lt_tick *tick)
{
    lti_head *head = &tick->head;
    begin(tick);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            if (head->input.actions[player][action].presses > 0)
                head->pressed_at[player][action] = head->ticks + 1;
        }
    }
    call(tick->desc.update, tick);
    if (head->stack.depth > 0)
        call(tick->desc.scenes[head->stack.scenes[head->stack.depth - 1]].update, tick);
    change_scenes(tick);
    head->ticks++;
}
