#include "shared/tool.h"

#include "shared/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MESSAGE_SIZE = 2048
};

/* Messages quote files and arguments, so none reaches the terminal as it is. */
static void print_message(const char *message)
{
    fputs("latido: ", stderr);
    text_write_plain(stderr, message);
    fputc('\n', stderr);
}

void tool_warn(const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    print_message(message);
}

int tool_failure(void)
{
    print_message(lt_error());
    return TOOL_FAILURE;
}

int tool_wrong_usage(const char *command, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    tool_warn("%s (see `latido %s%s--help`)", message, command, *command ? " " : "");
    return TOOL_WRONG_USAGE;
}

static const tool_option *find_option(const tool_option *options, const char *name, size_t length)
{
    for (; options && options->name; options++)
        if (strlen(options->name) == length && memcmp(options->name, name, length) == 0)
            return options;
    return NULL;
}

static bool set_value(const tool_option *option, const char *value)
{
    if (!value || !*value)
        return lt_fail("%s needs a value", option->name);
    if (option->text) {
        *option->text = value;
        return true;
    }
    char *end;
    double number = strtod(value, &end);
    if (*end || !(number >= option->least && number <= option->most))
        return lt_fail("%s takes a number from %.10g to %.10g, not \"%s\"", option->name,
                       option->least, option->most, value);
    *option->number = number;
    return true;
}

/* Reads the option at argv[*at], and moves *at to its value if that is the next argument. */
static bool read_option(int argc, char **argv, int *at, const tool_option *options)
{
    const char *name = argv[*at];
    size_t length = strcspn(name, "=");
    const char *value = name[length] ? name + length + 1 : NULL;
    const tool_option *option = find_option(options, name, length);
    if (!option)
        return lt_fail("%s has no option %.*s", argv[0], (int)length, name);
    if (option->flag) {
        *option->flag = true;
        return !value || lt_fail("%s takes no value", option->name);
    }
    if (!value && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0)
        value = argv[++*at];
    return set_value(option, value);
}

static bool read_arguments(int argc, char **argv, const tool_option *options, const char **file)
{
    const char *found = NULL;
    bool options_ended = false;
    for (int at = 1; at < argc; at++) {
        const char *argument = argv[at];
        if (!options_ended && strcmp(argument, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && argument[0] == '-' && argument[1]) {
            if (!read_option(argc, argv, &at, options))
                return false;
        } else if (!file || found) {
            return lt_fail("%s takes %s file, so \"%s\" is one too many", argv[0],
                           file ? "one" : "no", argument);
        } else {
            found = argument;
        }
    }
    if (file)
        *file = found;
    return !file || found || lt_fail("%s needs a file", argv[0]);
}

bool tool_parse(int argc, char **argv, const tool_option *options, const char **file)
{
    if (read_arguments(argc, argv, options, file))
        return true;
    tool_wrong_usage(argv[0], "%s", lt_error());
    return false;
}
