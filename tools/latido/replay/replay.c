/* `latido replay`: what a replay holds. */
#include "shared/text.h"
#include "shared/tool.h"

#include <latido/sim.h>

static void print_text(const char *label, const char *text)
{
    printf("%-12s", label);
    text_write_plain(stdout, *text ? text : "(none)");
    putchar('\n');
}

static void print_option(const lt_start_option *option)
{
    printf("%-12s", "option");
    text_write_plain(stdout, option->name);
    if (option->text) {
        printf(" = ");
        text_write_json(stdout, option->text);
        putchar('\n');
    } else {
        printf(" = %.15g\n", option->number);
    }
}

static void describe(const lt_replay_info *info)
{
    print_text("game", info->name);
    print_text("version", info->version);
    printf("%-12s%d\n", "format", info->format);
    printf("%-12s%lld (%.2f s)\n", "ticks", (long long)info->ticks,
           (double)info->ticks / info->ups);
    printf("%-12s%.15g a second\n", "tick rate", info->ups);
    printf("%-12s%llu\n", "seed", (unsigned long long)info->seed);
    for (size_t i = 0; i < info->option_count; i++)
        print_option(&info->options[i]);
    printf("%-12s%016llx\n", "level hash", (unsigned long long)info->level_hash);
    printf("%-12s", "presses");
    for (int player = 0; player < LT_MAX_PLAYERS; player++)
        printf("%splayer %d: %lld", player ? ", " : "", player, (long long)info->presses[player]);
    printf("\n%-12s%lld\n", "messages", (long long)info->messages);
    if (info->closed)
        printf("%-12s%016llx\n", "final hash", (unsigned long long)info->hash);
    else
        print_text("final hash", "none: the recording was never closed");
}

static int run(int argc, char **argv)
{
    const char *path = NULL;
    if (!tool_parse(argc, argv, NULL, &path))
        return TOOL_WRONG_USAGE;
    lt_replay *replay = lt_replay_open(path);
    if (!replay)
        return tool_failure();
    describe(lt_replay_describe(replay));
    lt_replay_close(replay);
    return TOOL_SUCCESS;
}

const tool_command replay_command = { "FILE", "What a replay holds.",
                                      "FILE comes from a game's --record.\n", run };
