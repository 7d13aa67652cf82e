/* One end of a connection: it gets a stream of bytes across, and times the link. */
#ifndef LATIDO_MATCH_CHANNEL_H
#define LATIDO_MATCH_CHANNEL_H

#include "timeline/match/wire.h"

enum {
    LTI_PINGS = 16,
    LTI_STREAM_ROOM = 1 << 14 /* at first: half an hour of keys */
};

/* The transport, with the time of this frame and the message being written. */
typedef struct lti_outlet {
    lt_transport transport;
    lti_buffer message;
    int64_t now_ns;
} lti_outlet;

/* How many ticks this end's input is ahead of the other's when that arrives, as each end sees it.
 * The two are equal when the machines are level. */
typedef struct lti_lag {
    int64_t ticks, measured_ticks; /* the other end's, newest and when last measured */
    double here, there;
    int samples, strays;
    bool has_there;
} lti_lag;

typedef struct lti_channel {
    int peer;
    size_t acked, sent_reliably; /* of the outgoing stream */
    int64_t heard_ns, sent_ns;
    double credit; /* in packets */
    unsigned packets;

    uint16_t stamp;   /* the other end's last */
    int64_t stamp_ns; /* when that came */
    bool has_stamp;
    uint16_t pings[LTI_PINGS];
    unsigned ping_count;
    lti_lag lag;
} lti_channel;

/* Starts the outlet's message; lti_post sends it reliably. */
lti_buffer *lti_compose(lti_outlet *outlet, lti_kind kind);
void lti_post(lti_outlet *outlet, int peer);

typedef enum lti_urgency {
    LTI_WATCHING,
    LTI_IDLE,    /* a player, but not playing */
    LTI_WAITING, /* playing, with no new tick */
    LTI_TICKED,
    LTI_FORWARD /* another guest's input has changed */
} lti_urgency;

/* Sends a packet with this head and all of the stream that is not acknowledged, if one is due. */
bool lti_channel_send(lti_channel *channel, lti_outlet *outlet, lti_packet head,
                      const lti_buffer *stream, lti_urgency urgency);

/* Sends the rest reliably, as the last that the other end will get, unless it is too much. */
void lti_channel_finish(lti_channel *channel, lti_outlet *outlet, lti_packet head,
                        const lti_buffer *stream);

/* Takes a packet's times. */
void lti_channel_hear(lti_channel *channel, const lti_packet *packet, int64_t now_ns);

/* Takes its acknowledgement. False if that is of more than there is. */
bool lti_channel_ack(lti_channel *channel, const lti_packet *packet, const lti_buffer *stream);

/* Adds what is new in a packet to the incoming stream. False if it has to wait for earlier bytes.
 */
bool lti_stream_take(lti_buffer *stream, const lti_packet *packet);

/* The quickest of the last round trips, which leaves out the waits for a frame. */
double lti_channel_ping_ms(const lti_channel *channel);

/* Once a frame, before its ticks, with how many ticks of its own input this end has. */
void lti_lag_measure(lti_lag *lag, int64_t own_ticks);

/* How many ticks this end is ahead; false until that is known. */
bool lti_lag_lead(const lti_lag *lag, double *lead);

#endif
