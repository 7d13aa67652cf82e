#include "timeline/match/wire.h"

#include "sim/format.h"

#include <string.h>

void lti_put_count(lti_buffer *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        lti_put(out, number | 0x80, 1);
    lti_put(out, number, 1);
}

uint64_t lti_get_count(lti_reader *in, uint64_t most)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 42; shift += 7) {
        uint64_t byte = lti_get(in, 1);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80 && number <= most)
            return number;
        if (byte < 0x80)
            break;
    }
    in->ran_out = true;
    return 0;
}

void lti_put_signed(lti_buffer *out, int64_t number)
{
    lti_put_count(out, (uint64_t)(number < 0 ? -2 * number - 1 : 2 * number));
}

int64_t lti_get_signed(lti_reader *in, uint32_t most)
{
    int64_t folded = (int64_t)lti_get_count(in, 2 * (uint64_t)most + 1);
    return folded % 2 ? -(folded / 2) - 1 : folded / 2;
}

void lti_put_text(lti_buffer *out, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    lti_put_count(out, size);
    lti_put_bytes(out, text, size);
}

const char *lti_get_text(lti_reader *in)
{
    size_t size = (size_t)lti_get_count(in, LTI_MAX_TEXT_SIZE + 1);
    const uint8_t *text = size > 0 ? lti_get_bytes(in, size) : NULL;
    if (text && memchr(text, 0, size) != text + size - 1)
        in->ran_out = true;
    return in->ran_out ? NULL : (const char *)text;
}

void lti_packet_write(lti_buffer *out, const lti_packet *packet)
{
    lti_put(out, LTI_PACKET | packet->parts, 1);
    lti_put_count(out, packet->term);
    lti_put_count(out, packet->ack);
    lti_put_count(out, packet->offset);
    if (packet->parts & LTI_PART_TICKS) {
        lti_put_count(out, (uint64_t)packet->ticks[0]);
        for (int seat = 1; seat < LT_MAX_PLAYERS; seat++)
            lti_put_signed(out, packet->ticks[seat] - packet->ticks[0]);
        lti_put_count(out, (uint64_t)packet->unconfirmed);
    }
    if (packet->parts & LTI_PART_TIMING) {
        lti_put(out, packet->stamp, 2);
        lti_put(out, packet->echo, 2);
        lti_put(out, (uint16_t)packet->lag, 2);
    }
    if (packet->parts & LTI_PART_GRANT) {
        lti_put(out, packet->seated, 1);
        lti_put_count(out, (uint64_t)packet->first_tick);
    }
    if (packet->parts & LTI_PART_LOBBY) {
        lti_put_count(out, (uint64_t)packet->machines);
        lti_put_count(out, (uint64_t)packet->machines_wanted);
    }
    if (packet->parts & LTI_PART_CHECK) {
        lti_put_count(out, (uint64_t)packet->check_ticks);
        lti_put(out, packet->check_hash, 4);
    }
    lti_put_bytes(out, packet->bytes, packet->size);
}

static void read_ticks(lti_reader *in, int64_t ticks[LT_MAX_PLAYERS])
{
    ticks[0] = (int64_t)lti_get_count(in, LTI_MAX_MATCH_TICKS);
    for (int seat = 1; seat < LT_MAX_PLAYERS; seat++) {
        ticks[seat] = ticks[0] + lti_get_signed(in, LT_MAX_INPUT_AHEAD);
        in->ran_out |= ticks[seat] < 0;
    }
}

bool lti_packet_read(lti_reader *in, lti_packet *packet)
{
    *packet = (lti_packet){ .parts = (unsigned)lti_get(in, 1) ^ LTI_PACKET };
    packet->term = (uint32_t)lti_get_count(in, UINT32_MAX);
    packet->ack = (size_t)lti_get_count(in, LTI_MAX_LOG_BYTES);
    packet->offset = (size_t)lti_get_count(in, LTI_MAX_LOG_BYTES);
    if (packet->parts & LTI_PART_TICKS) {
        read_ticks(in, packet->ticks);
        packet->unconfirmed = (int64_t)lti_get_count(in, (uint64_t)packet->ticks[0]);
    }
    if (packet->parts & LTI_PART_TIMING) {
        packet->stamp = (uint16_t)lti_get(in, 2);
        packet->echo = (uint16_t)lti_get(in, 2);
        packet->lag = (int16_t)lti_get(in, 2);
    }
    if (packet->parts & LTI_PART_GRANT) {
        packet->seated = lti_get_count(in, 1);
        packet->first_tick = (int64_t)lti_get_count(in, LTI_MAX_MATCH_TICKS);
    }
    if (packet->parts & LTI_PART_LOBBY) {
        packet->machines = (int)lti_get_count(in, LT_MAX_PLAYERS);
        packet->machines_wanted = (int)lti_get_count(in, LT_MAX_PLAYERS);
    }
    if (packet->parts & LTI_PART_CHECK) {
        packet->check_ticks = (int64_t)lti_get_count(in, LTI_MAX_MATCH_TICKS);
        packet->check_hash = (uint32_t)lti_get(in, 4);
    }
    packet->size = in->size - in->at;
    packet->bytes = lti_get_bytes(in, packet->size);
    return !in->ran_out && packet->parts < 2 * LTI_PART_READY;
}
