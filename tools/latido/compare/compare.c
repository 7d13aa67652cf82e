/* `latido compare`: every loop on every simulated machine, as a table. */
#include "lane.h"
#include "shared/tool.h"

#include <string.h>

static bool print_machine(machine_kind host)
{
    const machine_model *model = machine_model_of(host);
    printf("%s machine: %s\n", model->name, model->description);
    printf("  %-22s %10s %8s %10s %6s %8s  %s\n", "loop", "game speed", "fps", "judder ms", "idle",
           "jump px", "spring");
    for (int kind = 0; kind < LANE_KIND_COUNT; kind++) {
        lane_figures figures;
        toy game;
        if (!lane_measure((lane_kind)kind, host, &figures, &game))
            return false;
        printf("  %-22s %9.1f%% %8.1f %10.3f %5.0f%% %8.1f  %s\n", lane_name((lane_kind)kind),
               figures.speed * 100, figures.fps, figures.judder_ms, figures.idle * 100,
               game.highest_jump, game.exploded ? "exploded" : "stable");
    }
    putchar('\n');
    return true;
}

static int print_table(void)
{
    for (int host = 0; host < MACHINE_KIND_COUNT; host++)
        if (!print_machine((machine_kind)host))
            return tool_failure();
    printf(
        "Each row is %d simulated seconds of one game, made for 60 updates a second and\n"
        "integrated by explicit Euler. Judder is the RMS of game time advanced minus screen time\n"
        "advanced in a frame. The jump is the highest made; exactly, it would be %.0f px.\n",
        LANE_MEASURE_SECONDS, TOY_TRUE_JUMP);
    return TOOL_SUCCESS;
}

static int run(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--live") == 0) {
#ifdef TOOL_HAS_LIVE
        char name[] = "latido compare --live";
        argv[1] = name;
        return compare_live(argc - 1, argv + 1);
#else
        lt_fail("--live needs the runtime (SDL3), which this build lacks");
        return tool_failure();
#endif
    }
    return tool_parse(argc, argv, NULL, NULL) ? print_table() : TOOL_WRONG_USAGE;
}

const tool_command compare_command = {
    "[--live]", "The classic game loops beside Latido's, on simulated machines.",
    "  --live  show them running in a window, in place of the table.\n"
    "          The flags of any game, such as --fps, --ticks and --screenshot, may follow it.\n",
    run
};
