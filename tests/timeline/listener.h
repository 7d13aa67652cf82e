/* Keeps what a timeline reports, and holds it to the rule: heard once, then confirmed or false. */
#ifndef LATIDO_TESTS_TIMELINE_LISTENER_H
#define LATIDO_TESTS_TIMELINE_LISTENER_H

#include "base/probes.h"

#include <latido/timeline.h>

enum {
    MOST_CUES = 8192
};

typedef struct listener {
    lt_timeline *timeline;
    int counts[3];             /* by fate */
    int64_t last_ticks[3];     /* that had run when each fate was last reported */
    uint8_t states[MOST_CUES]; /* by number: 0, then the last fate plus one */
    uint64_t confirmed_hash;   /* of the confirmed cues, in order */
    int irreversible_heard, irreversible_confirmed;
} listener;

static inline void listen_to(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    listener *ear = user;
    assert_in_range(number, 1, MOST_CUES - 1);
    assert_int_equal(ear->states[number], fate == LT_CUE_HEARD ? 0 : LT_CUE_HEARD + 1);
    ear->states[number] = (uint8_t)(fate + 1);
    ear->counts[fate]++;
    ear->last_ticks[fate] = lt_timeline_describe(ear->timeline).ticks;
    if (fate == LT_CUE_CONFIRMED)
        ear->confirmed_hash = lt_hash(ear->confirmed_hash, cue, offsetof(lt_cue, replayed));
    ear->irreversible_heard += cue->irreversible && fate == LT_CUE_HEARD;
    ear->irreversible_confirmed += cue->irreversible && fate == LT_CUE_CONFIRMED;
    if (cue->id == LT_CUE_QUIT && fate == LT_CUE_HEARD)
        lt_timeline_end(ear->timeline);
}

static inline lt_timeline *create_heard(lt_timeline_desc desc, listener *ear)
{
    *ear = (listener){ 0 };
    desc.cue = listen_to;
    desc.user = ear;
    ear->timeline = lt_timeline_create(&desc);
    if (!ear->timeline)
        fail_msg("%s", lt_error());
    return ear->timeline;
}

static inline void step_times(lt_timeline *timeline, int ticks, const lt_tick_input *input)
{
    for (int i = 0; i < ticks; i++) {
        if (!lt_timeline_step(timeline, input))
            fail_msg("%s", lt_error());
    }
}

#endif
