#include "timeline/match/seats.h"

#define KEPT_NS (120 * LTI_SECOND)

int lti_seats_free(const lti_seats *seats)
{
    int count = 0;
    for (int seat = 0; seat < seats->count; seat++)
        count += !seats->each[seat].held;
    return count;
}

static int claim_to(const lti_seat *seat, bool had, uint64_t identity, int64_t now_ns)
{
    bool kept = seat->used && now_ns < seat->kept_until_ns;
    if (seat->held)
        return 0;
    if (seat->used && seat->identity == identity)
        return had ? 5 : kept ? 4 : 3;
    return kept ? 1 : 2;
}

unsigned lti_seats_hold(lti_seats *seats, const lti_wish *wish, int64_t now_ns)
{
    if (lti_seats_free(seats) < wish->players)
        return 0;
    unsigned mask = 0;
    for (int player = 0; player < wish->players; player++) {
        int best = 0, best_claim = 0;
        for (int seat = 0; seat < seats->count; seat++) {
            int claim = claim_to(&seats->each[seat], wish->had >> seat & 1, wish->identity, now_ns);
            if (claim > best_claim) {
                best = seat;
                best_claim = claim;
            }
        }
        seats->each[best] = (lti_seat){ .held = true, .identity = wish->identity, .used = true };
        mask |= 1u << best;
    }
    return mask;
}

void lti_seats_release(lti_seats *seats, unsigned mask, bool dropped, int64_t now_ns)
{
    for (int seat = 0; seat < seats->count; seat++) {
        if (mask >> seat & 1) {
            seats->each[seat].held = false;
            seats->each[seat].kept_until_ns = now_ns + (dropped ? KEPT_NS : 0);
        }
    }
}

int lti_seat_of(unsigned mask, int player)
{
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++) {
        if (mask >> seat & 1 && player-- == 0)
            return seat;
    }
    return -1;
}
