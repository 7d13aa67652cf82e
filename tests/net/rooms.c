/* The relay's rules, with no socket. */
#include "support/test.h"

#include "net/wire/bytes.h"
#include "net/wire/links.h"
#include "relay/server.h"

enum {
    NUMBERS = 64
};

static struct inbox {
    int count;
    uint8_t last[LTI_MAX_LINK_MESSAGE];
    bool is_closed, is_stuck;
} inboxes[NUMBERS];

static relay_rooms *rooms;
static int log_lines;

static bool deliver(void *user, int member, const uint8_t *data, size_t size, bool reliable)
{
    (void)user, (void)reliable;
    inboxes[member].count++;
    memcpy(inboxes[member].last, data, size);
    return !inboxes[member].is_stuck;
}

static void close_member(void *user, int member)
{
    (void)user;
    inboxes[member].is_closed = true;
}

static void count_line(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
    log_lines++;
}

static void start(int per_address)
{
    relay_rooms_desc desc = { RELAY_DEFAULT_LIMITS, NUMBERS, NULL, deliver, close_member };
    desc.limits.per_address = per_address;
    relay_rooms_destroy(rooms);
    rooms = relay_rooms_create(&desc);
    memset(inboxes, 0, sizeof inboxes);
    log_lines = 0;
    relay_rooms_advance(rooms, 1);
    for (int i = 0; i < NUMBERS; i++)
        relay_rooms_add(rooms, i, "127.0.0.1",
                        (lti_address){ { 127, 0, 0, 1 }, (uint16_t)(100 + i) });
}

static void open_room(int member, uint8_t id, uint8_t secret)
{
    uint8_t message[LTI_ROOM_OPEN_BYTES] = { LTI_ROOM_OPEN, 0, id, [LTI_ROOM_JOIN_BYTES] = secret };
    relay_rooms_hear(rooms, member, message, sizeof message);
}

static void join_room(int member, uint8_t id, bool hidden)
{
    uint8_t message[LTI_ROOM_JOIN_BYTES] = { LTI_ROOM_JOIN, hidden, id };
    relay_rooms_hear(rooms, member, message, sizeof message);
}

static void say(int member, uint8_t first, uint8_t second)
{
    relay_rooms_hear(rooms, member, (const uint8_t[]){ first, second }, 2);
}

static bool was_refused(int member, lti_room_refusal why)
{
    return inboxes[member].last[0] == LTI_ROOM_REFUSED && inboxes[member].last[1] == why;
}

TEST(a_guest_reaches_only_its_host_and_only_under_its_own_number)
{
    start(NUMBERS);
    open_room(0, 1, 1);
    join_room(1, 1, false);
    join_room(2, 1, false);
    open_room(3, 2, 1);
    memset(inboxes, 0, sizeof inboxes);
    for (int to = 0; to < LTI_ROOM_OPEN; to++) {
        say(2, (uint8_t)to, 7);
        assert_int_equal(inboxes[0].last[0] & LTI_ROOM_NUMBER, 1);
        say(3, (uint8_t)to, 8);
        say(4, (uint8_t)to, 9);
    }
    say(2, LTI_ROOM_KICK, 0);
    for (int i = 1; i < NUMBERS; i++)
        assert_int_equal(inboxes[i].count, 0);
    assert_int_equal(inboxes[0].last[1], 7);
    say(0, LTI_ROOM_KICK, 0);
    assert_int_equal(inboxes[1].last[0], LTI_ROOM_LEFT);
}

TEST(only_its_host_can_take_a_room_over)
{
    start(NUMBERS);
    open_room(0, 1, 1);
    join_room(1, 1, false);
    open_room(2, 1, 2);
    assert_true(was_refused(2, LTI_ROOM_TAKEN));
    open_room(3, 1, 1);
    assert_int_equal(inboxes[3].last[0], LTI_ROOM_OPENED);
    assert_int_equal(inboxes[1].last[0], LTI_ROOM_LEFT);
}

TEST(a_hidden_member_neither_shows_nor_learns_an_address)
{
    start(NUMBERS);
    open_room(0, 1, 1);
    join_room(1, 1, false);
    assert_int_equal(lti_load_address(inboxes[0].last + 2).port, 101);
    assert_int_equal(lti_load_address(inboxes[1].last + 2).port, 100);
    join_room(2, 1, true);
    assert_memory_equal(inboxes[0].last + 2, "\0\0\0\0\0", 6);
    assert_memory_equal(inboxes[2].last + 2, "\0\0\0\0\0", 6);
}

TEST(counts_have_their_limits)
{
    start(50);
    assert_false(inboxes[49].is_closed);
    assert_true(inboxes[50].is_closed && was_refused(50, LTI_ROOM_CROWDED_ADDRESS));
    open_room(0, 1, 1);
    for (int i = 1; i <= LTI_ROOM_GUESTS + 1; i++) {
        join_room(i, 1, false);
        assert_int_equal(was_refused(i, LTI_ROOM_FULL), i > LTI_ROOM_GUESTS);
    }
}

TEST(sizes_and_rates_have_their_limits)
{
    start(NUMBERS);
    static const uint8_t large[LTI_MAX_LINK_MESSAGE + 1];
    relay_rooms_hear(rooms, 0, large, sizeof large);
    relay_rooms_hear(rooms, 1, large, 0);
    say(2, LTI_ROOM_OPENED, 0);
    for (int i = 0; i < 3; i++)
        assert_true(inboxes[i].is_closed && was_refused(i, LTI_ROOM_BAD_MESSAGE));

    int sent = 0;
    for (; !inboxes[3].is_closed && sent < 100000; sent++)
        relay_rooms_hear(rooms, 3, large, 1024 - 64);
    assert_in_range(sent, 8 * 1024, 8 * 1024 + 1);
    assert_true(was_refused(3, LTI_ROOM_TOO_FAST));

    log_lines = 0;
    for (sent = 0; !inboxes[4].is_closed && sent < 1000; sent++)
        join_room(4, (uint8_t)sent, false);
    assert_int_equal(sent, 41);
    assert_int_equal(log_lines, 2);
}

TEST(members_in_no_room_and_those_that_cannot_be_told_are_closed)
{
    start(NUMBERS);
    open_room(0, 1, 1);
    inboxes[1].is_stuck = true;
    join_room(1, 1, false);
    relay_rooms_advance(rooms, 14000 * LTI_MS);
    assert_true(inboxes[1].is_closed && was_refused(1, LTI_ROOM_TOO_SLOW));
    assert_false(inboxes[2].is_closed);
    relay_rooms_advance(rooms, 16000 * LTI_MS);
    assert_true(inboxes[2].is_closed && was_refused(2, LTI_ROOM_IDLE));
    assert_false(inboxes[0].is_closed);
}

int main(void)
{
    lt_set_log(count_line, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guest_reaches_only_its_host_and_only_under_its_own_number),
        cmocka_unit_test(only_its_host_can_take_a_room_over),
        cmocka_unit_test(a_hidden_member_neither_shows_nor_learns_an_address),
        cmocka_unit_test(counts_have_their_limits),
        cmocka_unit_test(sizes_and_rates_have_their_limits),
        cmocka_unit_test(members_in_no_room_and_those_that_cannot_be_told_are_closed),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    relay_rooms_destroy(rooms);
    return failed;
}
