#include "app/flags.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LAG_MS 10000.0
#define MAX_EXACT_INTEGER 9007199254740992.0 /* 2^53 */

typedef enum flag_id {
    FPS,
    SPEED,
    SEED,
    TICKS,
    HEADLESS,
    RECORD,
    REPLAY,
    CHECK_SYNC,
    LAG_DRAW,
    LAG_UPDATE,
    FRAME_LOG,
    SCREENSHOT,
    STATS,
    HELP,
    FLAG_COUNT
} flag_id;

typedef struct own_flag {
    const char *name;
    const char *value; /* as --help shows it; NULL for a switch */
    const char *help;
    bool ships;
} own_flag;

static const own_flag own_flags[FLAG_COUNT] = {
    [FPS] = { "fps", "N|vsync|unlimited", "the frame limit", true },
    [SPEED] = { "speed", "X", "more or fewer ticks a second; the step never changes", false },
    [SEED] = { "seed", "N", "seed the rules (0 with --ticks or --headless, else random)", false },
    [TICKS] = { "ticks", "N", "quit after exactly N ticks", false },
    [HEADLESS] = { "headless", NULL, "no window, sound or waiting; with --fps, in real time",
                   false },
    [RECORD] = { "record", "FILE", "record the run", true },
    [REPLAY] = { "replay", "FILE", "play a recording, check it, and quit at its end", false },
    [CHECK_SYNC] = { "check-sync", NULL, "run every tick again from a snapshot and compare",
                     false },
    [LAG_DRAW] = { "lag-draw", "MS", "add that cost to each frame, to try a slow machine", false },
    [LAG_UPDATE] = { "lag-update", "MS", "add that cost to each tick", false },
    [FRAME_LOG] = { "frame-log", "FILE", "write a CSV row a frame, for `latido report`", false },
    [SCREENSHOT] = { "screenshot", "FILE", "save the last tick as a PNG", false },
    [STATS] = { "stats", NULL, "at exit, print one line of JSON", false },
    [HELP] = { "help", NULL, "print this and quit", true },
};

static bool is_named(const char *name, const char *text, size_t size)
{
    return strlen(name) == size && memcmp(name, text, size) == 0;
}

static flag_id find_own(const char *name, size_t size, bool shipping)
{
    int id = 0;
    while (id < FLAG_COUNT &&
           !(is_named(own_flags[id].name, name, size) && (own_flags[id].ships || !shipping)))
        id++;
    return (flag_id)id;
}

static const lt_flag *find_games(const lt_game *game, const char *name, size_t size)
{
    for (size_t i = 0; i < game->flag_count; i++) {
        if (is_named(game->flags[i].name, name, size))
            return &game->flags[i];
    }
    return NULL;
}

bool lti_flags_check_table(const lt_game *game)
{
    if (game->flag_count > 0 && !game->flags)
        return lt_fail("flag_count is %zu, but flags is NULL", game->flag_count);
    for (size_t i = 0; i < game->flag_count; i++) {
        const char *name = game->flags[i].name;
        if (!name || !*name || *name == '-' || strpbrk(name, "= "))
            return lt_fail("flag %zu needs a name with no leading dash, space or equals sign", i);
        if (find_own(name, strlen(name), false) != FLAG_COUNT ||
            find_games(game, name, strlen(name)) != &game->flags[i])
            return lt_fail("there are two flags named --%s", name);
    }
    return true;
}

static bool parse_number(const char *text, double min, double max, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number) && *number >= min && *number <= max;
}

static bool number_flag(const char *name, const char *text, double min, double max, double *number)
{
    return parse_number(text, min, max, number) ||
           lt_fail("--%s takes a number from %g to %g, not \"%s\"", name, min, max, text);
}

static bool count_flag(const char *name, const char *text, uint64_t max, uint64_t *count)
{
    errno = 0;
    *count = strtoull(text, NULL, 10);
    if (errno != 0 || strspn(text, "0123456789") != strlen(text) || *count > max)
        return lt_fail("--%s takes a whole number from 0 to %llu, not \"%s\"", name,
                       (unsigned long long)max, text);
    return true;
}

static bool fps_flag(const char *text, double *fps)
{
    if (strcmp(text, "vsync") == 0)
        *fps = LT_FPS_VSYNC;
    else if (strcmp(text, "unlimited") == 0)
        *fps = LT_FPS_UNLIMITED;
    else if (!parse_number(text, LT_MIN_RATE, LT_MAX_RATE, fps))
        return lt_fail("--fps takes vsync, unlimited or a number from %g to %g, not \"%s\"",
                       LT_MIN_RATE, LT_MAX_RATE, text);
    return true;
}

static bool set_own(lti_flags *flags, flag_id id, const char *text)
{
    const char *name = own_flags[id].name;
    bool *const switches[FLAG_COUNT] = {
        [HEADLESS] = &flags->headless, [CHECK_SYNC] = &flags->check_sync, [STATS] = &flags->stats,
        [HELP] = &flags->help,         [FPS] = &flags->has_fps,           [SEED] = &flags->has_seed
    };
    const char **const paths[FLAG_COUNT] = { [RECORD] = &flags->record,
                                             [REPLAY] = &flags->replay,
                                             [FRAME_LOG] = &flags->frame_log,
                                             [SCREENSHOT] = &flags->screenshot };
    if (switches[id])
        *switches[id] = true;
    if (paths[id])
        *paths[id] = text;
    uint64_t ticks = 0;
    switch (id) {
    case FPS:
        return fps_flag(text, &flags->fps);
    case SPEED:
        return number_flag(name, text, LT_MIN_SPEED, LT_MAX_SPEED, &flags->speed);
    case SEED:
        return count_flag(name, text, UINT64_MAX, &flags->seed);
    case TICKS:
        if (!count_flag(name, text, INT64_MAX, &ticks))
            return false;
        flags->ticks = (int64_t)ticks;
        return true;
    case LAG_DRAW:
        return number_flag(name, text, 0, MAX_LAG_MS, &flags->lag_draw_ms);
    case LAG_UPDATE:
        return number_flag(name, text, 0, MAX_LAG_MS, &flags->lag_update_ms);
    default:
        return true;
    }
}

static bool has_range(const lt_flag *flag)
{
    return flag->min != 0 || flag->max != 0;
}

static bool set_games(lti_flags *flags, const lt_flag *flag, const char *text)
{
    lt_start_option option = { flag->name, flag->type == LT_FLAG_SWITCH, NULL };
    if (flag->type == LT_FLAG_TEXT) {
        option.text = text;
    } else if (flag->type != LT_FLAG_SWITCH) {
        bool whole = flag->type == LT_FLAG_INTEGER;
        double any = whole ? MAX_EXACT_INTEGER : INFINITY;
        bool ok = has_range(flag) ? parse_number(text, flag->min, flag->max, &option.number)
                                  : parse_number(text, -any, any, &option.number);
        if (!ok || (whole && option.number != floor(option.number))) {
            char range[80] = "";
            if (has_range(flag))
                snprintf(range, sizeof range, " from %.15g to %.15g", flag->min, flag->max);
            return lt_fail("--%s takes a %snumber%s, not \"%s\"", flag->name, whole ? "whole " : "",
                           range, text);
        }
    }
    return lti_options_set(&flags->given, option);
}

/* Reads the argument at *at, and moves past its value if that is the next one. */
static bool parse_one(lti_flags *flags, const lt_game *game, int argc, char **argv, int *at)
{
    const char *argument = strcmp(argv[*at], "-h") == 0 ? "--help" : argv[*at];
    const char *name = strncmp(argument, "--", 2) == 0 ? argument + 2 : "";
    size_t size = strcspn(name, "=");
    flag_id own = find_own(name, size, game->shipping);
    const lt_flag *games = find_games(game, name, size);
    if (own == FLAG_COUNT && !games)
        return game->shipping || lt_fail("unknown %s \"%s\"; --help lists the flags",
                                         argument[0] == '-' ? "flag" : "argument", argument);

    bool takes_value = games ? games->type != LT_FLAG_SWITCH : own_flags[own].value != NULL;
    const char *value = "";
    if (name[size] == '=' && !takes_value)
        return lt_fail("--%.*s takes no value", (int)size, name);
    if (name[size] == '=')
        value = name + size + 1;
    else if (takes_value && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0)
        value = argv[++*at];
    if (takes_value && !*value)
        return lt_fail("--%.*s needs a value", (int)size, name);
    return games ? set_games(flags, games, value) : set_own(flags, own, value);
}

static bool check_files_differ(const lti_flags *flags)
{
    const char *paths[] = { flags->record, flags->replay, flags->frame_log, flags->screenshot };
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        for (size_t j = 0; paths[i] && j < i; j++) {
            if (paths[j] && strcmp(paths[i], paths[j]) == 0)
                return lt_fail("two flags name the same file, \"%s\"", paths[i]);
        }
    }
    return true;
}

bool lti_flags_parse(lti_flags *flags, const lt_game *game, int argc, char **argv)
{
    flags->ticks = -1;
    for (int at = 1; argv && at < argc; at++) {
        if (!parse_one(flags, game, argc, argv, &at))
            return false;
    }
    if (flags->record && flags->replay)
        return lt_fail("--record and --replay cannot be used together");
    if ((flags->record || flags->replay) && game->mode == LT_LOOP_VARIABLE)
        return lt_fail(
            "a variable-step game cannot record or replay: its ticks depend on the machine");
    return check_files_differ(flags);
}

static void print_flag(const char *name, const char *value, const char *help)
{
    enum {
        HELP_COLUMN = 26
    };
    int width = printf("  --%s %s", name, value ? value : "");
    printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", help ? help : "");
}

void lti_flags_print_help(const lt_game *game, const char *program)
{
    printf("%s\nUsage: %s [flags]\n\n", game->title, program);
    for (size_t i = 0; i < game->flag_count; i++) {
        const lt_flag *flag = &game->flags[i];
        const char *value = flag->type == LT_FLAG_TEXT     ? "TEXT"
                            : flag->type == LT_FLAG_NUMBER ? "X"
                                                           : "N";
        print_flag(flag->name, flag->type == LT_FLAG_SWITCH ? NULL : value, flag->help);
    }
    if (game->flag_count > 0)
        printf("\n");
    for (int id = 0; id < FLAG_COUNT; id++) {
        if (own_flags[id].ships || !game->shipping)
            print_flag(own_flags[id].name, own_flags[id].value, own_flags[id].help);
    }
    printf("\nF11 or Alt+Enter: fullscreen\n");
    if (!game->shipping)
        printf("F3: statistics   F4 (hold): rewind   F5: pause   F6, F7: a tick back, forward   "
               "F8: slow down\n");
}
