/* A game that marks no cue as irreversible, and saves from its cue hook, under rollback. */
#include "app/online/save_guard.h"
#include "base/probes.h"
#include "io/save.h"

#include <SDL3/SDL.h>

enum {
    RECORD = 3
};

static lti_save_guard guard;
static lt_saves *saves;
static int heard, denied, quits;
static const int32_t *held_ticks; /* the state */

/* Player 1 sets a record, of the tick's number, by holding a key for three ticks. */
static void update(void *state, lt_tick *tick)
{
    int32_t *held = state;
    *held = lt_held(tick, 1, LT_UP) ? *held + 1 : 0;
    if (*held == 3)
        lt_emit(tick, (lt_cue){ .id = RECORD, .value = (int32_t)lt_tick_number(tick) });
}

static void quit(void *owner)
{
    (void)owner;
    quits += !lti_save_guard_defers(&guard, quit);
}

static void hear(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    (void)user;
    lti_save_guard_enter(&guard, fate, cue, number);
    denied += fate == LT_CUE_FALSE;
    if (fate == LT_CUE_HEARD) {
        heard++;
        assert_true(lt_saves_write(saves, "record", 1, &cue->value, sizeof cue->value));
        assert_true(lt_saves_remove(saves, "checkpoint"));
        assert_true(lt_saves_write(saves, "state", 1, held_ticks, sizeof *held_ticks));
        quit(NULL);
    }
    lti_save_guard_leave(&guard);
}

static int32_t stored(const char *name)
{
    int32_t value = -1;
    lt_saves_read_into(saves, name, 1, &value, sizeof value);
    return value;
}

static void store(const char *name, int32_t value)
{
    assert_true(lt_saves_write(saves, name, 1, &value, sizeof value));
}

static bool is_set(void *flag)
{
    return flag != NULL;
}

static lt_timeline *begin(bool is_foreign)
{
    char *here = SDL_GetCurrentDirectory(), folder[1024];
    snprintf(folder, sizeof folder, "%sguarded", here);
    SDL_free(here);
    fresh_folder(folder);
    SDL_setenv_unsafe("XDG_DATA_HOME", folder, 1);
    saves = lti_saves_create(NULL, "Guarded", false);
    store("record", 0);
    store("checkpoint", 5);
    heard = denied = quits = 0;
    lt_timeline *timeline = lt_timeline_create(&(lt_timeline_desc){
        .sim = { .state_size = 4, .update = update }, .cue = hear, .late_players = 2 });
    held_ticks = lt_sim_state(lt_timeline_sim(timeline));
    guard = (lti_save_guard){ .owner = is_foreign ? &guard : NULL,
                              .saves = saves,
                              .timeline = timeline,
                              .state_size = 4,
                              .is_foreign = is_set };
    lti_save_guard_start(&guard);
    return timeline;
}

static void end(lt_timeline *timeline)
{
    lt_timeline_end(timeline);
    lti_save_guard_stop(&guard);
    lt_timeline_destroy(timeline);
    lti_saves_destroy(saves);
}

static void give(lt_timeline *timeline, int from, int to, uint8_t held)
{
    for (int tick = from; tick <= to; tick++)
        assert_true(lt_timeline_give(timeline, tick, 1,
                                     &(lt_player_input){ .actions[LT_UP].held = held }, NULL, 0));
    assert_true(lt_timeline_settle(timeline));
}

static void run_to(lt_timeline *timeline, int64_t ticks)
{
    while (lt_timeline_describe(timeline).ticks < ticks)
        assert_true(lt_timeline_step(timeline, NULL));
}

TEST(what_a_wrong_guess_saves_or_removes_is_never_done_and_its_cue_waits_from_then_on)
{
    lt_timeline *timeline = begin(false);
    give(timeline, 0, 0, 1);
    run_to(timeline, 12);
    assert_true(heard == 1 && stored("record") == 0);
    give(timeline, 1, 11, 0);
    assert_true(denied == 1 && stored("record") == 0 && stored("checkpoint") == 5 && quits == 0);

    give(timeline, 12, 12, 1);
    run_to(timeline, 20);
    assert_int_equal(heard, 1);
    give(timeline, 13, 19, 1);
    assert_true(heard == 2 && stored("record") == 14 && stored("checkpoint") == -1);
    assert_true(stored("state") == 3 && quits == 1);
    end(timeline);
}

TEST(what_a_right_guess_saves_is_written_when_it_is_confirmed_unless_a_newer_save_has_come)
{
    lt_timeline *timeline = begin(false);
    give(timeline, 0, 0, 1);
    run_to(timeline, 6);
    store("checkpoint", 6);
    assert_true(stored("record") == 0 && quits == 0);
    give(timeline, 1, 5, 1);
    assert_true(heard == 1 && stored("record") == 2 && stored("checkpoint") == 6 && quits == 1);
    end(timeline);
}

TEST(what_is_saved_straight_from_a_guessed_state_is_taken_from_a_confirmed_one)
{
    lt_timeline *timeline = begin(false);
    run_to(timeline, 8);
    give(timeline, 0, 0, 1);
    assert_true(heard == 1 && *held_ticks == 8);
    assert_true(lt_saves_write(saves, "frame", 1, held_ticks, sizeof *held_ticks));
    give(timeline, 1, 3, 1);
    lti_save_guard_update(&guard);
    assert_true(stored("state") == 3 && stored("frame") == -1);
    give(timeline, 4, 7, 0);
    lti_save_guard_update(&guard);
    assert_int_equal(stored("frame"), 0);
    end(timeline);
}

TEST(a_state_from_anothers_options_saves_nothing_but_bindings)
{
    lt_timeline *timeline = begin(true);
    give(timeline, 0, 5, 1);
    run_to(timeline, 6);
    store("checkpoint", 6);
    store("bindings", 7);
    assert_true(heard == 1 && stored("record") == 0 && stored("checkpoint") == 5);
    assert_int_equal(stored("bindings"), 7);
    end(timeline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            what_a_wrong_guess_saves_or_removes_is_never_done_and_its_cue_waits_from_then_on),
        cmocka_unit_test(
            what_a_right_guess_saves_is_written_when_it_is_confirmed_unless_a_newer_save_has_come),
        cmocka_unit_test(a_state_from_anothers_options_saves_nothing_but_bindings),
        cmocka_unit_test(what_is_saved_straight_from_a_guessed_state_is_taken_from_a_confirmed_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
