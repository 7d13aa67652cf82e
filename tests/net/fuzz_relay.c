/* What the relay reads: the input as a browser's request, and as its members' doings, four bytes
 * for each. fuzz_net.c has its datagrams. */
#include "net/wire/links.h"
#include "relay/upgrade.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    NUMBERS = 8
};

typedef struct members {
    bool is_here[NUMBERS];
    uint8_t asked_for[NUMBERS], room[NUMBERS]; /* ids */
    int speaker;
} members;

static bool deliver(void *user, int member, const uint8_t *data, size_t size, bool reliable)
{
    (void)reliable;
    members *all = user;
    if (!all->is_here[member] || size == 0 || size > LTI_MAX_LINK_MESSAGE)
        abort();
    if (member == all->speaker && (data[0] == LTI_ROOM_OPENED || data[0] == LTI_ROOM_ARRIVED))
        all->room[member] = all->asked_for[member];
    if (data[0] < LTI_ROOM_OPEN &&
        (member == all->speaker || all->room[member] != all->room[all->speaker]))
        abort();
    return member != 0;
}

static void close_member(void *user, int member)
{
    ((members *)user)->is_here[member] = false;
}

static void be_quiet(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static void speak(relay_rooms *rooms, members *all, const uint8_t step[4])
{
    static const size_t sizes[] = { 0,
                                    1,
                                    2,
                                    LTI_ROOM_JOIN_BYTES,
                                    LTI_ROOM_OPEN_BYTES,
                                    100,
                                    LTI_MAX_LINK_MESSAGE,
                                    LTI_MAX_LINK_MESSAGE + 1 };
    size_t size = sizes[step[0] >> 3 & 7];
    uint8_t *message = calloc(size + 1, 1);
    memcpy(message, step + 1, size < 3 ? size : 3);
    if (size == LTI_ROOM_OPEN_BYTES)
        message[size - 1] = step[2] & 2;
    all->asked_for[all->speaker] = step[3];
    relay_rooms_hear(rooms, all->speaker, message, size);
    free(message);
}

static void fuzz_rooms(const uint8_t *data, size_t size)
{
    members all = { 0 };
    relay_rooms *rooms = relay_rooms_create(
        &(relay_rooms_desc){ { 2, 7, 4, 1024 }, NUMBERS, &all, deliver, close_member });
    int64_t now_ns = 1;
    for (; size >= 4; data += 4, size -= 4) {
        int member = all.speaker = data[0] & 7;
        if (!all.is_here[member]) {
            all.is_here[member] = true;
            relay_rooms_add(rooms, member, member & 1 ? "a" : "b", (lti_address){ .port = 1 });
        }
        if (data[0] >> 6 == 3) {
            relay_rooms_remove(rooms, member);
            all.is_here[member] = false;
        } else if (data[0] >> 6 == 2) {
            now_ns += data[1] * INT64_C(100000000);
            relay_rooms_advance(rooms, now_ns);
        } else {
            speak(rooms, &all, data);
        }
    }
    relay_rooms_destroy(rooms);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    lt_set_log(be_quiet, NULL);
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    relay_upgrade upgrade;
    if (relay_upgrade_read(text, &upgrade) &&
        (!strstr(upgrade.response, "\r\n\r\n") || strpbrk(upgrade.forwarded_for, "\r\n \x1B")))
        abort();
    free(text);
    fuzz_rooms(data, size);
    return 0;
}
