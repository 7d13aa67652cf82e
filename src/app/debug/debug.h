/* The keys that every game has, and what they draw over it. */
#ifndef LATIDO_APP_DEBUG_DEBUG_H
#define LATIDO_APP_DEBUG_DEBUG_H

#include "app/debug/ghosts.h"
#include "app/debug/notice.h"
#include "app/debug/tree.h"
#include "app/display/display.h"
#include "app/online/online.h"

typedef struct lti_debug {
    /* Set before any call. */
    lti_display *display;
    const lt_input *input;
    lt_loop *loop;
    lt_timeline *timeline;
    const lti_online *online; /* in a match, no key moves time */
    const lti_fields *fields;
    lt_gfx *gfx;
    lt_audio *audio;
    double ups, full_speed;
    bool shipping;                /* only the fullscreen keys work */
    void (*abandon)(void *owner); /* ends the game with lt_error() */
    void *owner;

    /* What the keys have asked for. */
    bool shows_statistics;
    bool rewinding;
    double ticks_to_rewind; /* the fraction that a frame left over */
    bool on_a_tick;         /* after a step: draw the state itself, with no interpolation */
    int slowed;             /* how many times the speed was halved */
    bool warned_of_history;
    int64_t title_due_ns;
    lti_tree tree;
    lti_ghosts ghosts;

    lti_notice notice;
} lti_debug;

/* Whether the key drives an action of any player. */
bool lti_key_is_bound(const lt_input *input, lt_control key);

/* True if the key was one of the runtime's. */
bool lti_debug_handle_key(lti_debug *debug, const SDL_KeyboardEvent *key);

/* Whether F5 or a step has paused the game. */
bool lti_debug_paused(const lti_debug *debug);

/* Once a frame, before its ticks. */
void lti_debug_update(lti_debug *debug);

/* Last in a frame. `fps` is the frame limit. */
void lti_debug_draw(lti_debug *debug, lt_frame *frame, double fps);

#endif
