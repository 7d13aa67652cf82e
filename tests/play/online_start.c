/* Which flags, games and calls may start a match. One process is enough for these. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "duel.h"

static void assert_ends(lt_game game, const char *arguments, int status, const char *words)
{
    launch(game, arguments, "");
    assert_int_equal(status_of(host), status);
    assert_contains(host->log, words);
    *host->log = '\0';
}

TEST(a_game_or_flags_that_cannot_go_online_say_why)
{
    lt_game game = game_of(host);
    assert_ends(game, "--host 127.0.0.1:0 --join x", 2, "only one of");
    assert_ends(game, "--peers 3", 2, "goes with --host");
    assert_ends(game, "--host 127.0.0.1:0 --speed 2", 2, "--speed cannot");
    assert_ends(game, "--input-delay 1.5", 2, "auto or a whole number");
    assert_ends(game, "--bad-link 150,20", 2, "150,20,5");
    assert_ends(game, "--bad-link 1,2,3,", 2, "150,20,5");
    assert_ends(game, "--bad-link 1,2,95", 2, "150,20,5");
    game.mode = LT_LOOP_VARIABLE;
    assert_ends(game, "--host 127.0.0.1:0", 1, "variable-step");
    game = game_of(host);
    game.state_hooks.external = true;
    assert_ends(game, "--host 127.0.0.1:0", 1, "snapshots");
}

static void quit_at_once(lt_app *app, machine *self)
{
    (void)self;
    lt_app_quit(app);
}

static bool hear_nothing(void *user, int64_t now_ns, lt_peer_event *event)
{
    (void)user, (void)now_ns, (void)event;
    return false;
}

static bool send_nothing(void *user, int peer, const void *data, size_t size, bool reliable)
{
    (void)user, (void)peer, (void)data, (void)size, (void)reliable;
    return true;
}

static void drop_nobody(void *user, int peer)
{
    (void)user, (void)peer;
}

static void count_destroyed(void *user)
{
    ((machine *)user)->transports_destroyed++;
}

static lt_online_desc with_own_transport(machine *self, int players)
{
    return (lt_online_desc){ .players = players,
                             .transport = { .user = self,
                                            .poll = hear_nothing,
                                            .send = send_nothing,
                                            .drop = drop_nobody,
                                            .destroy = count_destroyed } };
}

static bool host_in_setup(lt_app *app, void *user)
{
    lt_online_desc desc = with_own_transport(user, 1);
    return !lt_app_host(app, NULL, &desc);
}

static void call_three_times(lt_app *app, machine *self)
{
    lt_online_desc crowd = with_own_transport(self, 9), one = with_own_transport(self, 1);
    self->step = lt_app_host(app, NULL, &crowd);
    self->step += lt_app_host(app, NULL, &one);
    self->step += lt_app_join(app, NULL, &one);
    self->script = NULL;
    lt_app_quit(app);
}

TEST(a_games_own_transport_is_destroyed_once_however_the_call_goes)
{
    for (int variable = 0; variable < 2; variable++) {
        *host = (machine){ .name = "host", .script = call_three_times };
        lt_game game = game_of(host);
        game.setup = host_in_setup;
        game.mode = variable ? LT_LOOP_VARIABLE : LT_LOOP_FIXED;
        assert_ends(game, "--headless", 0, "");
        assert_int_equal(host->step, !variable);
        assert_int_equal(host->transports_destroyed, 4);
    }
}

TEST(a_shipping_build_has_the_flags_only_if_the_game_asks)
{
    lt_game game = game_of(host);
    host->script = quit_at_once;
    game.shipping = true;
    assert_ends(game, "--host 127.0.0.1:0", 0, "");
    assert_string_equal(host->invite, "");
    game.online = true;
    assert_ends(game, "--host 127.0.0.1:0", 0, "");
    assert_contains(host->invite, "127.0.0.1:");
}

int main(void)
{
    share_machines();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_game_or_flags_that_cannot_go_online_say_why, reset),
        cmocka_unit_test_setup(a_games_own_transport_is_destroyed_once_however_the_call_goes,
                               reset),
        cmocka_unit_test_setup(a_shipping_build_has_the_flags_only_if_the_game_asks, reset),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    reset(NULL);
    return failed;
}
