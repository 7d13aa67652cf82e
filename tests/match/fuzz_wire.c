/* Reads any bytes as a packet, as a host's terms and as a stream of input. */
#include "timeline/match/terms.h"
#include "timeline/match/track.h"

#include <stdlib.h>
#include <string.h>

/* What can be read can be written, and reads back the same. */
static void read_stream(const uint8_t *bytes, size_t size)
{
    lti_buffer stream = { 0 }, copy = { 0 };
    lti_put_bytes(&stream, bytes, size);
    lti_track reader = { 0 }, writer = { 0 }, checker = { 0 };
    lti_turn turn, again;
    while (reader.ticks < 40 && lti_track_read(&reader, 0, 2, &stream, &turn)) {
        lti_track_write(&writer, 0, &turn, &copy);
        if (!lti_track_read(&checker, 0, 1, &copy, &again) ||
            again.message_count != turn.message_count ||
            lt_hash(0, &again.input, sizeof again.input) !=
                lt_hash(0, &turn.input, sizeof turn.input))
            abort();
    }
    lt_free(stream.bytes);
    lt_free(copy.bytes);
}

static void read_terms(const uint8_t *bytes, size_t size)
{
    lti_terms terms = { 0 };
    bool known = lti_terms_read(&terms, &(lti_reader){ bytes, 0, size, false });
    for (size_t i = 0; known && i < terms.start.option_count; i++) {
        const char *text = terms.options[i].text;
        if (text && (text[0] == '/' || strncmp(text, "../", 3) == 0 || strstr(text, "/../")))
            abort();
    }
    lt_free(terms.bytes.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    lti_packet packet;
    if (lti_packet_read(&(lti_reader){ bytes, 0, size, false }, &packet) &&
        packet.bytes + packet.size != bytes + size)
        abort();
    read_terms(bytes, size);
    read_stream(bytes, size);
    return 0;
}
