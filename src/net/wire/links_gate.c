/* Every datagram comes here first. */
#include "links_enet.h"

#include "sieve.h"

enum {
    PER_PORT = 3,   /* links from one address and port, which may have dialled again */
    HALF_OPEN = 64, /* handshakes with one IP address */
    STEPS_PER_SECOND = 8000000
};

/* Whether one more link from there may be accepted. */
static bool has_room(const lti_links *links, ENetAddress from, bool *has_link)
{
    int all = 0, half_open = 0, from_port = 0;
    for (size_t i = 0; i < links->host->peerCount; i++) {
        const ENetPeer *peer = &links->host->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED || slot_of(peer)->link < LTI_LINK_ACCEPTED)
            continue;
        all++;
        half_open += peer->address.host == from.host && !slot_of(peer)->is_up;
        from_port += same_address(peer->address, from);
    }
    *has_link = from_port > 0;
    return all < links->capacity && half_open < HALF_OPEN && from_port < PER_PORT;
}

static bool take_knock(lti_links *links, ENetAddress from, const uint8_t *data)
{
    lti_knock knock;
    memcpy(&knock, data, sizeof knock);
    lti_answer answer = lti_door_answer(&links->door, &knock, from_enet(from), links->now_ns);
    bool has_link = false;
    answer.full = !answer.wrong_code && !has_room(links, from, &has_link);
    answer.has_link = has_link;
    lti_links_send_bare(links, from, &answer, sizeof answer);
    return !answer.wrong_code && knock.version == LTI_NET_VERSION;
}

static bool take_answer(lti_links *links, ENetAddress from, const uint8_t *data)
{
    lti_answer answer;
    memcpy(&answer, data, sizeof answer);
    for (dial *each = links->dials; each < links->dials + LTI_LINK_ACCEPTED; each++)
        if (links->now_ns < each->until_ns && each->address.port == from.port &&
            memcmp(answer.nonce, each->knock.nonce, sizeof answer.nonce) == 0) {
            each->alias = from;
            each->answer = answer;
            each->has_answer = true;
            return true;
        }
    return false;
}

static bool take_bare(lti_links *links, ENetAddress from, const uint8_t *data, size_t size)
{
    if (size >= sizeof(lti_knock) && memcmp(data, LTI_KNOCK_MARK, 4) == 0)
        return links->capacity > 0 && take_knock(links, from, data);
    if (size >= sizeof(lti_answer) && memcmp(data, LTI_ANSWER_MARK, 4) == 0)
        return take_answer(links, from, data);
    return size == 4 && memcmp(data, LTI_PUNCH_MARK, 4) == 0;
}

static bool admits(lti_links *links, ENetAddress from, uint32_t ticket)
{
    bool has_link;
    lti_links_fit_peers(links);
    return lti_door_admits(&links->door, ticket, from_enet(from), links->now_ns) &&
           has_room(links, from, &has_link);
}

/* For each acknowledgement ENet may step through all that it holds for the link. */
static bool lets_in(const lti_datagram *datagram)
{
    slot *its = slot_of(datagram->peer);
    uint32_t checksum = datagram->checksum;
    int64_t steps = (int64_t)datagram->acknowledgements * its->queued;
    uint32_t *recent = &its->recent[checksum % REMEMBERED];
    if (*recent == checksum || !lti_allowance_take(&its->steps, its->links->now_ns, steps,
                                                   STEPS_PER_SECOND, STEPS_PER_SECOND))
        return false;
    *recent = checksum;
    its->heard_ns = its->links->now_ns;
    return true;
}

int ENET_CALLBACK lti_links_intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    lti_links *links = slot_of(host->peers)->links;
    ENetAddress from = host->receivedAddress;
    for (const dial *each = links->dials; each < links->dials + LTI_LINK_ACCEPTED; each++)
        if (each->peer && same_address(each->alias, from))
            host->receivedAddress = each->address;
    lti_datagram datagram;
    if (!lti_sieve(host, &datagram)) {
        if (take_bare(links, from, host->receivedData, host->receivedDataLength))
            return 1;
    } else if (datagram.hangs_up) {
        /* ENet would throw away what has come before it and is still unread. */
        slot_of(datagram.peer)->has_hung_up = true;
        links->checked = 0;
        return 1;
    } else if (datagram.peer ? lets_in(&datagram) : admits(links, from, datagram.ticket)) {
        return 0;
    }
    links->traffic.packets_refused++;
    return 1;
}
