/* Keys, seals and sessions, with no socket. */
#include "support/test.h"

#include "net/session.h"
#include "net/wire/bytes.h"
#include "net/wire/door.h"

#include <sodium.h>

typedef struct pair {
    lti_seal guest, host;
} pair;

typedef struct packet {
    uint8_t bytes[6 + LTI_SEAL_BYTES];
} packet;

static lti_secrets secrets_of(uint8_t first)
{
    return lti_secrets_from((uint8_t[LTI_CODE_BYTES]){ first });
}

static pair greet(void)
{
    lti_secrets secrets = secrets_of(1);
    pair both;
    lti_seal_hello(&both.guest, &secrets);
    assert_true(lti_seal_welcome(&both.host, &secrets, both.guest.hello));
    assert_true(lti_seal_welcomed(&both.guest, &secrets, both.host.welcome));
    return both;
}

static packet close_one(lti_seal *seal)
{
    packet result;
    assert_true(lti_seal_close(seal, LTI_LOOSE, (const uint8_t *)"secret", 6, result.bytes));
    return result;
}

static bool opens(lti_seal *seal, packet sealed)
{
    uint8_t plain[6];
    return lti_seal_open(seal, sealed.bytes, sizeof sealed, plain) &&
           memcmp(plain, "secret", 6) == 0;
}

TEST(a_greeting_needs_the_code_and_a_welcome_answers_only_its_hello)
{
    lti_secrets right = secrets_of(1), wrong = secrets_of(2);
    pair earlier = greet(), both;
    lti_seal_hello(&both.guest, &right);
    assert_false(lti_seal_welcome(&both.host, &wrong, both.guest.hello));
    assert_false(lti_seal_welcomed(&both.guest, &right, earlier.host.welcome));
    assert_false(lti_seal_welcomed(&both.guest, &right, both.guest.hello));
    assert_false(both.guest.has_keys);
}

TEST(a_packet_opens_once_unchanged_and_only_at_the_other_end)
{
    pair both = greet(), other = greet();
    packet sealed = close_one(&both.guest);
    for (size_t bit = 0; bit < 8 * sizeof sealed; bit++) {
        packet changed = sealed;
        changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(opens(&both.host, changed));
    }
    uint8_t plain[6];
    for (size_t size = 0; size < sizeof sealed; size++)
        assert_false(lti_seal_open(&both.host, sealed.bytes, size, plain));
    assert_false(opens(&both.guest, sealed));
    assert_false(opens(&other.host, sealed));
    assert_true(opens(&both.host, sealed));
    assert_false(opens(&both.host, sealed));
}

TEST(a_recorded_connection_cannot_be_played_to_the_host_again)
{
    lti_secrets secrets = secrets_of(1);
    pair both = greet();
    lti_seal again;
    assert_true(lti_seal_welcome(&again, &secrets, both.guest.hello));
    assert_false(opens(&again, close_one(&both.guest)));
}

TEST(packets_may_overtake_within_the_window)
{
    pair both = greet();
    static packet sealed[3 * LTI_REPLAY_WINDOW];
    const int last = 3 * LTI_REPLAY_WINDOW - 1;
    for (int i = 0; i <= last; i++)
        sealed[i] = close_one(&both.guest);
    for (int i = 0; i < 3000; i += 2)
        assert_true(opens(&both.host, sealed[i + 1]) && opens(&both.host, sealed[i]));
    assert_true(opens(&both.host, sealed[last]));
    for (int i = 0; i <= last; i++)
        assert_int_equal(opens(&both.host, sealed[i]), i > last - LTI_REPLAY_WINDOW && i < last);
}

TEST(a_ticket_needs_the_key_and_serves_one_address_for_a_while)
{
    lti_secrets right = secrets_of(1), wrong = secrets_of(2);
    lti_door host = lti_door_make(right.door), guest = lti_door_make(right.door);
    lti_door stranger = lti_door_make(wrong.door);
    lti_address from = { { 127, 0, 0, 1 }, 1000 }, elsewhere = { { 127, 0, 0, 1 }, 1001 };
    lti_knock knock = lti_door_knock(&stranger);
    assert_true(lti_door_answer(&host, &knock, from, 1).wrong_code);

    knock = lti_door_knock(&guest);
    lti_answer answer = lti_door_answer(&host, &knock, from, 1);
    uint32_t ticket = lti_door_ticket(&guest, &answer);
    assert_true(lti_door_admits(&host, ticket, from, 10000 * LTI_MS));
    assert_false(lti_door_admits(&host, ticket, from, 20001 * LTI_MS));
    assert_false(lti_door_admits(&host, ticket, elsewhere, 1));
    assert_false(lti_door_admits(&host, lti_door_ticket(&stranger, &answer), from, 1));
}

TEST(a_stream_goes_back_without_repeating_a_message_even_as_its_count_wraps)
{
    lti_stream from = { .acknowledged = UINT32_MAX - 5000 }, to = { .received = UINT32_MAX - 5000 };
    static uint8_t message[3000];
    for (uint32_t i = 0; i < 100; i++) {
        memset(message, (int)i, sizeof message);
        assert_true(lti_stream_write(&from, i * 30, message, (size_t)i * 30));
    }
    uint32_t count = 0, head;
    for (int step = 0; step < 10000 && !lti_stream_is_delivered(&from); step++) {
        uint8_t piece[LTI_MAX_PIECE];
        size_t size = lti_stream_next_piece(&from, piece);
        if (step % 13 != 5)
            lti_stream_take_piece(&to, piece, size);
        for (const uint8_t *data; lti_stream_read(&to, &head, &data); count++)
            assert_true(head == count * 30 &&
                        (!head || (data[0] == count && data[head - 1] == count)));
        if (step % 7 == 0)
            lti_stream_acknowledge(&from, to.received);
        if (step % 10 == 0)
            lti_stream_go_back(&from);
    }
    assert_int_equal(count, 100);
    assert_false(lti_stream_acknowledge(&from, to.received + 1));
    lti_stream_free(&from);
    lti_stream_free(&to);
}

static void hear_status(lti_session *session, lti_seal *other, int path, bool hears_directly)
{
    uint8_t status[5] = { [4] = hears_directly }, sealed[5 + LTI_SEAL_BYTES], plain[LTI_MAX_PACKET];
    assert_true(lti_seal_close(other, LTI_STATUS, status, sizeof status, sealed));
    assert_true(lti_session_receive(session, path, sealed, sizeof sealed, plain));
    lti_session_tend(session, true);
}

TEST(the_direct_path_is_used_only_while_it_works_both_ways)
{
    const int direct = LTI_LINK_ACCEPTED, relayed = LTI_FIRST_RELAYED;
    lti_paths paths = { .is_host = true, .hidden = true, .now_ns = 1 };
    lti_session *session = lti_session_create(&paths);
    assert_non_null(session);
    pair both = greet();
    session->seal = both.host;
    hear_status(session, &both.guest, relayed, false);
    hear_status(session, &both.guest, direct, false);
    assert_int_equal(session->in_use, relayed);
    hear_status(session, &both.guest, direct, true);
    assert_int_equal(session->in_use, direct);
    paths.now_ns += 1200 * LTI_MS;
    lti_session_tend(session, true);
    assert_int_equal(session->in_use, relayed);
    hear_status(session, &both.guest, direct, true);
    assert_int_equal(session->in_use, direct);
    hear_status(session, &both.guest, relayed, false);
    assert_int_equal(session->in_use, relayed);
    lti_session_destroy(session);
}

static void expect_loss(lti_packet_kind kind, const uint8_t *plain, size_t size, int times,
                        const char *reason)
{
    lti_paths paths = { .is_host = true, .now_ns = 1 };
    lti_session *session = lti_session_create(&paths);
    assert_non_null(session);
    session->state = LTI_SESSION_OPEN;
    session->peer = 0;
    lt_peer_event event = { .type = LT_PEER_MESSAGE };
    for (int i = 0; i < times; i++) {
        assert_int_equal(event.type, LT_PEER_MESSAGE);
        lti_session_take(session, kind, plain, size);
        assert_true(lti_session_next_event(session, &event) || kind != LTI_LOOSE);
    }
    assert_int_equal(event.type, LT_PEER_LOST);
    assert_contains(event.reason, reason);
    lti_session_destroy(session);
}

TEST(a_peer_that_passes_a_limit_is_lost_at_once)
{
    uint8_t plain[LTI_MAX_PACKET] = { 0 };
    expect_loss(LTI_LOOSE, plain, LT_MAX_UNRELIABLE_BYTES + 1, 1, "does not allow");
    expect_loss(LTI_STATUS, plain, 2, 1, "does not allow");
    expect_loss(LTI_LOOSE, plain, 1, 10001, "too many messages");
    expect_loss(LTI_STATUS, plain, 5, 10001, "too many messages");
    expect_loss(LTI_PIECE, plain, 5, 10001, "too many messages");
    lti_store_u32(plain + 4, LT_MAX_RELIABLE_BYTES + 1);
    expect_loss(LTI_PIECE, plain, 8, 1, "too large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_greeting_needs_the_code_and_a_welcome_answers_only_its_hello),
        cmocka_unit_test(a_packet_opens_once_unchanged_and_only_at_the_other_end),
        cmocka_unit_test(a_recorded_connection_cannot_be_played_to_the_host_again),
        cmocka_unit_test(packets_may_overtake_within_the_window),
        cmocka_unit_test(a_ticket_needs_the_key_and_serves_one_address_for_a_while),
        cmocka_unit_test(a_stream_goes_back_without_repeating_a_message_even_as_its_count_wraps),
        cmocka_unit_test(the_direct_path_is_used_only_while_it_works_both_ways),
        cmocka_unit_test(a_peer_that_passes_a_limit_is_lost_at_once),
    };
    return sodium_init() < 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
