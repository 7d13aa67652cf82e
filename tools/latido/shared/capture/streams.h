/* The streams that a capture interleaves, one for each process and swap chain. */
#ifndef LATIDO_TOOL_STREAMS_H
#define LATIDO_TOOL_STREAMS_H

#include "capture.h"
#include "lines.h"

typedef struct stream {
    stream_name name;
    uint64_t key;
    size_t frames;
} stream;

/* Zero is an empty table. */
typedef struct streams {
    stream *all; /* in the order that they were met */
    uint32_t count;
    uint32_t *slots; /* a hash table of places in all, plus one */
    uint32_t slot_count;
} streams;

/* Counts a frame for a stream, which is added if it is new, and gives the stream's place. */
bool streams_count_frame(streams *table, span process, span process_id, span swap_chain,
                         uint32_t *place);

/* The stream that capture_read takes. If there is none, the error lists those that there are. */
const stream *streams_choose(const streams *table, const char *process);
bool stream_is_compositor(const stream *candidate);
void streams_free(streams *table);

#endif
