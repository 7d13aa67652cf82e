#include "machine.h"

double uniform(uint64_t *seed)
{
    ++*seed;
    return (double)(lt_hash(0, seed, sizeof *seed) >> 11) / 0x1p53;
}

double gaussian(uint64_t *seed)
{
    double radius = sqrt(-2 * log(1 - uniform(seed)));
    return radius * cos(6.283185307179586 * uniform(seed));
}

static int64_t up_to(machine *m, int64_t most)
{
    return most > 0 ? (int64_t)(uniform(&m->seed) * (double)most) : 0;
}

static int64_t read_clock(void *user)
{
    return ((machine *)user)->now;
}

static int64_t round_up(int64_t value, int64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static void sleep_until(void *user, int64_t deadline)
{
    machine *m = user;
    assert_true(deadline > m->now);
    if (m->host_late_part > 0 && deadline - m->now > m->host_alert_for &&
        uniform(&m->seed) < m->host_late_part)
        deadline += up_to(m, m->host_delay);
    if (m->sleep_unit > 0)
        deadline = m->on_ticks ? round_up(deadline, m->sleep_unit)
                               : m->now + round_up(deadline - m->now, m->sleep_unit);
    deadline += m->oversleep + up_to(m, m->oversleep_spread) + m->next_oversleep;
    m->next_oversleep = 0;
    if (m->signal_after > 0 && deadline > m->now + m->signal_after)
        deadline = m->now + m->signal_after;
    m->slept += deadline - m->now;
    m->sleeps++;
    m->now = deadline;
}

static void spin_until(void *user, int64_t deadline)
{
    machine *m = user;
    assert_true(deadline > m->now);
    if (m->interrupt_every > 0 && deadline % m->interrupt_every < 25 * US)
        deadline += 25 * US - deadline % m->interrupt_every;
    m->spun += deadline - m->now;
    m->now = deadline;
}

static void start_on(machine *m, lt_loop_desc desc, lt_clock clock)
{
    desc.clock = clock;
    m->loop = lt_loop_create(&desc);
    assert_non_null(m->loop);
    assert_int_equal(frame(m), 0);
}

void start(machine *m, lt_loop_desc desc)
{
    start_on(m, desc, (lt_clock){ read_clock, sleep_until, spin_until, m });
}

void start_without_waits(machine *m, lt_loop_desc desc)
{
    start_on(m, desc, (lt_clock){ .now_ns = read_clock, .user = m });
}

void stop(machine *m)
{
    lt_loop_destroy(m->loop);
}

static void present(machine *m)
{
    if (m->mark_present)
        lt_loop_mark(m->loop, LT_PHASE_PRESENT);
    m->now += m->present_cost;
    if (m->screen_hz > 0) {
        double period = (double)SECOND / m->screen_hz;
        m->shown_at = llround((floor((double)(m->now + 1) / period) + 1) * period);
        m->now = m->shown_at + up_to(m, m->jitter);
    }
}

int frame(machine *m)
{
    lt_loop_begin_frame(m->loop);
    m->interval = m->now - m->began;
    m->began = m->now;
    int ticks = 0;
    for (; lt_loop_tick(m->loop); ticks++) {
        m->game_seconds += lt_loop_dt(m->loop);
        m->now += m->tick_cost;
    }
    m->ticks += ticks;
    double alpha = lt_loop_alpha(m->loop);
    assert_true(alpha >= 0 && alpha <= 1);
    if (lt_loop_should_draw(m->loop)) {
        m->draws++;
        m->now += m->draw_cost + up_to(m, m->draw_spread);
        present(m);
    }
    return ticks;
}

int frame_at(machine *m, int64_t when)
{
    m->now = when;
    return frame(m);
}

int64_t run_for(machine *m, double seconds)
{
    int64_t before = m->ticks, end = m->began + llround(seconds * (double)SECOND);
    while (m->began < end)
        frame(m);
    return m->ticks - before;
}

const lt_stats *stats(machine *m)
{
    return lt_loop_stats(m->loop);
}

double drawn_seconds(const machine *m)
{
    return lt_loop_history(m->loop, 0)->game_seconds;
}
