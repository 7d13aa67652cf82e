#include "app/live/orders.h"

#include "app/live/system.h"

#include <stdlib.h>
#include <string.h>

/* Waits are counted, and not timed, so that a stop in a debugger is no part of them. */
enum {
    WAIT_MS = 5,
    WAITS_UNTIL_STUCK = 2000 / WAIT_MS,
    WAITS_TO_QUIT = 4000 / WAIT_MS
};

static bool read_line(int stream, char line[LTI_ORDER_SIZE])
{
    size_t length = 0;
    int byte = 0;
    while ((byte = lti_orders_read(stream)) >= 0 && byte != '\n')
        if (length + 1 < LTI_ORDER_SIZE)
            line[length++] = (char)byte;
    line[length] = '\0';
    return byte >= 0;
}

static void read_order(int stream, lti_order *order)
{
    *order = (lti_order){ 0 };
    for (char line[LTI_ORDER_SIZE]; order->kind == LTI_ORDER_NONE;) {
        if (!read_line(stream, line)) {
            order->kind = LTI_ORDER_QUIT;
        } else if (strncmp(line, "load ", strlen("load ")) == 0) {
            order->kind = LTI_ORDER_LOAD;
            SDL_strlcpy(order->text, line + strlen("load "), sizeof order->text);
        } else if (strncmp(line, "say ", strlen("say ")) == 0) {
            SDL_strlcat(order->text, *order->text ? "\n" : "", sizeof order->text);
            SDL_strlcat(order->text, line + strlen("say "), sizeof order->text);
        } else if (strcmp(line, "failed") == 0) {
            order->kind = LTI_ORDER_SHOW_ERROR;
        }
    }
}

static int SDLCALL follow(void *user)
{
    lti_orders *orders = user;
    for (;;) {
        read_order(orders->stream, &orders->next);
        bool quits = orders->next.kind == LTI_ORDER_QUIT;
        SDL_SetAtomicInt(&orders->waiting, 1);
        for (int waits = 0; quits || SDL_GetAtomicInt(&orders->waiting); waits++) {
            if (quits && waits > WAITS_TO_QUIT)
                _Exit(EXIT_FAILURE);
            if (waits > WAITS_UNTIL_STUCK && SDL_GetAtomicInt(&orders->waiting))
                orders->unstick(orders->owner);
            SDL_Delay(WAIT_MS);
        }
    }
    return 0;
}

bool lti_orders_await(lti_orders *orders, char path[LTI_ORDER_SIZE])
{
    do
        read_order(orders->stream, &orders->next);
    while (orders->next.kind == LTI_ORDER_SHOW_ERROR);
    SDL_strlcpy(path, orders->next.text, LTI_ORDER_SIZE);
    return orders->next.kind == LTI_ORDER_LOAD;
}

bool lti_orders_follow(lti_orders *orders)
{
    SDL_Thread *thread = SDL_CreateThread(follow, "latido dev", orders);
    SDL_DetachThread(thread);
    return thread || lt_fail("cannot start a thread: %s", SDL_GetError());
}

bool lti_orders_take(lti_orders *orders, lti_order *order)
{
    if (!SDL_GetAtomicInt(&orders->waiting))
        return false;
    *order = orders->next;
    SDL_SetAtomicInt(&orders->waiting, 0);
    return true;
}
