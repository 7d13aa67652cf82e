/* What the tests of a match share. */
#ifndef LATIDO_TESTS_MATCH_CHECKS_H
#define LATIDO_TESTS_MATCH_CHECKS_H

#include "rig.h"
#include "support/test.h"

static inline link_quality link_of(double round_trip_ms, double loss)
{
    return (link_quality){ .round_trip_ms = round_trip_ms,
                           .jitter_ms = round_trip_ms / 10,
                           .loss = loss };
}

/* A host and guests that it waits for, which have not begun to run. */
static inline rig *rig_of(int machines, link_quality quality)
{
    rig *r = rig_create(7);
    r->machines[0].desc.machines = machines;
    for (int guest = 0; guest < machines - 1; guest++) /* so that they take their seats in order */
        rig_add(r, LT_MATCH_JOIN, quality)->frame_ns += 300 * MS * guest;
    return r;
}

static inline void fix_delays(rig *r, int delay)
{
    for (machine *m = r->machines; m < r->machines + r->count; m++) {
        m->desc.fixed_delay = true;
        m->desc.input_delay = delay;
    }
}

/* Ends the match, and checks that all who were still in it end on the host's state. */
static inline void finish_as_one(rig *r)
{
    bool in[LT_MAX_PEERS] = { false };
    for (int i = 0; i < r->count; i++)
        in[i] = r->machines[i].frame_ns != INT64_MAX && !status_of(&r->machines[i]).end;
    assert_true(in[0] && rig_finish(r));
    for (int i = 1; i < r->count; i++) {
        if (in[i]) {
            assert_int_equal(status_of(&r->machines[i]).end, LT_MATCH_HOST_LEFT);
            assert_int_equal(hash_of(&r->machines[i]), hash_of(r->machines));
        }
    }
}

static inline void assert_ended(const machine *m, lt_match_end end, const char *words)
{
    assert_contains(status_of(m).reason, words);
    assert_int_equal(status_of(m).end, end);
    assert_int_equal(status_of(m).phase, LT_MATCH_ENDED);
}

static char logged[1024];

static inline void keep_log(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level;
    snprintf(logged, sizeof logged, "%s", message);
}

#endif
