#include "sim/bytes.h"

#include <string.h>

bool lti_buffer_reserve(lti_buffer *buffer, size_t more)
{
    if (buffer->out_of_memory)
        return false;
    if (more <= buffer->room - buffer->size)
        return true;
    size_t needed = buffer->size + more;
    uint8_t *grown = lt_realloc(buffer->bytes, needed, 2);
    if (!grown) {
        buffer->out_of_memory = true;
        return false;
    }
    buffer->bytes = grown;
    buffer->room = needed * 2;
    return true;
}

void lti_put_bytes(lti_buffer *buffer, const void *bytes, size_t size)
{
    if (size > 0 && lti_buffer_reserve(buffer, size)) {
        memcpy(buffer->bytes + buffer->size, bytes, size);
        buffer->size += size;
    }
}

void lti_put(lti_buffer *buffer, uint64_t number, size_t size)
{
    uint8_t bytes[sizeof number];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
    lti_put_bytes(buffer, bytes, size);
}

void lti_put_float(lti_buffer *buffer, float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    lti_put(buffer, bits, sizeof bits);
}

void lti_put_double(lti_buffer *buffer, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    lti_put(buffer, bits, sizeof bits);
}

const uint8_t *lti_get_bytes(lti_reader *reader, size_t size)
{
    if (reader->ran_out || size > reader->size - reader->at) {
        reader->ran_out = true;
        return NULL;
    }
    reader->at += size;
    return reader->bytes + reader->at - size;
}

uint64_t lti_get(lti_reader *reader, size_t size)
{
    const uint8_t *bytes = lti_get_bytes(reader, size);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < size; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

float lti_get_float(lti_reader *reader)
{
    uint32_t bits = (uint32_t)lti_get(reader, sizeof bits);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

double lti_get_double(lti_reader *reader)
{
    uint64_t bits = lti_get(reader, sizeof bits);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}
