/* What the commands of the `latido` tool share: exit statuses, arguments and messages. */
#ifndef LATIDO_TOOL_H
#define LATIDO_TOOL_H

#include <latido/base.h>

enum {
    TOOL_SUCCESS = 0,
    TOOL_FAILURE = 1,
    TOOL_WRONG_USAGE = 2
};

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

/* Whether both paths exist and lead to one file. */
bool tool_same_file(const char *a, const char *b);

/* Runs the tool on UTF-8 arguments. It checks standard output at the end, so commands need not. */
int tool_main(int argc, char **argv);

/* The commands. Each returns an exit status. */
int report_command(int argc, char **argv);
int simulate_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int replay_command(int argc, char **argv);
int map_command(int argc, char **argv);

/* `latido compare --live`; the arguments after argv[0] are those of any game. */
int compare_live(int argc, char **argv);

#endif
