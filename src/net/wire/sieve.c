#include "sieve.h"

#include "links.h"

#include <string.h>

/* What may wait behind a lost reliable message. */
#define MAX_AHEAD 8192
#define MAX_AHEAD_BYTES (1 << 20)

static bool checksum_holds(uint8_t *data, size_t size, size_t at, uint32_t seed, uint32_t *checksum)
{
    /* ENet sums with the connection's number in the checksum's place. */
    ENetBuffer parts[3] = { { .data = data, .dataLength = at },
                            { .data = &seed, .dataLength = sizeof seed },
                            { .data = data + at + 4, .dataLength = size - at - 4 } };
    memcpy(checksum, data + at, sizeof *checksum);
    return enet_crc32(parts, 3) == *checksum;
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

static bool ends_link(const ENetProtocol *command, const ENetPeer *peer)
{
    int kind = command->header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (kind != ENET_PROTOCOL_COMMAND_SEND_RELIABLE)
        return kind == ENET_PROTOCOL_COMMAND_DISCONNECT;
    uint16_t number = ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber);
    int ahead = (uint16_t)(number - peer->channels[0].incomingReliableSequenceNumber);
    bool waits = ahead > 1 && ahead < 0x8000;
    return waits && (ahead > MAX_AHEAD || peer->totalWaitingData > MAX_AHEAD_BYTES);
}

static bool commands_hold(const uint8_t *at, size_t left, lti_datagram *datagram)
{
    do {
        ENetProtocol command;
        bool is_known = (at[0] & ENET_PROTOCOL_COMMAND_MASK) < ENET_PROTOCOL_COMMAND_COUNT;
        size_t size = is_known ? enet_protocol_command_size(at[0]) : 0;
        if (size == 0 || size > left)
            return false;
        memcpy(&command, at, size);
        int payload = payload_size(&command, datagram->peer);
        if (payload < 0 || payload > LTI_MAX_LINK_MESSAGE || (size_t)payload > left - size)
            return false;
        if (!datagram->peer) {
            datagram->ticket = ENET_NET_TO_HOST_32(command.connect.data);
            return size == left;
        }
        datagram->hangs_up |= ends_link(&command, datagram->peer);
        at += size + (size_t)payload;
        left -= size + (size_t)payload;
    } while (left > 0);
    return true;
}

bool lti_sieve(const ENetHost *host, lti_datagram *datagram)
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
    return checksum_holds(data, size, checksum_at, seed, &datagram->checksum) &&
           commands_hold(data + checksum_at + 4, size - checksum_at - 4, datagram);
}
