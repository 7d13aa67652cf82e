/* The replay format, which docs/formats.md describes. Rewind keeps its input in the same form. */
#ifndef LATIDO_SIM_FORMAT_H
#define LATIDO_SIM_FORMAT_H

#include "sim/inbox.h"

#define LTI_REPLAY_MAGIC "LTREPLAY"
#define LTI_REPLAY_SEAL "LTCLOSED"
#define LTI_FIRST_CHECK UINT32_C(2166136261)

enum {
    LTI_REPLAY_FORMAT = 2,
    LTI_MAGIC_SIZE = 8,
    LTI_BLOCK_TICKS = 60, /* from one state hash to the next */
    LTI_MAX_TEXT_SIZE = 4095
};

typedef enum lti_op {
    LTI_OP_HASH = 0x01,
    LTI_OP_OPEN = 0x02,
    LTI_OP_CLOSE = 0x03,
    LTI_OP_ACTION = 0x10,
    LTI_OP_MOUSE = 0x11,
    LTI_OP_MOTION = 0x12,
    LTI_OP_WHEEL = 0x13,
    LTI_OP_TEXT = 0x14,
    LTI_OP_MESSAGE = 0x15,
    LTI_OP_SECONDS = 0x16, /* for rewinding a variable-step game; never in a file */
    LTI_OP_PLAYER = 0x17,  /* whose the tick's next pointer changes, text and messages are */
    LTI_OP_SEATS = 0x18,
    LTI_OP_TICK = 0x40,  /* plus the tick's place in its block */
    LTI_OP_TOGGLE = 0x80 /* plus 32 times the player, plus the action */
} lti_op;

/* A place in the bytes, and the checksum of all before it. */
typedef struct lti_cursor {
    uint64_t offset;
    uint32_t check;
} lti_cursor;

struct lt_replay {
    lt_replay_info info;
    uint8_t *bytes;
    size_t size; /* of the part that is whole */
    lti_cursor first_tick;
    uint64_t start_hash;
    lt_start_option options[LT_MAX_OPTIONS];
};

/* Takes bytes into a checksum (FNV-1a), or back out of it. */
uint32_t lti_check_forward(uint32_t check, const uint8_t *bytes, size_t size);
uint32_t lti_check_backward(uint32_t check, const uint8_t *bytes, size_t size);

void lti_write_header(lti_buffer *out, const lt_sim_desc *desc, uint64_t start_hash);

/* Reads into replay->info, which then points into the bytes. */
bool lti_read_header(lti_reader *in, lt_replay *replay);

/* Writes nothing if the tick only goes on as `last` did. */
void lti_write_tick(lti_buffer *out, int64_t tick, const lt_tick_input *last,
                    const lt_tick_input *input, const lti_inbox *inbox);

/* Turns the last tick's input into this one's. False on bytes that make no sense. */
bool lti_read_tick(lti_reader *in, int64_t tick, lt_tick_input *input, lti_inbox *inbox);

/* The place in its block of the tick whose input starts at this byte, or -1. */
static inline int lti_tick_place(int op)
{
    return op >= LTI_OP_TICK && op < LTI_OP_TICK + LTI_BLOCK_TICKS ? op - LTI_OP_TICK : -1;
}

#endif
