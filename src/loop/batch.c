#include "loop/batch.h"

#include <math.h>

/* While ticks cost more than their step, a batch ends within this time: the game slows down but
 * still draws, and answers keys, eight times a second or more. */
#define OVERLOAD_BUDGET_NS (100 * LTI_MILLISECOND)

static double game_seconds(const lti_batch *batch)
{
    return batch->base_seconds + ((double)batch->whole_steps + batch->part_steps) / batch->ups;
}

void lti_batch_set_rate(lti_batch *batch, double ups, double speed)
{
    if (ups == batch->ups && speed == batch->speed)
        return;
    if (batch->ups > 0 && ups != batch->ups) {
        batch->base_seconds = game_seconds(batch);
        batch->whole_steps = 0;
        batch->part_steps = 0;
    }
    batch->ups = ups;
    batch->speed = speed;
    lti_timestep_set_rate(&batch->step, ups * speed);
}

static int64_t drop(lti_batch *batch, int64_t ticks)
{
    batch->step.due -= ticks;
    return llround((double)ticks * batch->step.step_ns);
}

static void begin(lti_batch *batch, int64_t now_ns, int ticks, bool stepping)
{
    batch->now_ns = now_ns;
    batch->left = ticks;
    batch->size = 1;
    batch->stepping = stepping;
    batch->cut = false;
    batch->spent_ns = 0;
}

int64_t lti_batch_plan(lti_batch *batch, int64_t now_ns, int64_t elapsed_ns, int64_t slack_ns)
{
    lti_timestep *step = &batch->step;
    int64_t most = (int64_t)ceil((double)LTI_CATCH_UP_NS / step->step_ns), dropped = 0;
    /* Ticks that the caller left unrun must not pile up without end. */
    if (!batch->never_drop && step->due > most)
        dropped = drop(batch, step->due - most);

    lti_timestep_advance(step, elapsed_ns, slack_ns);
    bool bounded = batch->never_drop && step->due > most;
    begin(batch, now_ns, (int)(bounded ? most : step->due), false);
    if (batch->mode == LT_LOOP_VARIABLE && !bounded) {
        /* Less than a nanosecond is what rounding left of the last frame. */
        double alpha = lti_timestep_alpha(step);
        if (alpha * step->step_ns >= 1) {
            batch->left++;
            batch->size = ((double)step->due + alpha) / batch->left;
        }
    }
    return dropped;
}

void lti_batch_plan_paused(lti_batch *batch, int64_t now_ns, int steps)
{
    begin(batch, now_ns, steps, true);
}

static int64_t cost_before(const lti_batch *batch, int age)
{
    return batch->costs_ns[(batch->cost_count + LTI_TICK_COSTS - 1 - age) % LTI_TICK_COSTS];
}

/* What the next tick will cost if ticks cost more than their step, or else 0. One slow tick is
 * only a hitch, which the ticks after it make up. */
static int64_t overload_cost_ns(const lti_batch *batch)
{
    int64_t total = 0, worst = 0;
    for (int i = 0; i < LTI_TICK_COSTS; i++) {
        total += batch->costs_ns[i];
        worst = lti_max_ns(worst, batch->costs_ns[i]);
    }
    int64_t usual = (total - worst) / (LTI_TICK_COSTS - 1);
    int64_t lately = lti_min_ns(cost_before(batch, 0), cost_before(batch, 1));
    double step_ns = batch->size * batch->step.step_ns;
    return (double)lti_max_ns(usual, lately) > step_ns ? lti_max_ns(lately, 1) : 0;
}

/* The cut is decided as a tick starts, so that the caller knows it for the last. */
static bool must_be_last(const lti_batch *batch)
{
    if (batch->spent_ns + 2 * cost_before(batch, 0) <= OVERLOAD_BUDGET_NS)
        return false;
    int64_t cost = overload_cost_ns(batch);
    return cost > 0 && batch->spent_ns + 2 * cost > OVERLOAD_BUDGET_NS;
}

static void count_game_time(lti_batch *batch)
{
    batch->part_steps += batch->size;
    if (batch->part_steps >= 1) {
        batch->part_steps -= 1;
        batch->whole_steps++;
    }
    batch->last_step_seconds = batch->size / batch->ups;
}

int64_t lti_batch_start_tick(lti_batch *batch)
{
    lti_timestep *step = &batch->step;
    batch->left--;
    count_game_time(batch);
    if (batch->stepping) {
        batch->tick_end_ns = batch->now_ns;
        return 0;
    }
    lti_timestep_spend(step, batch->size);

    int64_t dropped = 0;
    if (batch->left > 0 && must_be_last(batch)) {
        if (!batch->never_drop) {
            lti_timestep_spend(step, batch->left * batch->size);
            dropped = llround(batch->left * batch->size * step->step_ns);
        }
        batch->left = 0;
        batch->cut = true;
    }
    int64_t owed_ns = llround(((double)step->due + lti_timestep_alpha(step)) * step->step_ns);
    batch->tick_end_ns = lti_max_ns(batch->tick_end_ns, batch->now_ns - owed_ns);
    return dropped;
}

void lti_batch_end_tick(lti_batch *batch, int64_t cost_ns)
{
    batch->costs_ns[batch->cost_count++ % LTI_TICK_COSTS] = cost_ns;
    batch->spent_ns += cost_ns;
}

double lti_batch_alpha(const lti_batch *batch)
{
    return batch->mode == LT_LOOP_FIXED ? lti_timestep_alpha(&batch->step) : 1;
}

double lti_batch_drawn_seconds(const lti_batch *batch)
{
    return fmax(game_seconds(batch) - (1 - lti_batch_alpha(batch)) * batch->last_step_seconds, 0);
}
