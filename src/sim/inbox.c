#include "sim/inbox.h"

enum {
    ALIGNMENT = 16
};

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

bool lti_inbox_add(lti_inbox *inbox, const lt_message *message)
{
    if (inbox->count == LT_MAX_MESSAGES)
        return lt_fail("a tick can have at most %d messages", LT_MAX_MESSAGES);
    if (message->size > LT_MAX_MESSAGE_BYTES - inbox->total_size)
        return lt_fail("a tick's messages can hold at most %d bytes", LT_MAX_MESSAGE_BYTES);
    if (message->size > 0 && !message->data)
        return lt_fail("a message has a size but no data");

    static const uint8_t gap[ALIGNMENT];
    inbox->data.out_of_memory = false;
    if (!lti_buffer_reserve(&inbox->data, aligned(message->size)))
        return false;
    lti_put_bytes(&inbox->data, message->data, message->size);
    lti_put_bytes(&inbox->data, gap, aligned(message->size) - message->size);
    inbox->total_size += message->size;
    inbox->messages[inbox->count] = *message;
    if (message->player < 0 || message->player >= LT_MAX_PLAYERS) /* older code never sets it */
        inbox->messages[inbox->count].player = 0;
    inbox->count++;

    size_t offset = 0; /* the buffer may have moved */
    for (lt_message *m = inbox->messages; m < inbox->messages + inbox->count; m++) {
        m->data = m->size > 0 ? inbox->data.bytes + offset : NULL;
        offset += aligned(m->size);
    }
    return true;
}

bool lti_inbox_add_all(lti_inbox *inbox, const lti_inbox *more)
{
    bool ok = true;
    for (size_t i = 0; ok && i < more->count; i++)
        ok = lti_inbox_add(inbox, &more->messages[i]);
    return ok;
}

void lti_inbox_clear(lti_inbox *inbox)
{
    inbox->count = inbox->total_size = inbox->data.size = 0;
}
