/* The `latido` tool: its table of commands, and the help. */
#include "tool.h"

#include <errno.h>
#include <string.h>

typedef struct command {
    const char *name, *arguments, *summary, *details;
    int (*run)(int argc, char **argv); /* NULL where this build lacks the runtime */
} command;

#ifndef TOOL_HAS_MAP
#define map_command NULL
#endif

static const command commands[] = {
    { "report", "FILE [--process NAME] [--json] [--html OUT]",
      "Statistics of a frame-time capture.",
      "FILE is a game's --frame-log, a capture from PresentMon, OCAT, CapFrameX, FrameView,\n"
      "MangoHud or FRAPS, or a list of milliseconds, one a line.\n\n"
      "  --process NAME  a program's name or process id, or a swap chain's address; by default,\n"
      "                  the longest stream that is not the desktop compositor\n"
      "  --json          print the figures as JSON\n"
      "  --html OUT      also write a self-contained page with charts\n",
      report_command },
    { "simulate", "FILE [--mode fixed|locked|variable] [--ups N] [--speed X] [--refresh HZ]",
      "Latido's timestep, run on the frame times of a capture.",
      "Prints CSV, a row a frame: frame,ticks,alpha,game_ms,dropped_ms. The last two are running\n"
      "totals: the game time drawn, and the time lost.\n\n"
      "  --mode MODE     fixed by default\n"
      "  --ups N         ticks a second; 60 by default\n"
      "  --speed X       game seconds for each real second; 1 by default\n"
      "  --refresh HZ    vsync is on and the system reports HZ (0: unknown)\n"
      "  --process NAME  which stream to take, as in `latido report`\n",
      simulate_command },
    { "compare", "[--live]", "The classic game loops beside Latido's, on simulated machines.",
      "  --live  show them in a window, a lane for each loop, in place of the table.\n"
      "          The flags of any game, such as --fps, --ticks and --screenshot, may follow it.\n",
      compare_command },
    { "replay", "FILE", "What a replay holds.", "FILE comes from a game's --record.\n",
      replay_command },
    { "map", "FILE [--png OUT]", "What a Tiled map holds.",
      "  --png OUT  draw its visible tile layers, at full size on transparency\n", map_command },
};

enum {
    COMMAND_COUNT = sizeof commands / sizeof commands[0]
};

static int print_help(void)
{
    puts("Usage: latido COMMAND [ARGUMENTS]\n");
    for (int i = 0; i < COMMAND_COUNT; i++)
        printf("  %s %s\n      %s\n", commands[i].name, commands[i].arguments, commands[i].summary);
    puts("\n`latido COMMAND --help` says more, and `latido --version` gives the version.\n"
         "Exit status: 0 success, 1 failure, 2 wrong usage.");
    return TOOL_SUCCESS;
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int run_command(const command *chosen, int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) {
            printf("Usage: latido %s %s\n\n%s\n%s", chosen->name, chosen->arguments,
                   chosen->summary, chosen->details);
            return TOOL_SUCCESS;
        }
    }
    if (chosen->run)
        return chosen->run(argc, argv);
    lt_fail("%s needs the runtime and its libraries, which this build lacks", chosen->name);
    return tool_failure();
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        return tool_wrong_usage("", "give a command: report, simulate, compare, replay or map");
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0)
        return print_help();
    if (strcmp(argv[1], "--version") == 0) {
        printf("latido %s\n", lt_version());
        return TOOL_SUCCESS;
    }
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return run_command(&commands[i], argc - 1, argv + 1);
    return tool_wrong_usage("", "there is no command \"%s\"", argv[1]);
}

int tool_main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    lt_fail("cannot write to standard output: %s", strerror(errno));
    return tool_failure();
}
