/* Little-endian numbers into a growing buffer, and out of a bounded one. Both remember a failure,
 * so that a caller checks once, at the end. */
#ifndef LATIDO_SIM_BYTES_H
#define LATIDO_SIM_BYTES_H

#include <latido/math.h>

typedef struct lti_buffer {
    uint8_t *bytes;
    size_t size, room;
    bool out_of_memory;
} lti_buffer;

bool lti_buffer_reserve(lti_buffer *buffer, size_t more);
void lti_put_bytes(lti_buffer *buffer, const void *bytes, size_t size);
void lti_put(lti_buffer *buffer, uint64_t number, size_t size);
void lti_put_float(lti_buffer *buffer, float number);
void lti_put_double(lti_buffer *buffer, double number);

typedef struct lti_reader {
    const uint8_t *bytes;
    size_t at, size;
    bool ran_out;
} lti_reader;

/* Past the end these give NULL or 0. */
const uint8_t *lti_get_bytes(lti_reader *reader, size_t size);
uint64_t lti_get(lti_reader *reader, size_t size);
float lti_get_float(lti_reader *reader);
double lti_get_double(lti_reader *reader);

/* The next byte without taking it, or -1. */
static inline int lti_peek(const lti_reader *reader)
{
    return reader->at < reader->size ? reader->bytes[reader->at] : -1;
}

#endif
