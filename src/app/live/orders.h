/* What `latido dev` tells the host, a line at a time on its standard input:
 *
 *     load PATH    a new build of the game
 *     say TEXT     a line of a compiler's error
 *     failed       the build that those lines were about has ended
 *
 * The end of the input ends the game, so the game cannot outlive the command however that dies. */
#ifndef LATIDO_APP_LIVE_ORDERS_H
#define LATIDO_APP_LIVE_ORDERS_H

#include <latido/base.h>

#include <SDL3/SDL.h>

enum {
    LTI_ORDER_SIZE = 4096
};

typedef enum lti_order_kind {
    LTI_ORDER_NONE,
    LTI_ORDER_LOAD,
    LTI_ORDER_SHOW_ERROR,
    LTI_ORDER_QUIT
} lti_order_kind;

typedef struct lti_order {
    lti_order_kind kind;
    char text[LTI_ORDER_SIZE];
} lti_order;

typedef struct lti_orders {
    /* Called from the orders' thread, again and again, while a new build waits for seconds. */
    void (*unstick)(void *owner);
    void *owner;

    int stream;
    lti_order next;
    SDL_AtomicInt waiting; /* `next` is the main thread's */
} lti_orders;

/* Waits for a build, before the game has begun. False at the end of the orders. */
bool lti_orders_await(lti_orders *orders, char path[LTI_ORDER_SIZE]);

/* Starts a thread that listens for the rest. */
bool lti_orders_follow(lti_orders *orders);

/* False if there is none. */
bool lti_orders_take(lti_orders *orders, lti_order *order);

#endif
