#include "stream.h"

#include "wire/bytes.h"

#include <string.h>

static size_t length_of(const lti_queue *queue)
{
    return queue->end - queue->start;
}

/* Room for more bytes at the end, or NULL. */
static uint8_t *extend(lti_queue *queue, size_t size)
{
    size_t length = length_of(queue);
    if (size > queue->capacity - queue->end) {
        /* Half is left free, so that moving the bytes takes constant time for each. */
        size_t wanted = 2 * (length + size);
        if (wanted > queue->capacity) {
            uint8_t *bytes = lt_realloc(queue->bytes, wanted, 1);
            if (!bytes)
                return NULL;
            queue->bytes = bytes;
            queue->capacity = wanted;
        }
        memmove(queue->bytes, queue->bytes + queue->start, length);
        queue->start = 0;
        queue->end = length;
    }
    queue->end += size;
    return queue->bytes + queue->end - size;
}

void lti_stream_free(lti_stream *stream)
{
    lt_free(stream->out.bytes);
    lt_free(stream->in.bytes);
    *stream = (lti_stream){ 0 };
}

bool lti_stream_write(lti_stream *stream, uint32_t head, const void *data, size_t size)
{
    if (length_of(&stream->out) + 4 + size > LTI_MAX_BACKLOG)
        return lt_fail("more than %d MB are waiting to be sent", LTI_MAX_BACKLOG >> 20);
    uint8_t *room = extend(&stream->out, 4 + size);
    if (!room)
        return false;
    lti_store_u32(room, head);
    if (size)
        memcpy(room + 4, data, size);
    return true;
}

size_t lti_stream_next_piece(lti_stream *stream, uint8_t piece[LTI_MAX_PIECE])
{
    size_t size = length_of(&stream->out) - stream->sent;
    if (size > LTI_MAX_PIECE - 4)
        size = LTI_MAX_PIECE - 4;
    if (size == 0 || stream->sent + size > LTI_STREAM_WINDOW)
        return 0;
    lti_store_u32(piece, stream->acknowledged + (uint32_t)stream->sent);
    memcpy(piece + 4, stream->out.bytes + stream->out.start + stream->sent, size);
    stream->sent += size;
    if (stream->most_sent < stream->sent)
        stream->most_sent = stream->sent;
    return 4 + size;
}

bool lti_stream_acknowledge(lti_stream *stream, uint32_t received)
{
    uint32_t gain = received - stream->acknowledged;
    if (gain == 0 || gain > stream->most_sent)
        return false;
    stream->acknowledged = received;
    stream->out.start += gain;
    stream->sent = stream->sent > gain ? stream->sent - gain : 0;
    stream->most_sent -= gain;
    return true;
}

void lti_stream_go_back(lti_stream *stream)
{
    stream->sent = 0;
}

bool lti_stream_is_delivered(const lti_stream *stream)
{
    return length_of(&stream->out) == 0;
}

void lti_stream_take_piece(lti_stream *stream, const uint8_t *piece, size_t size)
{
    if (size <= 4)
        return;
    uint32_t known = stream->received - lti_load_u32(piece);
    if (known >= size - 4)
        return;
    size_t fresh = size - 4 - known;
    uint8_t *room = extend(&stream->in, fresh);
    if (room) {
        memcpy(room, piece + 4 + known, fresh);
        stream->received += (uint32_t)fresh;
    }
}

bool lti_stream_read(lti_stream *stream, uint32_t *head, const uint8_t **data)
{
    lti_queue *in = &stream->in;
    if (length_of(in) < 4)
        return false;
    *head = lti_load_u32(in->bytes + in->start);
    size_t size = *head <= LT_MAX_RELIABLE_BYTES ? *head : 0;
    if (length_of(in) < 4 + size)
        return false;
    *data = in->bytes + in->start + 4;
    in->start += 4 + size;
    return true;
}
