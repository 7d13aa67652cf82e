#include "sieve.h"

#include "links.h"

#include <string.h>

/* ENet sums with the connection's number in the checksum's place. */
static uint32_t checksum_of(uint8_t *data, size_t size, size_t at, uint32_t seed)
{
    ENetBuffer parts[3] = { { .data = data, .dataLength = at },
                            { .data = &seed, .dataLength = sizeof seed },
                            { .data = data + at + 4, .dataLength = size - at - 4 } };
    return enet_crc32(parts, 3);
}

/* How many bytes follow the command, or -1 if it is not to be let through. */
static int payload_size(const ENetProtocol *command, const ENetPeer *peer)
{
    int kind = command->header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (!peer)
        return kind == ENET_PROTOCOL_COMMAND_CONNECT ? 0 : -1;
    switch (kind) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        return 0;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return peer->channelCount ? ENET_NET_TO_HOST_16(command->sendReliable.dataLength) : -1;
    default:
        return -1;
    }
}

static bool is_too_early(const ENetProtocol *command, const ENetPeer *peer)
{
    uint16_t number = ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber);
    int ahead = (uint16_t)(number - peer->channels[0].incomingReliableSequenceNumber);
    return ahead > LTI_MAX_AHEAD && ahead < 0x8000;
}

/* Returns the end of the commands that are kept, or NULL if one is not to be let through. A message
 * that is too early is cut out: it goes unacknowledged, and so is sent again. */
static uint8_t *sift_commands(uint8_t *at, size_t left, lti_datagram *datagram)
{
    uint8_t *kept = at;
    do {
        ENetProtocol command;
        int kind = at[0] & ENET_PROTOCOL_COMMAND_MASK;
        size_t size = kind < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(at[0]) : 0;
        if (size == 0 || size > left)
            return NULL;
        memcpy(&command, at, size);
        int payload = payload_size(&command, datagram->peer);
        if (payload < 0 || payload > LTI_MAX_LINK_MESSAGE || (size_t)payload > left - size)
            return NULL;
        size += (size_t)payload;
        if (!datagram->peer) {
            datagram->ticket = ENET_NET_TO_HOST_32(command.connect.data);
            return size == left ? at + size : NULL;
        }
        datagram->hangs_up |= kind == ENET_PROTOCOL_COMMAND_DISCONNECT;
        datagram->acknowledgements += kind == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE;
        if (kind != ENET_PROTOCOL_COMMAND_SEND_RELIABLE || !is_too_early(&command, datagram->peer))
            kept = (uint8_t *)memmove(kept, at, size) + size;
        at += size;
        left -= size;
    } while (left > 0);
    return kept;
}

bool lti_sieve(ENetHost *host, lti_datagram *datagram)
{
    *datagram = (lti_datagram){ 0 };
    uint8_t *data = host->receivedData;
    size_t size = host->receivedDataLength;
    if (size < 2)
        return false;
    unsigned first = (unsigned)data[0] << 8 | data[1];
    size_t checksum_at = first & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 4 : 2;
    if (size <= checksum_at + 4 || first & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)
        return false;

    size_t index = first & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (index != ENET_PROTOCOL_MAXIMUM_PEER_ID) {
        if (index >= host->peerCount)
            return false;
        ENetPeer *peer = datagram->peer = &host->peers[index];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED ||
            peer->address.host != host->receivedAddress.host ||
            peer->address.port != host->receivedAddress.port)
            return false;
    }
    uint32_t seed = datagram->peer ? datagram->peer->connectID : 0;
    memcpy(&datagram->checksum, data + checksum_at, sizeof datagram->checksum);
    if (datagram->checksum != checksum_of(data, size, checksum_at, seed))
        return false;
    const uint8_t *end = sift_commands(data + checksum_at + 4, size - checksum_at - 4, datagram);
    if (end && end < data + size) {
        host->receivedDataLength = (size_t)(end - data);
        uint32_t checksum = checksum_of(data, host->receivedDataLength, checksum_at, seed);
        memcpy(data + checksum_at, &checksum, sizeof checksum);
    }
    return end != NULL;
}
