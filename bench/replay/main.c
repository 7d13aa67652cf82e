/* Records an hour of Pong, and times the real program replaying it with no window. */
#include "pong/game.h"

#include <latido/io.h>
#include <latido/loop.h>

#include <SDL3/SDL.h>

#define TARGET_TIMES_REAL_TIME 10000.0
#define TARGET_BYTES 200000

enum {
    SECONDS = 3600,
    UPS = 60,
    RUNS = 5
};

static bool record(const char *path, size_t *size, double *edges_a_second)
{
    const lt_start_option players = { "players", 2, NULL };
    lt_sim_desc desc = pong_game();
    desc.options = &players;
    desc.option_count = 1;
    desc.record_path = path;
    lt_sim *sim = lt_sim_create(&desc);
    bool played = sim && pong_play(sim, SECONDS * UPS);
    lt_sim_destroy(sim);
    lt_replay *replay = played ? lt_replay_open(path) : NULL;
    if (!replay)
        return false;
    const int64_t *presses = lt_replay_describe(replay)->presses;
    *edges_a_second = 2.0 * (double)(presses[0] + presses[1]) / SECONDS;
    lt_replay_close(replay);
    lt_free(lt_file_read(path, SIZE_MAX / 2, size));
    return true;
}

/* From starting the process to its exit. */
static bool time_replay(const char *program, const char *path, double *seconds)
{
    const char *const arguments[] = { program, "--headless", "--replay", path, NULL };
    int64_t start_ns = lt_now_ns();
    SDL_Process *process = SDL_CreateProcess(arguments, false);
    int status = -1;
    bool ok = process && SDL_WaitProcess(process, true, &status) && status == 0;
    *seconds = (double)(lt_now_ns() - start_ns) / 1e9;
    SDL_DestroyProcess(process);
    return ok || lt_fail("%s did not replay it: status %d %s", program, status, SDL_GetError());
}

static int SDLCALL compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && SDL_strcmp(argv[1], "--quick") != 0)) {
        fputs("usage: bench-replay [--quick]\n", stderr);
        return 2;
    }
    char *program = lt_asset_path("pong"), *path = lt_asset_path("bench-replay.ltr");
    size_t size = 0;
    double edges_a_second = 0, seconds[RUNS];
    bool ok = program && path && record(path, &size, &edges_a_second);
    for (int run = 0; ok && run < RUNS; run++)
        ok = time_replay(program, path, &seconds[run]);
    if (path)
        SDL_RemovePath(path);
    lt_free(program);
    lt_free(path);
    if (!ok) {
        lt_log(LT_LOG_ERROR, "%s", lt_error());
        return 1;
    }
    SDL_qsort(seconds, RUNS, sizeof *seconds, compare);
    double ratio = SECONDS / seconds[RUNS / 2];
    printf("an hour of Pong at %.1f key edges a second: %zu bytes; replayed in %.3f s (median of "
           "%d)\n",
           edges_a_second, size, seconds[RUNS / 2], RUNS);
    printf("replay: %.0f times real time (target %.0f), %.2f of the size limit\n", ratio,
           TARGET_TIMES_REAL_TIME, (double)size / TARGET_BYTES);
    return ratio >= TARGET_TIMES_REAL_TIME && size < TARGET_BYTES ? 0 : 1;
}
