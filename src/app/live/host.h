/* The program that `latido dev` runs: the runtime, with a game that can be swapped under it. Unlike
 * the other folders here it stands above lt_app, which knows it only as a guard. */
#ifndef LATIDO_APP_LIVE_HOST_H
#define LATIDO_APP_LIVE_HOST_H

#include "app/app.h"
#include "app/live/module.h"
#include "app/live/orders.h"

typedef struct lti_host {
    lti_app_guard guard; /* first, so that a guard is its host */
    lti_orders orders;
    lti_order held; /* a build that came during a match */
    int argc, status;
    char **argv;

    lti_module *newest;   /* that was loaded, even if it was then refused */
    lti_module *running;  /* whose code and static variables are in use */
    lti_module *set_up;   /* whose main holds the user data; NULL after a crash in setup */
    lti_module *of_state; /* whose rules made the state */
    lt_game game;         /* app's own, with the hooks that a halt takes out of that */
    bool needs_setup;     /* the last one failed */
    bool halted, blank;   /* until the next build; blank if not even draw may run */
    int64_t frames_since_crash;
    bool moved_statics;
    void *stuck_in; /* `running`, for the orders' thread */
} lti_host;

/* host.c. Stops the game until the next build, and shows why. */
void lti_host_halt(lti_host *host, lt_app *app, bool blank, const char *why);

/* Puts a crash into words, which last until the next call. */
const char *lti_host_tell_crash(const lti_host *host, const lti_crash *crash);

/* Logs an error of several lines. */
void lti_host_log_error(const char *text);

/* reload.c: takes the build at this path in, between two ticks. */
void lti_reload(lti_host *host, lt_app *app, const char *path);

#endif
