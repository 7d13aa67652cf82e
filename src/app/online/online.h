/* An online match as a player meets it: the connection, the invite and the waiting screen. */
#ifndef LATIDO_APP_ONLINE_ONLINE_H
#define LATIDO_APP_ONLINE_ONLINE_H

#include "app/display/display.h"

#include <latido/match.h>

enum {
    LTI_INVITE_SIZE = 1024
};

/* From the command line, for every match of the run. */
typedef struct lti_link_settings {
    bool fixed_delay, is_bad;
    int input_delay;
    lt_bad_link bad_link;
    int64_t ticks; /* 0 for no limit */
} lti_link_settings;

typedef struct lti_online {
    /* Set before any call. */
    const lt_game *game;
    lti_link_settings settings;

    lt_match *match; /* NULL while offline */
    lt_match_role role;
    lt_transport net; /* a copy of the match's, if it is Latido's own */
    char invite[LTI_INVITE_SIZE];
    char refusal[256]; /* why this machine could not take the host's start, or "" */
    bool copied;       /* the invite is on the clipboard */
    FILE *identity_lock;
    int64_t stalled_since_ns; /* 0 while ticks run */
    bool titled;              /* a bare window has a notice in its title */
} lti_online;

/* `where` is a host's address or a guest's invite. Fails on a game that cannot be shared, a bad
 * address or invite, and a port in use. The description's transport is taken over either way. */
bool lti_online_open(lti_online *online, lt_match_role role, const char *where,
                     const lt_online_desc *desc);

/* Destroys a transport that no match will have. */
void lti_online_discard(const lt_transport *transport);

/* Leaves a match that this machine cannot play, for the reason in lt_error(). */
void lti_online_refuse(lti_online *online);

/* As lt_match_describe, with that refusal. */
lt_match_status lti_online_describe(const lti_online *online);

/* Leaves, and waits a moment for the others to hear of it. The timeline stays until the close. */
void lti_online_finish(lti_online *online);
void lti_online_close(lti_online *online);

/* identity.c: a number that this player has again after a restart, and that another copy of the
 * game on the same machine has not. It holds *lock open for as long as it is in use. */
uint64_t lti_online_identity(const char *invite, FILE **lock);

/* screen.c: puts a host's invite on the clipboard, and draws whatever the player is waiting for. */
void lti_online_offer_invite(lti_online *online, const lti_display *display);
void lti_online_draw(lti_online *online, const lti_display *display, lt_frame *frame);

/* One line for F3; "" while offline. */
void lti_online_summarise(const lti_online *online, char *text, size_t size);

#endif
