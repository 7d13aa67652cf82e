/* What the commands of the `latido` tool share: exit statuses, arguments and messages. */
#ifndef LATIDO_TOOL_H
#define LATIDO_TOOL_H

#include <latido/base.h>

enum {
    TOOL_SUCCESS = 0,
    TOOL_FAILURE = 1,
    TOOL_WRONG_USAGE = 2
};

/* What a command's folder defines, as NAME_command. */
typedef struct tool_command {
    const char *arguments, *summary, *details; /* for the help; details ends with a line break */
    int (*run)(int argc, char **argv);         /* argv[0] is its name; returns an exit status */
} tool_command;

/* One option of a command. Exactly one of flag, text and number says where its value goes, which
 * is left alone if the option is not given. A table of options ends with { 0 }. */
typedef struct tool_option {
    const char *name; /* with its dashes */
    bool *flag;
    const char **text;
    double *number;
    double least, most; /* a number's range, both included */
} tool_option;

/* Reads a command's arguments; argv[0] is its name. Options are `--name value` or `--name=value`,
 * before or after the file, until `--`. options may be NULL, and so may file if none is taken.
 * On wrong usage it prints one line and returns false: return TOOL_WRONG_USAGE. */
bool tool_parse(int argc, char **argv, const tool_option *options, const char **file);

/* Prints one line about wrong usage of a command, and returns TOOL_WRONG_USAGE. */
int tool_wrong_usage(const char *command, const char *format, ...) LT_PRINTF(2, 3);

/* Prints lt_error() and returns TOOL_FAILURE. */
int tool_failure(void);

/* Prints one line on standard error. */
void tool_warn(const char *format, ...) LT_PRINTF(1, 2);

/* Runs the tool on UTF-8 arguments. It checks standard output at the end, so commands need not. */
int tool_main(int argc, char **argv);

#endif
