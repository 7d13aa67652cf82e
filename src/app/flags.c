#include "app/flags.h"

#include <latido/io.h>

#include <SDL3/SDL.h>
#include <errno.h>
#include <locale.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LAG_MS 10000.0
#define MAX_LOSS_PERCENT 90.0
#define MAX_EXACT_INTEGER 9007199254740992.0 /* 2^53 */

#define OWN_PREFIX "latido-" /* reaches a runtime flag whose name the game has taken */

/* Each has the type of the field that it fills. */
typedef enum flag_kind {
    SWITCH,      /* bool */
    NUMBER,      /* double, from min to max */
    FRAME_LIMIT, /* double */
    WHOLE,       /* int64_t, from min to max; a max of 0 is no limit */
    BITS,        /* uint64_t */
    DELAY,       /* lti_link_settings, as is the next */
    BAD_LINK,
    TEXT, /* const char *, as are the two below */
    FILE_READ,
    FILE_WRITTEN
} flag_kind;

typedef struct own_flag {
    const char *name;
    const char *value; /* as --help shows it; NULL for a switch */
    const char *help;
    size_t field;
    double min, max;
    size_t presence; /* if not 0, a bool that is set when the flag is given */
    flag_kind kind;
    bool ships;
    bool is_online; /* it ships if the game asks */
} own_flag;

#define INTO(member, its_kind) .field = offsetof(lti_flags, member), .kind = (its_kind)
#define NOTED_IN(member) .presence = offsetof(lti_flags, member)

static const own_flag own_flags[] = {
    { "fps", "N|vsync|unlimited", "the frame limit", INTO(fps, FRAME_LIMIT), NOTED_IN(has_fps),
      .ships = true },
    { "speed", "X", "more or fewer ticks a second; the step never changes", INTO(speed, NUMBER),
      .min = LT_MIN_SPEED, .max = LT_MAX_SPEED },
    { "seed", "N", "seed the rules (0 with --ticks or --headless, else random)", INTO(seed, BITS),
      NOTED_IN(has_seed) },
    { "ticks", "N", "quit after exactly N ticks", INTO(ticks, WHOLE) },
    { "headless", NULL, "no window, sound or waiting; with --fps, in real time",
      INTO(headless, SWITCH) },
    { "record", "FILE", "record the run", INTO(record, FILE_WRITTEN), .ships = true },
    { "replay", "FILE", "play a recording, check it, and quit at its end",
      INTO(replay, FILE_READ) },
    { "replay-input", "FILE", "play a recording's input under today's rules, unchecked",
      INTO(replay_input, FILE_READ) },
    { "take-over", "TICK", "go to that tick of either, and play on yourself",
      INTO(take_over, WHOLE) },
    { "check-sync", NULL, "run every tick again from a snapshot and compare",
      INTO(check_sync, SWITCH) },
    { "lag-draw", "MS", "add that cost to each frame, to try a slow machine",
      INTO(lag_draw_ms, NUMBER), .max = MAX_LAG_MS },
    { "lag-update", "MS", "add that cost to each tick", INTO(lag_update_ms, NUMBER),
      .max = MAX_LAG_MS },
    { "frame-log", "FILE", "write a CSV row a frame, for `latido report`",
      INTO(frame_log, FILE_WRITTEN) },
    { "screenshot", "FILE", "save the last tick as a PNG", INTO(screenshot, FILE_WRITTEN) },
    { "stats", NULL, "at exit, print one line of JSON", INTO(stats, SWITCH) },
    { "host", "[ADDRESS:]PORT", "host an online match, and print its invite", INTO(host, TEXT),
      .is_online = true },
    { "join", "INVITE", "take a seat in a match", INTO(join, TEXT), .is_online = true },
    { "watch", "INVITE", "follow a match without a seat", INTO(watch, TEXT), .is_online = true },
    { "peers", "N", "with --host: start when N machines are in (2)", INTO(peers, WHOLE), .min = 1,
      .max = LT_MAX_PLAYERS, .is_online = true },
    { "local-players", "N", "take N seats for this machine (1)", INTO(local_players, WHOLE),
      .min = 1, .max = LT_MAX_PLAYERS, .is_online = true },
    { "relay", "ADDRESS:PORT", "host through that `latido relay`", INTO(relay, TEXT),
      .is_online = true },
    { "page", "URL", "with --relay: make the invite a link to the web build", INTO(page, TEXT),
      .is_online = true },
    { "input-delay", "N|auto", "ticks from a press to the rules, online (auto)", INTO(link, DELAY),
      .is_online = true },
    { "bad-link", "RTT,JITTER,LOSS", "add that many ms and per cent to the connection",
      INTO(link, BAD_LINK) },
    { "help", NULL, "print this and quit", INTO(help, SWITCH), .ships = true },
};

enum {
    OWN_COUNT = sizeof own_flags / sizeof *own_flags
};

static bool is_named(const char *name, const char *text, size_t size)
{
    return strlen(name) == size && memcmp(name, text, size) == 0;
}

static bool is_offered(const own_flag *flag, const lt_game *game)
{
    return !game->shipping || flag->ships || (flag->is_online && game->online);
}

static const own_flag *find_own(const char *name, size_t size, const lt_game *game)
{
    size_t skip = strncmp(name, OWN_PREFIX, strlen(OWN_PREFIX)) == 0 ? strlen(OWN_PREFIX) : 0;
    for (const own_flag *flag = own_flags; flag < own_flags + OWN_COUNT; flag++) {
        if (is_named(flag->name, name + skip, size - skip) && is_offered(flag, game))
            return flag;
    }
    return NULL;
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
    if (game->flag_count == 0 && game->flags)
        lt_log(LT_LOG_WARNING, "flags is set, but flag_count is 0, so none of them is used");
    for (size_t i = 0; i < game->flag_count; i++) {
        const char *name = game->flags[i].name;
        if (!name || !*name || *name == '-' || strpbrk(name, "= "))
            return lt_fail("flag %zu needs a name with no leading dash, space or equals sign", i);
        if (find_games(game, name, strlen(name)) != &game->flags[i])
            return lt_fail("there are two flags named --%s", name);
    }
    return true;
}

/* strtod follows the game's setlocale, so it is given the decimal point that it expects. */
static bool parse_number(const char *text, double min, double max, double *number)
{
    char local[400], *end = NULL;
    size_t whole = strcspn(text, ".");
    int size = text[whole] ? snprintf(local, sizeof local, "%.*s%s%s", (int)whole, text,
                                      localeconv()->decimal_point, text + whole + 1)
                           : snprintf(local, sizeof local, "%s", text);
    *number = strtod(local, &end);
    return end != local && end - local == size && isfinite(*number) && *number >= min &&
           *number <= max;
}

static bool whole_flag(const own_flag *flag, const char *text, uint64_t *number)
{
    uint64_t most = flag->kind == BITS ? UINT64_MAX : INT64_MAX;
    uint64_t min = (uint64_t)flag->min, max = flag->max > 0 ? (uint64_t)flag->max : most;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    if (errno != 0 || strspn(text, "0123456789") != strlen(text) || *number < min || *number > max)
        return lt_fail("--%s takes a whole number from %llu to %llu, not \"%s\"", flag->name,
                       (unsigned long long)min, (unsigned long long)max, text);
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

static void *field_at(lti_flags *flags, size_t offset)
{
    return (char *)flags + offset;
}

static bool delay_flag(const char *text, lti_link_settings *link)
{
    double ticks = 0;
    link->fixed_delay = strcmp(text, "auto") != 0;
    if (link->fixed_delay &&
        (!parse_number(text, 0, LT_MAX_INPUT_DELAY, &ticks) || ticks != floor(ticks)))
        return lt_fail("--input-delay takes auto or a whole number from 0 to %d, not \"%s\"",
                       LT_MAX_INPUT_DELAY, text);
    link->input_delay = (int)ticks;
    return true;
}

static bool bad_link_flag(const char *text, lti_link_settings *link)
{
    double *const parts[] = { &link->bad_link.round_trip_ms, &link->bad_link.jitter_ms,
                              &link->bad_link.loss_percent };
    const char *at = text;
    for (size_t i = 0; i < SDL_arraysize(parts); i++) {
        char part[32];
        size_t size = strcspn(at, ",");
        bool is_last = i + 1 == SDL_arraysize(parts);
        SDL_strlcpy(part, at, SDL_min(size + 1, sizeof part));
        if ((at[size] == '\0') != is_last ||
            !parse_number(part, 0, is_last ? MAX_LOSS_PERCENT : MAX_LAG_MS, parts[i]))
            return lt_fail(
                "--bad-link takes a round trip and a jitter of up to %g ms and a loss of up to "
                "%g per cent, as in 150,20,5; not \"%s\"",
                MAX_LAG_MS, MAX_LOSS_PERCENT, text);
        at += size + 1;
    }
    link->is_bad = true;
    return true;
}

static bool set_own(lti_flags *flags, const own_flag *flag, const char *text)
{
    void *field = field_at(flags, flag->field);
    if (flag->presence)
        *(bool *)field_at(flags, flag->presence) = true;
    switch (flag->kind) {
    case SWITCH:
        *(bool *)field = true;
        return true;
    case NUMBER:
        return parse_number(text, flag->min, flag->max, field) ||
               lt_fail("--%s takes a number from %g to %g, not \"%s\"", flag->name, flag->min,
                       flag->max, text);
    case FRAME_LIMIT:
        return fps_flag(text, field);
    case DELAY:
        return delay_flag(text, field);
    case BAD_LINK:
        return bad_link_flag(text, field);
    case WHOLE:
    case BITS:
        return whole_flag(flag, text, field);
    default:
        *(const char **)field = text;
        return true;
    }
}

static bool has_range(const lt_flag *flag)
{
    return flag->min != 0 || flag->max != 0;
}

bool lti_flag_allows(const lt_flag *flag, double number)
{
    if (number == flag->preset || flag->type == LT_FLAG_TEXT)
        return number == flag->preset || number == 0;
    if (flag->type == LT_FLAG_SWITCH)
        return number == 0 || number == 1;
    return isfinite(number) && (!has_range(flag) || (number >= flag->min && number <= flag->max)) &&
           (flag->type != LT_FLAG_INTEGER ||
            (number == floor(number) && fabs(number) <= MAX_EXACT_INTEGER));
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

lti_flag_shape lti_flags_shape(const lt_game *game, const char *name)
{
    size_t size = strcspn(name, "=");
    const lt_flag *games = find_games(game, name, size);
    const own_flag *own = find_own(name, size, game);
    if (!games && !own)
        return LTI_FLAG_UNKNOWN;
    bool alone = games ? games->type == LT_FLAG_SWITCH : own->kind == SWITCH;
    return alone ? LTI_FLAG_ALONE : LTI_FLAG_WITH_VALUE;
}

/* Reads the argument at *at, and moves past its value if that is the next one. */
static bool parse_one(lti_flags *flags, const lt_game *game, int argc, char **argv, int *at)
{
    const char *argument = strcmp(argv[*at], "-h") == 0 ? "--" OWN_PREFIX "help" : argv[*at];
    const char *name = strncmp(argument, "--", 2) == 0 ? argument + 2 : "";
    size_t size = strcspn(name, "=");
    const lt_flag *games = find_games(game, name, size);
    const own_flag *own = find_own(name, size, game);
    if (!games && !own)
        return game->shipping || lt_fail("unknown %s \"%s\"; --help lists the flags",
                                         argument[0] == '-' ? "flag" : "argument", argument);

    bool takes_value = lti_flags_shape(game, name) == LTI_FLAG_WITH_VALUE;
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

static const char *path_of(lti_flags *flags, const own_flag *flag)
{
    bool is_file = flag->kind == FILE_READ || flag->kind == FILE_WRITTEN;
    return is_file ? *(const char **)field_at(flags, flag->field) : NULL;
}

/* A game's text flag may be any word, so it counts as a file only if there is one. */
static bool names_file(const char *text, const char *path)
{
    char *asset = text ? lt_asset_path(text) : NULL;
    bool same =
        SDL_GetPathInfo(path, NULL) && (lt_file_same(text, path) || lt_file_same(asset, path));
    lt_free(asset);
    return same;
}

/* Another flag that names the file which an output would replace, or NULL. */
static const char *find_clash(lti_flags *flags, const own_flag *output, const char *path)
{
    for (const own_flag *other = own_flags; other < own_flags + OWN_COUNT; other++) {
        if (other != output && lt_file_same(path, path_of(flags, other)))
            return other->name;
    }
    for (size_t i = 0; i < flags->given.count; i++) {
        if (names_file(flags->given.items[i].text, path))
            return flags->given.items[i].name;
    }
    return NULL;
}

static bool check_files_differ(lti_flags *flags)
{
    for (const own_flag *output = own_flags; output < own_flags + OWN_COUNT; output++) {
        const char *path = output->kind == FILE_WRITTEN ? path_of(flags, output) : NULL;
        const char *other = path ? find_clash(flags, output, path) : NULL;
        if (other)
            return lt_fail("--%s and --%s name the same file, \"%s\"", output->name, other, path);
    }
    return true;
}

static bool check_online(const lti_flags *flags)
{
    int roles = (flags->host != NULL) + (flags->join != NULL) + (flags->watch != NULL);
    if (roles > 1)
        return lt_fail("give only one of --host, --join and --watch");
    if (!flags->host && flags->peers)
        return lt_fail("--peers goes with --host");
    if (flags->page && !flags->relay)
        return lt_fail(
            "--page goes with --relay, since a browser can reach a host in no other way");
    if (roles > 0 && (flags->replay || flags->replay_input))
        return lt_fail("a recording cannot be played online");
    if (roles > 0 && (flags->speed > 0 || flags->ticks == 0))
        return lt_fail("%s cannot be used online", flags->ticks == 0 ? "--ticks 0" : "--speed");
    return true;
}

bool lti_flags_parse(lti_flags *flags, const lt_game *game, int argc, char **argv)
{
    flags->ticks = flags->take_over = -1;
    for (int at = 1; argv && at < argc; at++) {
        if (!parse_one(flags, game, argc, argv, &at))
            return false;
    }
    if (flags->record && flags->replay)
        return lt_fail(
            "--record and --replay cannot be used together; --replay-input can be recorded");
    if (flags->replay && flags->replay_input)
        return lt_fail("--replay and --replay-input cannot be used together");
    if (flags->take_over >= 0 && !flags->replay && !flags->replay_input)
        return lt_fail("--take-over needs --replay or --replay-input");
    if ((flags->record || flags->replay || flags->replay_input) && game->mode == LT_LOOP_VARIABLE)
        return lt_fail(
            "a variable-step game cannot record or replay: its ticks depend on the machine");
    return check_online(flags) && check_files_differ(flags);
}

static void print_flag(const char *prefix, const char *name, const char *value, const char *help)
{
    enum {
        HELP_COLUMN = 29
    };
    int width = printf("  --%s%s %s", prefix, name, value ? value : "");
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
        print_flag("", flag->name, flag->type == LT_FLAG_SWITCH ? NULL : value, flag->help);
    }
    if (game->flag_count > 0)
        printf("\n");
    for (const own_flag *flag = own_flags; flag < own_flags + OWN_COUNT; flag++) {
        bool taken = find_games(game, flag->name, strlen(flag->name)) != NULL;
        if (is_offered(flag, game))
            print_flag(taken ? OWN_PREFIX : "", flag->name, flag->value, flag->help);
    }
    printf("\nF11 or Alt+Enter: fullscreen\n");
    if (!game->shipping)
        printf("F3: statistics   F4 (hold): rewind   F5: pause   F6, F7: a tick back, forward   "
               "F8: slow down\nF9, F10: loop from here, to here   F1: take over from a loop or "
               "replay   F2: the state\n");
}
