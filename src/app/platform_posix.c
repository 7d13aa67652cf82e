#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "app/platform.h"

#include <signal.h>
#include <stddef.h>

static void carry_on(int signal)
{
    (void)signal;
}

int lti_platform_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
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

bool lti_platform_paces_frames(void)
{
    return false;
}

void lti_platform_stay(void)
{
}

void lti_platform_ended(int status)
{
    (void)status;
}
