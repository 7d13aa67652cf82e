/* lt_run on its timeline: pauses, loops, old input under new rules, and the view's time. */
#include "app/stage.h"

static int64_t ticks(const lt_app *app)
{
    return lt_timeline_describe(lt_app_timeline(app)).ticks;
}

static int64_t noted;

static void finish_loading_under_f5(lt_app *app, int step)
{
    if (step == 0)
        lt_loop_set_paused(lt_app_loop(app), true);
    if (step == 1)
        tap(app, SDL_SCANCODE_F5);
    if (step == 2) {
        noted = ticks(app);
        lt_loop_set_paused(lt_app_loop(app), false);
    }
    if (step == 8) {
        assert_int_equal(ticks(app), noted);
        lt_timeline_pause(lt_app_timeline(app), LT_PAUSE_GAME, true);
        tap(app, SDL_SCANCODE_F7);
        tap(app, SDL_SCANCODE_F5);
    }
    if (step == 14) {
        assert_int_equal(ticks(app), noted + 1);
        lt_timeline_pause(lt_app_timeline(app), LT_PAUSE_GAME, false);
    }
    if (step > 14 && !lt_loop_paused(lt_app_loop(app)) && ticks(app) > noted + 5)
        lt_app_quit(app);
    assert_true(step < 1000);
}

TEST(the_games_pause_and_the_debug_pause_do_not_cancel_each_other)
{
    stage on = { .script = finish_loading_under_f5 };
    assert_int_equal(run(staged_game(&on), ""), 0);
    assert_true(on.step > 14);
}

static void tap_between_frames(lt_app *app, int step)
{
    if (step == 0)
        tap(app, SDL_SCANCODE_SPACE);
    if (!SDL_HasEvents(SDL_EVENT_KEY_DOWN, SDL_EVENT_KEY_UP) && noted++ > 2)
        lt_app_quit(app);
}

TEST(a_headless_run_is_no_pause_and_drops_no_input)
{
    stage on = { .script = tap_between_frames };
    noted = 0;
    assert_int_equal(run(staged_game(&on), "--headless"), 0);
    assert_int_equal(on.last.presses[0], 1);
}

static void press_now_and_then(lt_app *app, int step)
{
    if (step < 3)
        tap(app, SDL_SCANCODE_SPACE);
    if (step == 20)
        lt_app_quit(app);
}

static void count_double(void *state, lt_tick *tick)
{
    watch(state, tick);
    ((seen *)state)->presses[0] += lt_pressed(tick, 0, LT_CONFIRM);
}

TEST(replay_input_renews_a_recording_that_changed_rules_have_broken)
{
    stage first = { .script = press_now_and_then }, on = { 0 };
    assert_int_equal(run(staged_game(&first), "--record old.ltr"), 0);
    lt_game changed = staged_game(&on);
    changed.update = count_double;
    assert_int_equal(run(changed, "--headless --replay old.ltr"), 1);
    assert_int_equal(run(changed, "--headless --replay-input old.ltr --record new.ltr"), 0);
    assert_true(on.last.presses[0] == 6 && on.last.ticks == first.last.ticks);
    assert_int_equal(on.cues, on.replayed_cues);
    assert_int_equal(run(changed, "--headless --replay new.ltr"), 0);
    assert_int_equal(run(changed, "--headless --replay-input old.ltr --record ./old.ltr"), 2);
    assert_int_equal(run(changed, "--headless --replay-input old.ltr --replay new.ltr"), 2);
}

static void take_over_and_press(lt_app *app, int step)
{
    if (step == 0)
        tap(app, SDL_SCANCODE_F1);
    if (step == 1)
        tap(app, SDL_SCANCODE_SPACE);
    if (step == 3)
        lt_app_quit(app);
}

TEST(a_replay_hands_over_at_a_chosen_tick_or_on_a_key)
{
    stage on = { 0 };
    assert_int_equal(run(staged_game(&on), "--headless --ticks 100000 --record long.ltr"), 0);
    on = (stage){ 0 };
    assert_int_equal(
        run(staged_game(&on), "--headless --replay long.ltr --take-over 99990 --ticks 100020"), 0);
    assert_true(on.last.ticks == 100020 && on.cues == 30 && on.replayed_cues == 0);

    on = (stage){ .script = take_over_and_press };
    assert_int_equal(run(staged_game(&on), "--replay long.ltr"), 0);
    assert_int_equal(on.last.presses[0], 1);

    const log_probe *log = watch_log();
    assert_int_equal(run(staged_game(&on), "--headless --replay long.ltr --take-over 100001"), 1);
    assert_contains(log->last, "has 100000 ticks");
    assert_int_equal(run(staged_game(&on), "--headless --take-over 5"), 2);
    lt_set_log(NULL, NULL);
}

static stage looping;

static void loop_a_press(lt_app *app, int step)
{

    lt_timeline_status status = lt_timeline_describe(lt_app_timeline(app));
    const SDL_Scancode keys[] = { SDL_SCANCODE_F9, SDL_SCANCODE_SPACE, SDL_SCANCODE_F10 };
    if (step < 3) {
        tap(app, keys[step]);
    } else if (status.loop_end >= 0) {
        assert_in_range(status.ticks, status.loop_start, status.loop_end);
        assert_true(((const seen *)lt_sim_state(lt_app_sim(app)))->presses[0] <= 1);
        noted = status.loop_end;
        if (looping.replayed_cues > 3 * (status.loop_end - status.loop_start))
            tap(app, SDL_SCANCODE_F1);
    } else if (status.ticks > noted + 10) {
        lt_app_quit(app);
    }
}

TEST(two_keys_loop_a_moment_and_a_third_ends_it)
{
    looping = (stage){ .script = loop_a_press };
    assert_int_equal(run(staged_game(&looping), "--record looped.ltr"), 0);
    assert_true(looping.replayed_cues > 3);
    stage on = { 0 };
    assert_int_equal(run(staged_game(&on), "--headless --replay looped.ltr"), 0);
    assert_int_equal(on.hash, looping.hash);
}

static void draw_followed(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    float x = (float)((const seen *)now)->ticks * 2;
    lt_frame_set_camera(frame, &(lt_camera){ .at = { x + 300, 50 } });
    lt_draw_rect(frame, (lt_rect){ x, 10, 4, 4 }, LT_RGB(255, 0, 0));
}

/* How red the window is, along the row where the square runs. */
static int redness(const lt_app *app, float x)
{
    SDL_Surface *picture = SDL_GetWindowSurface(lt_app_window(app));
    float scale = (float)picture->w / 700;
    Uint8 red = 0;
    assert_true(
        SDL_ReadSurfacePixel(picture, (int)(x * scale), (int)(12 * scale), &red, NULL, NULL, NULL));
    return red;
}

static void pause_in_a_loop(lt_app *app, int step)
{
    lt_timeline *timeline = lt_app_timeline(app);
    if (step == 0) {
        assert_true(lt_timeline_mark_start(timeline));
        for (int i = 0; i < 120; i++)
            assert_true(lt_timeline_step(timeline, NULL));
        assert_true(lt_timeline_mark_end(timeline));
        lt_timeline_pause(timeline, LT_PAUSE_DEBUG, true);
    } else if (step == 1) {
        assert_true(lt_timeline_seek(timeline, lt_timeline_describe(timeline).loop_start));
    } else { /* the square is at 50, and moves 20 from ghost to ghost */
        assert_int_equal(redness(app, 52), 255);
        assert_in_range(redness(app, 72), 120, 200);
        assert_in_range(redness(app, 252), 60, redness(app, 72) - 10);
        assert_int_equal(redness(app, 62) + redness(app, 312), 0);
        lt_app_quit(app);
    }
}

TEST(a_paused_loop_shows_its_later_ticks_as_ghosts_through_the_presents_camera)
{
    stage on = { .script = pause_in_a_loop };
    lt_game game = staged_game(&on);
    game.draw = draw_followed;
    game.background = LT_BLACK;
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    assert_int_equal(run(game, ""), 0);
    assert_int_equal(on.step, 3);
}

static double seconds_drawn, dt_drawn;

static void hold_the_view(void *state, lt_tick *tick)
{
    watch(state, tick);
    if (lt_tick_number(tick) >= 50)
        lt_set_view_speed(tick, 0);
}

static void note_time(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    seconds_drawn = lt_frame_seconds(frame);
    dt_drawn += lt_frame_dt(frame);
}

TEST(the_view_stands_still_while_the_rules_hold_its_time)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.update = hold_the_view;
    game.draw = note_time;
    assert_int_equal(run(game, "--ticks 100"), 0);
    assert_near(seconds_drawn, 0.1, 1e-9);
    assert_near(dt_drawn, 0.1, 1e-5);
}

static const int levels[] = { 1, 2 };

static void read_level(void *state, lt_tick *tick)
{
    ((seen *)state)->pad_players = lt_tick_level(tick) ? *(const int *)lt_tick_level(tick) : 0;
}

static void change_level(lt_app *app, int step)
{
    if (step < 2)
        assert_true(lt_app_set_level(app, &levels[step], (uint64_t)levels[step]));
    if (step == 1)
        noted = ticks(app);
    if (step == 2) {
        assert_int_equal(lt_timeline_describe(lt_app_timeline(app)).earliest, noted);
        lt_app_quit(app);
    }
}

TEST(level_data_is_replaced_between_ticks_and_the_history_before_it_is_dropped)
{
    stage on = { .script = change_level };
    lt_game game = staged_game(&on);
    game.update = read_level;
    assert_int_equal(run(game, ""), 0);
    assert_int_equal(on.last.pad_players, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_pause_and_the_debug_pause_do_not_cancel_each_other),
        cmocka_unit_test(replay_input_renews_a_recording_that_changed_rules_have_broken),
        cmocka_unit_test(a_replay_hands_over_at_a_chosen_tick_or_on_a_key),
        cmocka_unit_test(two_keys_loop_a_moment_and_a_third_ends_it),
        cmocka_unit_test(a_paused_loop_shows_its_later_ticks_as_ghosts_through_the_presents_camera),
        cmocka_unit_test(the_view_stands_still_while_the_rules_hold_its_time),
        cmocka_unit_test(level_data_is_replaced_between_ticks_and_the_history_before_it_is_dropped),
        cmocka_unit_test(a_headless_run_is_no_pause_and_drops_no_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
