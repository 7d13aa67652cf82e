/* Times the real Swarm playing itself with no window, with 10,000 enemies and with 100,000. */
#include <latido/io.h>

#include <SDL3/SDL.h>

#define TARGET_GROWTH 20.0
#define UPS 60.0

/* The run's own figure for a field of its --stats line, or 0. */
static double stat_of(const char *output, const char *field)
{
    const char *at = output ? SDL_strstr(output, field) : NULL;
    return at ? SDL_atof(at + SDL_strlen(field)) : 0;
}

/* The mean cost of a tick. The runtime's statistics leave out starting up, which would flatter the
 * ratio between the two sizes. */
static bool time_tick(const char *program, const char *enemies, const char *ticks, double *tick_ms)
{
    const char *const arguments[] = { program,   "--headless", "--demo",  "--enemies", enemies,
                                      "--ticks", ticks,        "--stats", NULL };
    SDL_Process *process = SDL_CreateProcess(arguments, true);
    int status = -1;
    char *output = process ? SDL_ReadProcess(process, NULL, &status) : NULL;
    double ran = stat_of(output, "\"ticks\":"), seconds = stat_of(output, "\"seconds\":");
    SDL_free(output);
    SDL_DestroyProcess(process);
    if (status != 0 || ran != SDL_atof(ticks) || seconds <= 0)
        return lt_fail("%s did not run: status %d %s", program, status, SDL_GetError());
    *tick_ms = 1000 * seconds / ran;
    printf("%6s enemies: %.3f ms a tick over %s ticks, %.1f times real time\n", enemies, *tick_ms,
           ticks, 1000 / UPS / *tick_ms);
    fflush(stdout);
    return true;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && SDL_strcmp(argv[1], "--quick") != 0)) {
        fputs("usage: bench-swarm [--quick]\n", stderr);
        return 2;
    }
    /* The crowd bunches into streams as it goes, so a longer run is the harder one. */
    const char *ticks = argc == 2 ? "1200" : "3600";
    char *program = lt_asset_path("swarm");
    double small_ms = 0, large_ms = 0;
    bool ok = program && time_tick(program, "10000", ticks, &small_ms) &&
              time_tick(program, "100000", ticks, &large_ms);
    lt_free(program);
    if (!ok) {
        lt_log(LT_LOG_ERROR, "%s", lt_error());
        return 1;
    }
    double speed = 1000 / UPS / large_ms, growth = large_ms / small_ms;
    printf("swarm: 100,000 enemies at %.2f times real time (target 1), costing %.1f times 10,000 "
           "(target %.0f)\n",
           speed, growth, TARGET_GROWTH);
    return speed > 1 && growth <= TARGET_GROWTH ? 0 : 1;
}
