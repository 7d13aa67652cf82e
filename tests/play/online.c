/* Two processes under lt_run, on the loopback address. Each child reports through shared memory. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "app/stage.h"
#include "io/save.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum {
    PATIENCE_SECONDS = 100,
    RECORD = 1
};

typedef struct world {
    int32_t best, presses[LT_MAX_PLAYERS], seats, seats_lost, focus_messages;
} world;

typedef struct machine {
    const char *name;
    void (*script)(lt_app *app, struct machine *self);
    int32_t best; /* in its save at the start, and then at the end */
    int32_t size; /* in its save at the end: setup keeps that option there */
    uint64_t level_hash;
    bool is_choosy; /* its setup fails on any best but its own */

    char invite[256], log[1024];
    int setups, step, transports_destroyed;
    double best_in_setup;
    unsigned local_seats, drawn_seats;
    int64_t ticks;
    uint64_t hash;
    world last;
    pid_t process;
} machine;

static machine *host, *guest;

static void start(void *state, lt_tick *tick)
{
    ((world *)state)->best = (int32_t)lt_option(tick, "best");
}

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    for (int player = 0; player < LT_MAX_PLAYERS; player++)
        w->presses[player] += lt_pressed(tick, player, LT_CONFIRM);
    w->seats = (int32_t)lt_seats(tick);
    w->seats_lost += lt_tick_message(tick, LT_MESSAGE_SEAT_LOST) != NULL;
    w->focus_messages += lt_tick_message(tick, LT_MESSAGE_FOCUS_LOST) && w->seats;
    if (lt_tick_number(tick) == 5 && w->seats)
        lt_emit(tick, (lt_cue){ .id = RECORD, .value = w->best + 1 });
    if (lt_pressed(tick, 1, LT_PAUSE))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    ((machine *)lt_frame_user(frame))->drawn_seats = lt_frame_local_seats(frame);
}

static bool set_up(lt_app *app, void *user)
{
    machine *self = user;
    self->setups++;
    int32_t best = 0, size = (int32_t)lt_app_option(app, "size");
    lt_saves_read_into(lt_app_saves(app), "best", 1, &best, sizeof best);
    lt_app_set_option(app, "best", best);
    lt_saves_write(lt_app_saves(app), "size", 1, &size, sizeof size);
    self->best_in_setup = lt_app_option(app, "best");
    if (self->is_choosy && self->best_in_setup != best)
        return lt_fail("no such level");
    return lt_app_set_level(app, NULL, self->level_hash);
}

static void save_record(lt_app *app, void *user, const lt_cue *cue)
{
    (void)user;
    lt_saves_write(lt_app_saves(app), "best", 1, &cue->value, sizeof cue->value);
}

static void frame(lt_app *app, void *user)
{
    machine *self = user;
    if (*lt_app_invite(app) && !*self->invite)
        SDL_strlcpy(self->invite, lt_app_invite(app), sizeof self->invite);
    self->ticks = lt_sim_ticks(lt_app_sim(app));
    if (self->script)
        self->script(app, self);
}

static void clean_up(lt_app *app, void *user)
{
    machine *self = user;
    lt_saves_read_into(lt_app_saves(app), "best", 1, &self->best, sizeof self->best);
    lt_saves_read_into(lt_app_saves(app), "size", 1, &self->size, sizeof self->size);
    self->local_seats = lt_app_local_seats(app);
    if (lt_app_sim(app)) {
        self->last = *(const world *)lt_sim_state(lt_app_sim(app));
        self->ticks = lt_sim_ticks(lt_app_sim(app));
        self->hash = lt_sim_hash(lt_app_sim(app));
    }
}

static const lt_flag flags[] = {
    { .name = "size", .type = LT_FLAG_INTEGER, .min = 1, .max = 9, .preset = 1 }
};

static lt_game game_of(machine *self)
{
    return (lt_game){ .title = "Duel",
                      .name = "duel",
                      .state_size = sizeof(world),
                      .start = start,
                      .update = update,
                      .draw = draw,
                      .flags = flags,
                      .flag_count = 1,
                      .user = self,
                      .setup = set_up,
                      .cue = save_record,
                      .frame = frame,
                      .cleanup = clean_up,
                      .size = { 200, 100 },
                      .fps = 60,
                      .pause_when_hidden = true };
}

static void keep_log(void *user, lt_log_level level, const char *message)
{
    (void)level;
    SDL_strlcat(((machine *)user)->log, message, sizeof host->log);
}

static void launch(lt_game game, const char *format, const char *invite)
{
    machine *self = game.user;
    fflush(stdout);
    pid_t process = fork();
    if (process != 0) {
        self->process = process;
        return;
    }
    char arguments[256], folder[1024], here[900];
    SDL_snprintf(arguments, sizeof arguments, "%s %s", format, invite);
    snprintf(folder, sizeof folder, "%s/%s", getcwd(here, sizeof here), self->name);
    fresh_folder(folder);
    setenv("XDG_DATA_HOME", folder, 1);
    lt_saves *saves = lti_saves_create(game.organisation, game.name, false);
    lt_saves_write(saves, "best", 1, &self->best, sizeof self->best);
    lti_saves_destroy(saves);
    lt_set_log(keep_log, self);
    alarm(PATIENCE_SECONDS);
    _exit(run(game, arguments));
}

static int status_of(machine *self)
{
    int status = 0;
    assert_int_equal(waitpid(self->process, &status, 0), self->process);
    self->process = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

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

static int reset(void **fixture)
{
    (void)fixture;
    for (machine *each = host; each <= guest; each++) {
        if (each->process > 0 && kill(each->process, SIGKILL) == 0)
            waitpid(each->process, NULL, 0);
    }
    *host = (machine){ .name = "host", .best = 100 };
    *guest = (machine){ .name = "guest", .best = 7 };
    return 0;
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
    host = mmap(NULL, 2 * sizeof *host, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    guest = host + 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(
            a_hosts_text_cannot_name_a_file_of_the_guests_unless_the_guest_names_it_too, reset),
        cmocka_unit_test_setup(
            a_guest_plays_from_the_hosts_start_whatever_its_window_does_and_saves_nothing_of_the_hosts,
            reset),
        cmocka_unit_test_setup(
            a_menu_hosts_joins_and_leaves_and_each_run_has_its_own_options_and_recording, reset),
        cmocka_unit_test_setup(a_guests_setup_saves_only_if_the_hosts_options_are_its_own, reset),
        cmocka_unit_test_setup(when_the_host_goes_the_guest_ends_cleanly_with_a_whole_recording,
                               reset),
        cmocka_unit_test_setup(a_guest_that_does_not_fit_is_refused_in_words_and_the_host_waits_on,
                               reset),
        cmocka_unit_test_setup(a_game_or_flags_that_cannot_go_online_say_why, reset),
        cmocka_unit_test_setup(a_games_own_transport_is_destroyed_once_however_the_call_goes,
                               reset),
        cmocka_unit_test_setup(a_shipping_build_has_the_flags_only_if_the_game_asks, reset),
        cmocka_unit_test_setup(
            a_guest_that_cannot_take_the_start_returns_to_its_menu_and_a_hidden_window_holds_up_no_start,
            reset),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    reset(NULL);
    return failed;
}
