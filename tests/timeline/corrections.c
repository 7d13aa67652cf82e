/* Input that comes late. */
#include "sim/tick_input.h"
#include "timeline/listener.h"
#include "timeline/shared.h"

enum {
    HIT,
    SAVE,
    TICKS = 400
};

typedef struct world {
    uint64_t digest;
    int64_t presses, held_ticks, messages, typed;
    lt_vec2 moved;
} world;

/* Player 1 hits by pressing LT_CONFIRM or holding LT_UP for three ticks, and after five does
 * all that is irreversible. The rest of the cues depend on everything that has happened. */
static void update(void *state, lt_tick *tick)
{
    world *w = state;
    if (lt_pressed(tick, 1, LT_CONFIRM))
        lt_emit(tick, (lt_cue){ .id = HIT });
    w->held_ticks = lt_held(tick, 1, LT_UP) ? w->held_ticks + 1 : 0;
    if (w->held_ticks == 3)
        lt_emit(tick, (lt_cue){ .id = HIT, .value = 3 });
    if (w->held_ticks == 5) {
        lt_emit(tick, (lt_cue){ .id = SAVE, .irreversible = true });
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
    }
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        const float seen[] = { lt_axis(tick, player, LT_LEFT, LT_RIGHT), lt_pointer(tick, player).x,
                               lt_pointer_wheel(tick, player).y, (float)lt_seats(tick) };
        w->digest = lt_hash(w->digest, seen, sizeof seen);
        w->presses += lt_pressed(tick, player, LT_LEFT);
        w->moved = lt_add2(w->moved, lt_pointer_motion(tick, player));
        w->typed += (int64_t)strlen(lt_typed_by(tick, player));
    }
    size_t count = 0;
    for (const lt_message *m = lt_tick_messages(tick, &count); count > 0; count--, m++) {
        const int64_t seen[] = { m->id, m->player, lt_tick_number(tick) };
        w->digest = lt_hash(lt_hash(w->digest, seen, sizeof seen), m->data, m->size);
        w->messages++;
    }
    uint64_t roll = w->digest ^ lt_random_bits(lt_tick_random(tick));
    for (int i = 0; lt_option(tick, "noisy") != 0 && i < 3; i++, roll >>= 8) {
        if (roll % 4 == 0)
            lt_emit(tick, (lt_cue){ .id = 2 + (int32_t)(roll >> 2 & 1),
                                    .at = { (float)(roll & 255), 0 },
                                    .irreversible = (roll >> 3 & 7) == 0 });
    }
}

static lt_timeline_desc game(unsigned late_players)
{
    return (lt_timeline_desc){ .sim = { .state_size = sizeof(world), .update = update },
                               .late_players = late_players };
}

static const world *world_of(const lt_timeline *timeline)
{
    return lt_sim_state(lt_timeline_sim(timeline));
}

static lt_player_input tap(int action)
{
    lt_player_input input = { 0 };
    input.actions[action] = (lt_action_state){ 0, 0, 1, 1 };
    return input;
}

static lt_player_input hold(int action)
{
    lt_player_input input = { 0 };
    input.actions[action] = (lt_action_state){ 255, 1, 0, 0 };
    return input;
}

static void give(lt_timeline *timeline, int from, int to, lt_player_input input)
{
    for (int tick = from; tick <= to; tick++)
        assert_true(lt_timeline_give(timeline, tick, 1, &input, NULL, 0));
    assert_true(lt_timeline_settle(timeline));
}

static const lt_player_input rest;
static listener ear, other_ear;

TEST(a_cue_whose_tick_runs_five_more_times_is_heard_once)
{
    lt_timeline *timeline = create_heard(game(2), &ear);
    give(timeline, 6, 6, tap(LT_CONFIRM));
    step_times(timeline, 8, NULL);
    for (int tick = 0; tick < 5; tick++)
        give(timeline, tick, tick, tap(LT_LEFT));
    assert_int_equal(lt_timeline_describe(timeline).rollbacks, 5);
    assert_int_equal(lt_timeline_describe(timeline).deepest_rollback, 8);
    assert_true(ear.counts[LT_CUE_HEARD] == 1 && ear.counts[LT_CUE_CONFIRMED] == 0);
    give(timeline, 5, 7, rest);
    assert_true(ear.counts[LT_CUE_HEARD] == 1 && ear.counts[LT_CUE_CONFIRMED] == 1);
    assert_int_equal(lt_timeline_describe(timeline).rollbacks, 5);
    lt_timeline_destroy(timeline);
}

TEST(a_cue_of_corrected_input_is_heard_late_and_one_of_a_wrong_guess_is_false)
{
    lt_timeline *timeline = create_heard(game(2), &ear);
    give(timeline, 0, 0, hold(LT_UP));
    step_times(timeline, 4, NULL);
    assert_true(ear.counts[LT_CUE_HEARD] == 1 && ear.last_ticks[LT_CUE_HEARD] == 3);
    give(timeline, 1, 1, tap(LT_CONFIRM));
    assert_true(ear.counts[LT_CUE_HEARD] == 2 && ear.last_ticks[LT_CUE_HEARD] == 4);
    give(timeline, 2, 20, rest);
    step_times(timeline, 10, NULL);
    assert_true(ear.counts[LT_CUE_CONFIRMED] == 1 && ear.counts[LT_CUE_FALSE] == 1);
    assert_int_equal(ear.states[1], LT_CUE_FALSE + 1);
    assert_int_equal(ear.last_ticks[LT_CUE_FALSE], 9);
    lt_timeline_destroy(timeline);
}

TEST(a_hit_that_moves_two_ticks_either_way_is_heard_once_even_past_the_present)
{
    for (int ran = 3; ran <= 8; ran += 5) {
        lt_timeline *timeline = create_heard(game(2), &ear);
        assert_true(lti_timeline_expect(
            timeline, 2, 1, &(lt_player_input){ .actions[LT_CONFIRM] = { 0, 0, 1, 1 } }, NULL, 0));
        step_times(timeline, ran, NULL);
        assert_int_equal(ear.counts[LT_CUE_HEARD], 1);
        lt_player_input moved = tap(LT_CONFIRM);
        assert_true(lt_timeline_give(timeline, ran == 3 ? 4 : 0, 1, &moved, NULL, 0));
        give(timeline, 0, 30, rest);
        step_times(timeline, 20, NULL);
        assert_true(ear.counts[LT_CUE_HEARD] == 1 && ear.counts[LT_CUE_CONFIRMED] == 1);
        lt_timeline_destroy(timeline);
    }
}

TEST(a_guess_neither_saves_nor_quits_and_a_confirmed_quit_ends_on_its_own_tick)
{
    lt_timeline *timeline = create_heard(game(2), &ear);
    give(timeline, 0, 0, hold(LT_UP));
    step_times(timeline, 10, NULL);
    give(timeline, 1, 9, rest);
    assert_true(ear.irreversible_heard == 0 && !lt_timeline_describe(timeline).over);

    give(timeline, 10, 10, hold(LT_UP));
    step_times(timeline, 10, NULL);
    assert_int_equal(ear.irreversible_heard, 0);
    give(timeline, 11, 19, hold(LT_UP));
    lt_timeline_status status = lt_timeline_describe(timeline);
    assert_true(ear.irreversible_heard == 2 && status.over);
    assert_true(status.ticks == 15 && status.confirmed == 15);
    assert_false(lt_timeline_step(timeline, NULL));
    lt_timeline_destroy(timeline);
}

static int64_t held_when_heard, ticks_when_heard;

static void read_the_state(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    (void)cue, (void)number;
    const lt_timeline *timeline = *(lt_timeline **)user;
    if (fate == LT_CUE_HEARD && !ticks_when_heard) {
        held_when_heard = world_of(timeline)->held_ticks;
        ticks_when_heard = lt_sim_ticks(lt_timeline_sim(timeline));
    }
}

TEST(a_cue_that_waits_is_heard_with_the_state_of_its_own_tick_and_the_guesses_then_go_on)
{
    lt_timeline *timeline = NULL;
    lt_timeline_desc desc = game(2);
    desc.cue = read_the_state;
    desc.user = (void *)&timeline;
    timeline = lt_timeline_create(&desc);
    assert_true(lt_timeline_hold_back(timeline, HIT));
    give(timeline, 0, 0, hold(LT_UP));
    step_times(timeline, 10, NULL);
    uint64_t hash = lt_sim_hash(lt_timeline_sim(timeline));
    assert_int_equal(ticks_when_heard, 0);
    give(timeline, 1, 3, hold(LT_UP));
    assert_true(ticks_when_heard == 3 && held_when_heard == 3);
    assert_true(lt_sim_hash(lt_timeline_sim(timeline)) == hash);
    assert_int_equal(((const world *)lt_timeline_confirmed_state(timeline))->held_ticks, 4);
    give(timeline, 4, 9, rest);
    assert_int_equal(world_of(timeline)->held_ticks, 0);
    lt_timeline_destroy(timeline);
}

TEST(a_shared_sim_cannot_be_moved_past_its_timeline)
{
    static uint8_t snapshot[1 << 14];
    lt_timeline *timeline = create_heard(game(2), &ear);
    lt_sim *sim = lt_timeline_sim(timeline);
    assert_true(lt_sim_snapshot(sim, snapshot, sizeof snapshot));
    step_times(timeline, 5, NULL);
    assert_false(lt_sim_restore(sim, snapshot, sizeof snapshot) || lt_sim_seek(sim, 0) ||
                 lt_sim_step(sim, NULL) || lt_sim_restep(sim, NULL));
    assert_contains(lt_error(), "other players");
    assert_int_equal(lt_sim_ticks(sim), 5);
    lt_timeline_destroy(timeline);
}

TEST(a_guess_repeats_what_is_held_and_no_press_motion_text_or_message)
{
    lt_timeline *timeline = create_heard(game(2), &ear);
    lt_player_input input = { .actions[LT_LEFT] = { 255, 1, 1, 0 },
                              .actions[LT_UP] = { 255, 1, 1, 0 },
                              .motion = { 3, 4 },
                              .text = "hi" };
    assert_true(lt_timeline_give(timeline, 0, 1, &input, &(lt_message){ .id = 1 }, 1));
    step_times(timeline, 4, NULL);
    const world *w = world_of(timeline);
    assert_true(w->held_ticks == 4 && w->presses == 1 && w->typed == 2 && w->messages == 1);
    assert_true(w->moved.x == 3 && w->moved.y == 4);
    lt_timeline_destroy(timeline);
}

TEST(it_stalls_at_its_limit_and_refuses_what_it_cannot_do_with_the_reason)
{
    lt_timeline_desc desc = game(2);
    desc.max_guesses = 3;
    lt_timeline *timeline = create_heard(desc, &ear);
    step_times(timeline, 3, NULL);
    assert_true(lt_timeline_describe(timeline).stalled && !lt_timeline_step(timeline, NULL));
    assert_contains(lt_error(), "until the input of tick 0");
    give(timeline, 0, 0, tap(LT_LEFT));
    assert_true(world_of(timeline)->presses == 1 && !lt_timeline_describe(timeline).stalled);

    assert_false(lt_timeline_give(timeline, 1, 0, &rest, NULL, 0));
    assert_contains(lt_error(), "player 0 is not");
    assert_false(lt_timeline_give(timeline, 1 + LT_MAX_INPUT_AHEAD, 1, &rest, NULL, 0));
    const lt_message many[17] = { 0 };
    assert_false(lt_timeline_give(timeline, 1, 1, &rest, many, 17));
    assert_contains(lt_error(), "at most 16 messages");
    assert_false(lt_timeline_seek(timeline, 0));
    assert_contains(lt_error(), "other players");
    assert_false(lt_timeline_step(timeline, &(lt_tick_input){ .seconds = 1 }));
    assert_contains(lt_error(), "variable-step");
    lt_timeline_destroy(timeline);

    desc.sim.state_hooks.external = true;
    assert_null(lt_timeline_create(&desc));
    assert_contains(lt_error(), "no rollback");
}

TEST(ending_undoes_the_guesses_and_leaves_a_whole_recording_of_the_confirmed_ticks)
{
    lt_timeline_desc desc = game(2);
    desc.sim.record_path = "ended.ltr";
    lt_timeline *timeline = create_heard(desc, &ear);
    give(timeline, 0, 1, hold(LT_UP));
    step_times(timeline, 4, NULL);
    lt_timeline_end(timeline);
    assert_true(lt_timeline_describe(timeline).ticks == 2 && ear.counts[LT_CUE_FALSE] == 1);
    lt_replay *replay = lt_replay_open("ended.ltr");
    const lt_replay_info *info = lt_replay_describe(replay);
    assert_true(info->closed && info->ticks == 2);
    assert_int_equal(info->hash, lt_sim_hash(lt_timeline_sim(timeline)));
    lt_replay_close(replay);
    lt_timeline_destroy(timeline);
}

/* What each player does in each tick of a seeded run, and when the timeline learns of it. */
typedef struct act {
    lt_player_input input;
    lt_message message;
    size_t message_count;
    int arrives;
} act;

static act acts[TICKS][LT_MAX_PLAYERS];

static void invent(lt_random *random, int longest_delay)
{
    for (int tick = 0; tick < TICKS; tick++) {
        for (int player = 0; player < LT_MAX_PLAYERS; player++) {
            const lt_player_input *last = tick > 0 ? &acts[tick - 1][player].input : &rest;
            act *a = &acts[tick][player];
            *a = (act){ .input = { .mouse = last->mouse, .seated = last->seated } };
            lt_action_state *left = &a->input.actions[LT_LEFT];
            *left = (lt_action_state){ last->actions[LT_LEFT].value, last->actions[LT_LEFT].held, 0,
                                       0 };
            int kind = lt_random_int(random, 0, 40);
            if (kind < 3)
                *left = left->held ? (lt_action_state){ 0, 0, 0, 1 }
                                   : (lt_action_state){ 255, 1, 1, 0 };
            else if (kind == 3)
                a->input.mouse = a->input.motion = a->input.wheel = (lt_vec2){ (float)tick, 1 };
            else if (kind == 4)
                memcpy(a->input.text, "é", sizeof "é");
            else if (kind == 5)
                a->input.seated ^= 1;
            a->message = (lt_message){ tick, 0, "some bytes", (size_t)tick % 11, player };
            a->message_count = kind == 6 || kind == 7;
            a->arrives = tick + lt_random_int(random, -3, longest_delay);
        }
    }
}

static lt_tick_input own_input(lt_timeline *timeline, int tick, unsigned late_players)
{
    lt_tick_input input = { 0 };
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        const act *a = &acts[tick][player];
        if (late_players >> player & 1)
            continue;
        lti_input_set_player(&input, player, &a->input);
        assert_true(a->message_count == 0 || lt_sim_send(lt_timeline_sim(timeline), &a->message));
    }
    return input;
}

static void play_late(lt_timeline *timeline, unsigned late_players, lt_random *random)
{
    for (int now = -3; lt_timeline_describe(timeline).confirmed < TICKS; now++) {
        int first_player = lt_random_int(random, 0, 3);
        for (int i = 0; i < TICKS * LT_MAX_PLAYERS; i++) {
            int tick = now % 2 ? i / 4 : TICKS - 1 - i / 4, player = (first_player + i) % 4;
            const act *a = &acts[tick][player];
            bool repeated = a->arrives == now - 2 && tick % 5 == 0;
            if ((late_players >> player & 1) && (a->arrives == now || repeated))
                assert_true(lt_timeline_give(timeline, tick, player, &a->input, &a->message,
                                             a->message_count));
        }
        for (int steps = lt_random_int(random, 0, 3); steps > 0; steps--) {
            lt_timeline_status status = lt_timeline_describe(timeline);
            if (status.stalled || status.ticks == TICKS)
                break;
            lt_tick_input input = own_input(timeline, (int)status.ticks, late_players);
            assert_true(lt_timeline_step(timeline, &input));
        }
        assert_true(lt_timeline_settle(timeline));
        assert_int_equal(ear.irreversible_heard, ear.irreversible_confirmed);
    }
}

static void assert_same_files(const char *a, const char *b)
{
    size_t size = 0, other_size = 0;
    void *one = lt_file_read(a, 1 << 20, &size), *other = lt_file_read(b, 1 << 20, &other_size);
    assert_int_equal(size, other_size);
    assert_true(size > TICKS);
    assert_memory_equal(one, other, size);
    lt_free(one);
    lt_free(other);
}

TEST(whatever_the_delays_and_order_the_hash_recording_and_cues_are_those_of_a_run_with_none)
{
    static const lt_start_option noisy = { "noisy", 1, NULL };
    int64_t rollbacks = 0, false_cues = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        lt_random random = lt_random_seed(seed);
        invent(&random, lt_random_int(&random, 0, 40));
        lt_timeline_desc desc = game(0);
        desc.sim.seed = seed;
        desc.sim.options = &noisy;
        desc.sim.option_count = 1;
        desc.sim.record_path = "prompt.ltr";
        lt_timeline *prompt = create_heard(desc, &other_ear);
        for (int tick = 0; tick < TICKS; tick++) {
            lt_tick_input input = own_input(prompt, tick, 0);
            step_times(prompt, 1, &input);
        }

        desc.late_players = (unsigned)(seed % 15) + 1;
        desc.max_guesses = lt_random_int(&random, 1, 32);
        desc.sim.record_path = "late.ltr";
        desc.sim.check_sync = seed % 10 == 0;
        lt_timeline *late = create_heard(desc, &ear);
        play_late(late, desc.late_players, &random);
        assert_true(lti_timeline_save(late, "saved.ltr"));
        lt_timeline_end(late);

        assert_int_equal(lt_sim_hash(lt_timeline_sim(late)), lt_sim_hash(lt_timeline_sim(prompt)));
        assert_int_equal(ear.confirmed_hash, other_ear.confirmed_hash);
        assert_int_equal(ear.counts[LT_CUE_HEARD],
                         ear.counts[LT_CUE_CONFIRMED] + ear.counts[LT_CUE_FALSE]);
        rollbacks += lt_timeline_describe(late).rollbacks;
        false_cues += ear.counts[LT_CUE_FALSE];
        lt_timeline_destroy(late);
        lt_timeline_destroy(prompt);
        assert_same_files("late.ltr", "prompt.ltr");
        assert_same_files("saved.ltr", "prompt.ltr");
    }
    assert_true(rollbacks > 1000 && false_cues > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cue_whose_tick_runs_five_more_times_is_heard_once),
        cmocka_unit_test(a_cue_of_corrected_input_is_heard_late_and_one_of_a_wrong_guess_is_false),
        cmocka_unit_test(a_hit_that_moves_two_ticks_either_way_is_heard_once_even_past_the_present),
        cmocka_unit_test(a_guess_neither_saves_nor_quits_and_a_confirmed_quit_ends_on_its_own_tick),
        cmocka_unit_test(a_guess_repeats_what_is_held_and_no_press_motion_text_or_message),
        cmocka_unit_test(it_stalls_at_its_limit_and_refuses_what_it_cannot_do_with_the_reason),
        cmocka_unit_test(
            ending_undoes_the_guesses_and_leaves_a_whole_recording_of_the_confirmed_ticks),
        cmocka_unit_test(
            whatever_the_delays_and_order_the_hash_recording_and_cues_are_those_of_a_run_with_none),
        cmocka_unit_test(
            a_cue_that_waits_is_heard_with_the_state_of_its_own_tick_and_the_guesses_then_go_on),
        cmocka_unit_test(a_shared_sim_cannot_be_moved_past_its_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
