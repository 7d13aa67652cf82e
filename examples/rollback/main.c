/* Rollback under your own netcode, with no window. Player 1 runs for a bell and stops just short of
 * it, then rings a horn. Their input arrives four ticks late, so the bell is first heard on a
 * guess.
 *
 *     rollback */
#include <latido/timeline.h>

enum {
    BELL,
    HORN,
    BELL_AT = 10,
    DELAY = 4,
    TICKS = 30
};

static void update(void *state, lt_tick *tick)
{
    int32_t *place = state;
    if (lt_held(tick, 1, LT_RIGHT) && ++*place == BELL_AT)
        lt_emit(tick, (lt_cue){ .id = BELL });
    if (lt_pressed(tick, 1, LT_CONFIRM))
        lt_emit(tick, (lt_cue){ .id = HORN });
}

/* Stands for the other machine, and for the network. */
static lt_player_input remote_input(int64_t tick)
{
    lt_tick_input theirs = { 0 };
    theirs.actions[0][LT_RIGHT].held = tick < BELL_AT - 1;
    theirs.actions[0][LT_CONFIRM].presses = tick == 20;
    return lt_player_input_of(&theirs, 0);
}

static void hear(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    static const char *const fates[] = { "is heard", "is confirmed", "was false" };
    lt_timeline *const *timeline = user;
    printf("after %2lld ticks: cue %llu, the %s, %s\n",
           (long long)lt_timeline_describe(*timeline).ticks, (unsigned long long)number,
           cue->id == BELL ? "bell" : "horn", fates[fate]);
}

int main(void)
{
    lt_timeline *timeline = NULL;
    timeline = lt_timeline_create(&(lt_timeline_desc){
        .sim = { .state_size = sizeof(int32_t), .update = update },
        .cue = hear,
        .user = &timeline,
        .late_players = 1U << 1,
    });
    bool ok = timeline != NULL;
    for (int64_t frame = 0; ok && frame < TICKS + DELAY; frame++) {
        lt_player_input arrived = remote_input(frame - DELAY);
        ok = frame < DELAY || lt_timeline_give(timeline, frame - DELAY, 1, &arrived, NULL, 0);
        if (ok && frame < TICKS && !lt_timeline_describe(timeline).stalled)
            ok = lt_timeline_step(timeline, NULL); /* player 0 stands still */
        ok = ok && lt_timeline_settle(timeline);
    }
    if (ok) {
        lt_timeline_end(timeline);
        printf("player 1 stopped at %d, after %lld rollbacks\n",
               *(const int32_t *)lt_sim_state(lt_timeline_sim(timeline)),
               (long long)lt_timeline_describe(timeline).rollbacks);
    } else {
        fprintf(stderr, "%s\n", lt_error());
    }
    lt_timeline_destroy(timeline);
    return ok ? 0 : 1;
}
