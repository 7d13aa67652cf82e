/* The `latido` tool: finds the command, and gives the help. */
#include "shared/tool.h"

#include <errno.h>
#include <string.h>

/* CMake lists the folders, in command_list.inc. */
#define BUILT(name) extern const tool_command name##_command;
#define LACKING(name, what)
#include "command_list.inc"
#undef BUILT
#undef LACKING

typedef struct entry {
    const char *name;
    const tool_command *command;
    const char *needs; /* where there is no command, what this build lacks */
} entry;

static const entry entries[] = {
#define BUILT(name) { #name, &name##_command, NULL },
#define LACKING(name, what) { #name, NULL, what },
#include "command_list.inc"
};

enum {
    COMMAND_COUNT = sizeof entries / sizeof entries[0]
};

static int print_help(void)
{
    puts("Usage: latido COMMAND [ARGUMENTS]\n");
    for (int i = 0; i < COMMAND_COUNT; i++) {
        const entry *e = &entries[i];
        if (e->command)
            printf("  %s %s\n      %s\n", e->name, e->command->arguments, e->command->summary);
        else
            printf("  %s\n      Needs %s, which this build lacks.\n", e->name, e->needs);
    }
    puts("\n`latido COMMAND --help` says more, and `latido --version` gives the version.\n"
         "Exit status: 0 success, 1 failure, 2 wrong usage.");
    return TOOL_SUCCESS;
}

static bool is_help(const char *argument)
{
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int run_command(const entry *chosen, int argc, char **argv)
{
    const tool_command *command = chosen->command;
    if (!command) {
        lt_fail("%s needs %s, which this build lacks", chosen->name, chosen->needs);
        return tool_failure();
    }
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) {
            printf("Usage: latido %s %s\n\n%s\n%s", chosen->name, command->arguments,
                   command->summary, command->details);
            return TOOL_SUCCESS;
        }
    }
    return command->run(argc, argv);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2)
        return tool_wrong_usage("", "give a command");
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0)
        return print_help();
    if (strcmp(argv[1], "--version") == 0) {
        printf("latido %s\n", lt_version());
        return TOOL_SUCCESS;
    }
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[1], entries[i].name) == 0)
            return run_command(&entries[i], argc - 1, argv + 1);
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
