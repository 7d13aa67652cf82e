/* The messages of a match, as bytes. docs/online-protocol.md describes them. */
#ifndef LATIDO_MATCH_WIRE_H
#define LATIDO_MATCH_WIRE_H

#include "sim/bytes.h"

#include <latido/match.h>

#define LTI_MS INT64_C(1000000)
#define LTI_SECOND (1000 * LTI_MS)

enum {
    LTI_PROTOCOL = 1,
    LTI_MAX_LOG_BYTES = 1 << 28,
    LTI_MAX_MATCH_TICKS = 1 << 30,
    LTI_ALL_SEATS = (1 << LT_MAX_PLAYERS) - 1,
    LTI_STAMP_MASK = 0x7FFF,
    LTI_NO_ECHO = 0xFFFF,
    LTI_NO_LAG = INT16_MIN
};

/* A message's first byte. Hello's first two bytes and all of refuse are the same in every protocol.
 */
typedef enum lti_kind {
    LTI_HELLO = 1,
    LTI_REFUSE = 2,
    LTI_WELCOME = 3,
    LTI_BYE = 4,
    LTI_END = 5,
    LTI_DIVERGED = 6,
    LTI_STATE = 7,
    LTI_PACKET = 0x80 /* plus its parts */
} lti_kind;

typedef enum lti_packet_part {
    LTI_PART_TICKS = 1,
    LTI_PART_TIMING = 2,
    LTI_PART_GRANT = 4, /* this and the next come from the host */
    LTI_PART_LOBBY = 8,
    LTI_PART_CHECK = 16, /* this and the next come from a guest */
    LTI_PART_READY = 32
} lti_packet_part;

/* A piece of the sender's stream, and what else it has to say just now. */
typedef struct lti_packet {
    unsigned parts;
    uint32_t term; /* counts the times that this guest's seats were given or taken */
    size_t ack;    /* how much of the other stream has arrived */
    size_t offset, size;
    const uint8_t *bytes;

    int64_t ticks[LT_MAX_PLAYERS]; /* of each seat that the stream covers, up to this piece's end */
    int64_t unconfirmed;           /* how many of seat 0's the host has not confirmed */
    uint16_t stamp, echo;          /* in ms */
    int16_t lag;                   /* in 64ths of a tick */
    bool seated;                   /* the grant: whether the guest plays in this term */
    int64_t first_tick;
    int machines, machines_wanted;
    int64_t check_ticks;
    uint32_t check_hash;
} lti_packet;

void lti_packet_write(lti_buffer *out, const lti_packet *packet);
bool lti_packet_read(lti_reader *in, lti_packet *packet);

/* Seven bits to a byte, lowest first. One over `most` makes the reader run out. */
void lti_put_count(lti_buffer *out, uint64_t number);
uint64_t lti_get_count(lti_reader *in, uint64_t most);
void lti_put_signed(lti_buffer *out, int64_t number);
int64_t lti_get_signed(lti_reader *in, uint32_t most);

/* With its final zero, so that what is read points into the message. NULL stays NULL. */
void lti_put_text(lti_buffer *out, const char *text);
const char *lti_get_text(lti_reader *in);

static inline bool lti_read_whole(const lti_reader *in)
{
    return !in->ran_out && in->at == in->size;
}

static inline int64_t lti_least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t lti_most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
