/* A small game that runs under lt_run in child processes, as a host and a guest on the loopback
 * address. Each child reports through shared memory. Needs _DEFAULT_SOURCE. */
#ifndef LATIDO_TESTS_PLAY_DUEL_H
#define LATIDO_TESTS_PLAY_DUEL_H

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

static inline void start(void *state, lt_tick *tick)
{
    ((world *)state)->best = (int32_t)lt_option(tick, "best");
}

static inline void update(void *state, lt_tick *tick)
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

static inline void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    ((machine *)lt_frame_user(frame))->drawn_seats = lt_frame_local_seats(frame);
}

static inline bool set_up(lt_app *app, void *user)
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

static inline void save_record(lt_app *app, void *user, const lt_cue *cue)
{
    (void)user;
    lt_saves_write(lt_app_saves(app), "best", 1, &cue->value, sizeof cue->value);
}

static inline void frame(lt_app *app, void *user)
{
    machine *self = user;
    if (*lt_app_invite(app) && !*self->invite)
        SDL_strlcpy(self->invite, lt_app_invite(app), sizeof self->invite);
    self->ticks = lt_sim_ticks(lt_app_sim(app));
    if (self->script)
        self->script(app, self);
}

static inline void clean_up(lt_app *app, void *user)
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

static inline lt_game game_of(machine *self)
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

static inline void keep_log(void *user, lt_log_level level, const char *message)
{
    (void)level;
    SDL_strlcat(((machine *)user)->log, message, sizeof host->log);
}

static inline void launch(lt_game game, const char *format, const char *invite)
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

static inline int status_of(machine *self)
{
    int status = 0;
    assert_int_equal(waitpid(self->process, &status, 0), self->process);
    self->process = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static inline int reset(void **fixture)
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

static inline void share_machines(void)
{
    host = mmap(NULL, 2 * sizeof *host, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    guest = host + 1;
}

#endif
