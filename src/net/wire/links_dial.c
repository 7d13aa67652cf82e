/* Calling out: knocking, connecting, and opening a way through routers. */
#include "links_enet.h"

#define KNOCK_NS (200 * LTI_MS)
#define DOUBT_NS (1500 * LTI_MS) /* of silence, after which a dial asks if it is still known */
#define PUNCH_NS (8000 * LTI_MS)

static void start_dial(lti_links *links, int link, ENetAddress address, int64_t until_ns)
{
    dial *its = &links->dials[link];
    its->address = address;
    its->until_ns = until_ns;
    its->knock = lti_door_knock(&links->door);
    its->knocked_ns = links->now_ns - KNOCK_NS;
    links->tended_ns = links->now_ns - KNOCK_NS; /* so that it knocks at once */
}

bool lti_links_dial(lti_links *links, const lti_place *place)
{
    ENetAddress address;
    if (!lti_enet_look_up(place, &address))
        return false;
    if (address.host == ENET_HOST_ANY || address.host == ENET_HOST_BROADCAST)
        return lt_fail("%s is not the address of one machine", place->name);
    start_dial(links, LTI_LINK_MAIN, address, INT64_MAX);
    return true;
}

void lti_links_punch(lti_links *links, lti_address address)
{
    if (links->capacity == 0) {
        start_dial(links, LTI_LINK_PUNCHED, to_enet(address), links->now_ns + PUNCH_NS);
        return;
    }
    punch *oldest = links->punches;
    for (punch *each = links->punches; each < links->punches + PUNCHES; each++)
        if (each->until_ns < oldest->until_ns)
            oldest = each;
    *oldest = (punch){ to_enet(address), links->now_ns + PUNCH_NS, links->now_ns - KNOCK_NS };
}

static void tend_dial(lti_links *links, dial *its)
{
    int64_t now_ns = links->now_ns;
    const slot *state = its->peer ? slot_of(its->peer) : NULL;
    if (state && now_ns - state->heard_ns < DOUBT_NS) {
        if (its->until_ns < now_ns + PUNCH_NS)
            its->until_ns = now_ns + PUNCH_NS;
    } else if (now_ns < its->until_ns && now_ns - its->knocked_ns >= KNOCK_NS) {
        its->knocked_ns = now_ns;
        lti_links_send_bare(links, its->address, &its->knock, sizeof its->knock);
    }
}

bool lti_links_next_from_answer(lti_links *links, int link, lti_link_event *event)
{
    dial *its = &links->dials[link];
    const lti_answer *answer = &its->answer;
    if (!its->has_answer)
        return false;
    /* The other end has started again, or a router has given us another port. */
    if (its->peer && slot_of(its->peer)->is_up && !answer->has_link)
        return lti_links_release(links, its->peer, event);
    its->has_answer = false;
    if (its->peer)
        return false;
    if (answer->version != LTI_NET_VERSION || answer->wrong_code || answer->full) {
        *event = (lti_link_event){ .type = LTI_LINK_REFUSED,
                                   .link = link,
                                   .is_relay = answer->is_relay };
        event->refusal = answer->version != LTI_NET_VERSION ? LTI_LINK_OTHER_VERSION
                         : answer->wrong_code               ? LTI_LINK_WRONG_CODE
                                                            : LTI_LINK_FULL;
        return true;
    }
    lti_links_fit_peers(links);
    its->is_relay = answer->is_relay;
    its->peer =
        enet_host_connect(links->host, &its->address, 1, lti_door_ticket(&links->door, answer));
    if (its->peer) {
        *slot_of(its->peer) = (slot){ .links = links, .link = link, .heard_ns = links->now_ns };
        its->knock = lti_door_knock(&links->door); /* so that answers on their way count no more */
        lti_links_flush(links);
    }
    return false;
}

void lti_links_tend_dials(lti_links *links)
{
    int64_t now_ns = links->now_ns;
    for (int i = 0; i < LTI_LINK_ACCEPTED; i++)
        tend_dial(links, &links->dials[i]);
    for (punch *each = links->punches; each < links->punches + PUNCHES; each++)
        if (now_ns < each->until_ns && now_ns - each->sent_ns >= KNOCK_NS) {
            each->sent_ns = now_ns;
            lti_links_send_bare(links, each->address, LTI_PUNCH_MARK, 4);
        }
}
