/* Everything that the transport decodes. The first byte chooses the decoder; the rest is cut into
 * packets, each behind its size. Checksums and seals are made right, to get past them. */
#include "net/session.h"
#include "net/wire/sieve.h"

#include <sodium.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct input {
    const uint8_t *data;
    size_t left;
} input;

/* A copy of its own, so that a read past its end shows. The caller frees it. */
static uint8_t *next_packet(input *in, size_t *size)
{
    if (in->left < 2)
        return NULL;
    *size = in->data[0] == 255 ? LTI_MAX_PIECE + 1 : (size_t)in->data[0] + 1;
    if (*size > in->left - 1)
        *size = in->left - 1;
    uint8_t *packet = malloc(*size);
    memcpy(packet, in->data + 1, *size);
    in->data += 1 + *size;
    in->left -= 1 + *size;
    return packet;
}

static void fuzz_invite(input in)
{
    char *text = calloc(in.left + 1, 1), again[LTI_INVITE_BYTES];
    memcpy(text, in.data, in.left);
    lti_invite first, second;
    if (lti_invite_parse(text, &first) &&
        !(lti_invite_format(&first, "", again) && lti_invite_parse(again, &second) &&
          first.place.port == second.place.port &&
          memcmp(first.code, second.code, LTI_CODE_BYTES) == 0))
        abort();
    free(text);
}

static void fuzz_sieve(input in)
{
    ENetChannel channel = { 0 };
    ENetPeer peer = { .state = ENET_PEER_STATE_CONNECTED, .channels = &channel, .channelCount = 1 };
    static ENetHost host;
    host.peers = &peer;
    host.peerCount = 1;
    while ((host.receivedData = next_packet(&in, &host.receivedDataLength))) {
        size_t at = host.receivedData[0] & 0x80 ? 4 : 2;
        if (host.receivedDataLength >= at + 4) {
            memset(host.receivedData + at, 0, 4);
            uint32_t sum = enet_crc32(
                &(ENetBuffer){ .data = host.receivedData, .dataLength = host.receivedDataLength },
                1);
            memcpy(host.receivedData + at, &sum, 4);
        }
        lti_datagram datagram;
        lti_sieve(&host, &datagram);
        free(host.receivedData);
    }
    host.peers = NULL;
}

static void fuzz_session(input in, lti_paths *paths)
{
    lti_session *session = lti_session_create(paths);
    session->peer = 0;
    session->seal.has_keys = true;
    lti_seal other = { .has_keys = true };
    size_t size;
    for (uint8_t *packet; (packet = next_packet(&in, &size)); free(packet)) {
        uint8_t sealed[LTI_MAX_PACKET], plain[LTI_MAX_PACKET];
        int path = packet[0] & 0x80 ? LTI_FIRST_RELAYED : LTI_LINK_ACCEPTED;
        lti_seal_close(&other, packet[0] & 7, packet + 1, size - 1, sealed);
        lti_session_receive(session, path, packet, size, plain);
        lti_session_receive(session, path, sealed, size - 1 + LTI_SEAL_BYTES, plain);
        for (lt_peer_event event; lti_session_next_event(session, &event);)
            if (event.type == LT_PEER_MESSAGE)
                lti_session_send(session, event.data, event.size, true);
        paths->now_ns += (packet[0] >> 3 & 15) * INT64_C(300000000);
        lti_session_tend(session, true);
        while (lti_session_send_piece(session)) {
        }
    }
    lti_session_destroy(session);
}

static void fuzz_relay_messages(input in, lti_paths *paths)
{
    size_t size;
    for (uint8_t *packet; (packet = next_packet(&in, &size)); free(packet)) {
        lti_path_event event;
        if (lti_paths_hear_relay(paths, packet, size, &event) &&
            (event.path < LTI_FIRST_RELAYED || event.path >= LTI_PATHS))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* It has no link, so nothing is sent. */
    static lti_links *links;
    if (!links)
        links = lti_links_create(&(lti_links_desc){ .listen = &(lti_place){ "127.0.0.1", 0 } });
    if (size == 0 || !links)
        return 0;
    input in = { data + 1, size - 1 };
    lti_paths paths = {
        .links = links, .is_host = data[0] & 4, .hidden = true, .now_ns = 1, .rate = 1 << 20
    };
    switch (data[0] & 3) {
    case 0:
        fuzz_invite(in);
        break;
    case 1:
        fuzz_sieve(in);
        break;
    case 2:
        fuzz_session(in, &paths);
        break;
    default:
        fuzz_relay_messages(in, &paths);
    }
    return 0;
}
