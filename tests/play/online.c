/* Matches between two processes under lt_run. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "duel.h"

#define await(condition)                              \
    for (int waited = 0; !(condition); waited++) {    \
        assert_true(waited < PATIENCE_SECONDS * 100); \
        SDL_Delay(10);                                \
    }

static const char *hosts_invite(void)
{
    await(strchr(host->invite, '/'));
    SDL_Delay(10);
    return host->invite;
}

static bool is_playing(const lt_app *app)
{
    return lt_app_match(app) && lt_match_describe(lt_app_match(app)).phase == LT_MATCH_PLAYING;
}

/* Tries everything that would stop time, or tell only this machine's rules something. */
static void make_mischief(lt_app *app, machine *self)
{
    const SDL_Scancode keys[] = { SDL_SCANCODE_SPACE, SDL_SCANCODE_F5,   SDL_SCANCODE_F4,
                                  SDL_SCANCODE_F8,    SDL_SCANCODE_F3,   SDL_SCANCODE_F9,
                                  SDL_SCANCODE_F10,   SDL_SCANCODE_SPACE };
    if (!is_playing(app))
        return;
    int step = self->step++;
    if (step < (int)SDL_arraysize(keys))
        tap(app, keys[step]);
    if (step == 10)
        send(app, (SDL_Event){ .type = SDL_EVENT_WINDOW_FOCUS_LOST });
    if (step == 12) {
        lt_loop_set_paused(lt_app_loop(app), true);
        SDL_HideWindow(lt_app_window(app));
    }
    if (step == 20)
        tap(app, SDL_SCANCODE_P);
}

TEST(a_guest_plays_from_the_hosts_start_whatever_its_window_does_and_saves_nothing_of_the_hosts)
{
    guest->script = make_mischief;
    launch(game_of(host), "--host 127.0.0.1:0 --headless --size 4 --seed 5", "");
    launch(game_of(guest), "--bad-link 60,5,5 --join", hosts_invite());
    assert_true(status_of(guest) == 0 && status_of(host) == 0);
    assert_true(guest->hash == host->hash && guest->ticks == host->ticks);
    assert_true(guest->setups == 1 && guest->best_in_setup == 100);
    assert_true(host->best == 101 && guest->best == 7);
    assert_true(host->last.presses[0] == 0 && host->last.presses[1] == 2 &&
                host->last.focus_messages == 0);
    assert_true(host->local_seats == 1 && guest->local_seats == 2 && guest->drawn_seats == 2);
}

static void host_from_the_menu(lt_app *app, machine *self)
{
    const world *w = lt_sim_state(lt_app_sim(app));
    if (self->step == 0 && self->ticks >= 3 &&
        lt_app_host(app, "127.0.0.1:0", &(lt_online_desc){ .players = 2 }))
        self->step += !lt_app_host(app, "127.0.0.1:0", NULL);
    if (self->step == 1 && w->seats_lost == 1 && w->seats == 3) {
        lt_app_leave(app);
        self->step++;
    }
    if (self->step == 2 && !lt_app_match(app) && self->ticks >= 3)
        lt_app_quit(app);
}

static void join_from_the_menu(lt_app *app, machine *self)
{
    if (self->step == 0 && !lt_app_join(app, "no invite", NULL) &&
        lt_app_join(app, host->invite, NULL))
        self->step++;
    if (self->step == 1 && is_playing(app) && self->ticks > 20 && self->best_in_setup == 100 &&
        lt_app_local_seats(app) == 4) {
        lt_app_leave(app);
        self->step++;
    }
    if (self->step == 2 && !lt_app_match(app) && self->ticks >= 3)
        lt_app_quit(app);
}

static int64_t recorded_ticks(const char *path)
{
    lt_replay *replay = lt_replay_open(path);
    assert_true(replay && lt_replay_describe(replay)->closed);
    int64_t ticks = lt_replay_describe(replay)->ticks;
    lt_replay_close(replay);
    return ticks;
}

TEST(a_menu_hosts_joins_and_leaves_and_each_run_has_its_own_options_and_recording)
{
    host->script = host_from_the_menu;
    guest->script = join_from_the_menu;
    launch(game_of(host), "--record menu.ltr", "");
    hosts_invite();
    launch(game_of(guest), "--headless", "");
    assert_true(status_of(guest) == 0 && status_of(host) == 0);
    assert_true(host->setups == 3 && guest->setups == 3);
    assert_int_equal(host->last.best, 101); /* as the match saved it */
    assert_contains(host->log, "menu-3.ltr");
    assert_true(guest->last.best == 7 && guest->last.seats == 0 && guest->local_seats == 15);
    assert_true(recorded_ticks("menu.ltr") >= 3 && recorded_ticks("menu-2.ltr") > 20);
    assert_int_equal(recorded_ticks("menu-3.ltr"), host->ticks);
}

static void join_in_vain(lt_app *app, machine *self)
{
    if (self->step == 0)
        self->step += lt_app_join(app, host->invite, NULL);
    else if (!lt_app_match(app))
        lt_app_quit(app);
}

static void hide_while_loading(lt_app *app, machine *self)
{
    lt_loop_set_paused(lt_app_loop(app), self->step < 5);
    if (self->step++ == 0)
        SDL_HideWindow(lt_app_window(app));
}

TEST(a_guest_that_cannot_take_the_start_returns_to_its_menu_and_a_hidden_window_holds_up_no_start)
{
    host->script = hide_while_loading;
    launch(game_of(host), "--host 127.0.0.1:0 --ticks 10 --size 9", "");
    const char *invite = hosts_invite();
    *guest = (machine){ .name = "guest", .best = 7, .script = join_in_vain, .is_choosy = true };
    launch(game_of(guest), "--headless", "");
    assert_true(status_of(guest) == 0 && guest->setups == 3 && guest->last.best == 7);
    assert_contains(guest->log, "no such level");

    *guest = (machine){ .name = "guest", .script = join_in_vain };
    lt_game other = game_of(guest);
    other.flags = &(lt_flag){ .name = "size", .type = LT_FLAG_INTEGER, .min = 1, .max = 3 };
    launch(other, "--headless", "");
    assert_true(status_of(guest) == 0 && guest->setups == 1);
    assert_contains(guest->log, "--size");

    *guest = (machine){ .name = "guest", .best = 100 };
    launch(game_of(guest), "--headless --ticks 10 --join", invite);
    assert_true(status_of(guest) == 0 && status_of(host) == 0 && host->hash == guest->hash);
    assert_int_equal(guest->best, 101); /* the host's --size took the place of nothing */
}

TEST(a_guests_setup_saves_only_if_the_hosts_options_are_its_own)
{
    for (int same = 0; same < 2; same++) {
        *host = (machine){ .name = "host" };
        *guest = (machine){ .name = "guest" };
        launch(game_of(host), "--host 127.0.0.1:0 --headless --ticks 10 --size", same ? "1" : "4");
        launch(game_of(guest), "--headless --ticks 10 --join", hosts_invite());
        assert_true(status_of(guest) == 0 && status_of(host) == 0);
        assert_int_equal(host->size, same ? 1 : 4);
        assert_int_equal(guest->size, same);
    }
}

TEST(when_the_host_goes_the_guest_ends_cleanly_with_a_whole_recording)
{
    launch(game_of(host), "--host 127.0.0.1:0 --headless", "");
    launch(game_of(guest), "--headless --record left.ltr --join", hosts_invite());
    await(guest->ticks > 20);
    kill(host->process, SIGTERM);
    assert_true(status_of(host) == 0 && status_of(guest) == 0);
    assert_contains(guest->log, "host");
    assert_true(recorded_ticks("left.ltr") == host->ticks && guest->hash == host->hash);
}

static void assert_refused(lt_game game, const char *invite, const char *words)
{
    launch(game, "--headless --join", invite);
    assert_int_equal(status_of(guest), 1);
    assert_contains(guest->log, words);
    *guest = (machine){ .name = "guest" };
}

TEST(a_guest_that_does_not_fit_is_refused_in_words_and_the_host_waits_on)
{
    launch(game_of(host), "--host 127.0.0.1:0 --headless --ticks 10 --size 9", "");
    const char *invite = hosts_invite();
    lt_game other = game_of(guest);
    other.version = "2";
    assert_refused(other, invite, "version");
    other = game_of(guest);
    other.state_size += 4;
    assert_refused(other, invite, "state");
    guest->level_hash = 1;
    assert_refused(game_of(guest), invite, "level");
    other = game_of(guest);
    other.flags = &(lt_flag){ .name = "size", .type = LT_FLAG_INTEGER, .min = 1, .max = 3 };
    assert_refused(other, invite, "--size");
    char wrong[256];
    size_t last = SDL_strlcpy(wrong, invite, sizeof wrong) - 1;
    wrong[last] = wrong[last] == 'A' ? 'B' : 'A';
    assert_refused(game_of(guest), wrong, "code");

    launch(game_of(guest), "--headless --ticks 10 --join", invite);
    assert_true(status_of(guest) == 0 && status_of(host) == 0 && host->hash == guest->hash);
}

TEST(a_hosts_text_cannot_name_a_file_of_the_guests_unless_the_guest_names_it_too)
{
    const lt_flag level = { .name = "level", .type = LT_FLAG_TEXT };
    lt_game hosts = game_of(host), guests = game_of(guest);
    hosts.flags = guests.flags = &level;
    put_file("diary.txt", "private", 7);
    launch(hosts, "--host 127.0.0.1:0 --headless --ticks 10 --level diary.txt", "");
    assert_refused(guests, hosts_invite(), "not among the game's assets");
    launch(guests, "--headless --ticks 10 --level diary.txt --join", hosts_invite());
    assert_true(status_of(guest) == 0 && status_of(host) == 0);
}

int main(void)
{
    share_machines();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(
            a_guest_plays_from_the_hosts_start_whatever_its_window_does_and_saves_nothing_of_the_hosts,
            reset),
        cmocka_unit_test_setup(
            a_menu_hosts_joins_and_leaves_and_each_run_has_its_own_options_and_recording, reset),
        cmocka_unit_test_setup(
            a_guest_that_cannot_take_the_start_returns_to_its_menu_and_a_hidden_window_holds_up_no_start,
            reset),
        cmocka_unit_test_setup(a_guests_setup_saves_only_if_the_hosts_options_are_its_own, reset),
        cmocka_unit_test_setup(when_the_host_goes_the_guest_ends_cleanly_with_a_whole_recording,
                               reset),
        cmocka_unit_test_setup(a_guest_that_does_not_fit_is_refused_in_words_and_the_host_waits_on,
                               reset),
        cmocka_unit_test_setup(
            a_hosts_text_cannot_name_a_file_of_the_guests_unless_the_guest_names_it_too, reset),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    reset(NULL);
    return failed;
}
