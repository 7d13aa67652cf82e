/* Reliable messages between two ends, whatever becomes of the links between them.
 *
 * ENet repairs losses on a link, but a link may break, and a relay may be started again. So the
 * messages are numbered as one stream of bytes, each behind its size, and kept until the far end
 * has them. After a change of path the sender goes back to that point. */
#ifndef LATIDO_NET_STREAM_H
#define LATIDO_NET_STREAM_H

#include <latido/transport.h>

enum {
    LTI_MAX_PIECE = 4 + 1024,    /* its place in the stream, and bytes */
    LTI_STREAM_WINDOW = 1 << 16, /* bytes under way, which bounds what a relay holds */
    LTI_MAX_BACKLOG = 32 << 20
};

/* In the place of a size: why nothing follows. */
#define LTI_END_LEFT UINT32_C(0xFFFFFFFF)
#define LTI_END_FULL UINT32_C(0xFFFFFFFE)

typedef struct lti_queue {
    uint8_t *bytes;
    size_t start, end, capacity;
} lti_queue;

/* A zeroed one is ready. Places in the stream wrap around. */
typedef struct lti_stream {
    lti_queue out, in;
    uint32_t acknowledged, received;
    size_t sent, most_sent; /* of `out` */
} lti_stream;

void lti_stream_free(lti_stream *stream);

/* `head` is the message's size, or an LTI_END_. False past the backlog's limit. */
bool lti_stream_write(lti_stream *stream, uint32_t head, const void *data, size_t size);

/* The size of the next piece to send, or 0 if there is none or the window is full. */
size_t lti_stream_next_piece(lti_stream *stream, uint8_t piece[LTI_MAX_PIECE]);

/* Returns whether that was progress. */
bool lti_stream_acknowledge(lti_stream *stream, uint32_t received);
void lti_stream_go_back(lti_stream *stream);
bool lti_stream_is_delivered(const lti_stream *stream);

/* Ignores a piece that brings nothing new or would leave a gap. Read all there is before giving
 * it the next. */
void lti_stream_take_piece(lti_stream *stream, const uint8_t *piece, size_t size);

/* Gives the next message, valid until the next piece. A head above LT_MAX_RELIABLE_BYTES has no
 * data, and is the last. */
bool lti_stream_read(lti_stream *stream, uint32_t *head, const uint8_t **data);

#endif
