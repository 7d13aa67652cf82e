#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "app/platform.h"

#include <signal.h>
#include <stddef.h>
#include <unistd.h>

static void carry_on(int signal)
{
    (void)signal;
}

int lti_platform_run(int (*run)(int argc, char **argv), const lt_game *game, int argc, char **argv)
{
    (void)game;
    /* A limit on a file's size must fail the write, as a full disk does, and not end the game. */
    struct sigaction old, survive = { .sa_handler = carry_on };
    sigemptyset(&survive.sa_mask);
    bool ours = sigaction(SIGXFSZ, NULL, &old) == 0 && old.sa_handler == SIG_DFL &&
                sigaction(SIGXFSZ, &survive, NULL) == 0;
    int status = run(argc, argv);
    if (ours)
        sigaction(SIGXFSZ, &old, NULL);
    return status;
}

bool lti_platform_shows_log(void)
{
    return isatty(STDERR_FILENO);
}

bool lti_platform_paces_frames(void)
{
    return false;
}

void lti_platform_started(lt_input *input, bool has_debug_keys, bool (*run_hidden)(void))
{
    (void)input;
    (void)has_debug_keys;
    (void)run_hidden;
}

void lti_platform_stay(void)
{
}

void lti_platform_ended(int status)
{
    (void)status;
}
