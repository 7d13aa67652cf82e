/* What the far end of a link can make this one spend. Anyone may connect to a relay, and ENet walks
 * its lists for each command that comes. */
#include "support/test.h"

#include "net/session.h"
#include "net/wire/links_enet.h"
#include "net/wire/sieve.h"

typedef struct pair {
    lti_links *relay, *caller;
    int64_t now_ns;
    uint32_t got;
    bool is_up;
} pair;

static void run(pair *p, int rounds)
{
    for (int i = 0; i < rounds; i++) {
        p->now_ns += 20 * LTI_MS;
        enet_time_set((enet_uint32)(p->now_ns / LTI_MS));
        lti_link_event event;
        lti_links_pump(p->relay, p->now_ns);
        while (lti_links_next(p->relay, &event)) {
            assert_int_not_equal(event.type, LTI_LINK_DOWN);
            if (event.type == LTI_LINK_DATA)
                assert_int_equal(lti_load_u32(event.data), p->got++);
        }
        lti_links_flush(p->relay);
        lti_links_pump(p->caller, p->now_ns);
        while (lti_links_next(p->caller, &event))
            p->is_up |= event.type == LTI_LINK_UP;
        lti_links_flush(p->caller);
    }
}

static pair connect_pair(void)
{
    lti_place place = { "127.0.0.1", 0 };
    pair p = { .relay = lti_links_create(&(lti_links_desc){ .listen = &place, .capacity = 1 }),
               .caller = lti_links_create(&(lti_links_desc){ 0 }) };
    assert_true(p.relay && p.caller);
    place.port = lti_links_address(p.relay).port;
    assert_true(lti_links_dial(p.caller, &place));
    run(&p, 20);
    assert_true(p.is_up);
    return p;
}

static void send_numbers(pair *p, uint32_t from, uint32_t to)
{
    for (uint32_t number = from; number < to; number++) {
        uint8_t bytes[4];
        lti_store_u32(bytes, number);
        assert_true(lti_links_send(p->caller, LTI_LINK_MAIN, bytes, sizeof bytes, true));
    }
    lti_links_flush(p->caller);
}

static void close_pair(const pair *p)
{
    lti_links_destroy(p->caller);
    lti_links_destroy(p->relay);
}

TEST(a_caller_that_leaves_a_gap_has_only_a_few_messages_kept)
{
    pair p = connect_pair();
    p.caller->dials[LTI_LINK_MAIN].peer->channels[0].outgoingReliableSequenceNumber++;
    send_numbers(&p, 0, 2000);
    run(&p, 50);
    ENetList *kept = &p.relay->host->peers[0].channels[0].incomingReliableCommands;
    assert_in_range(enet_list_size(kept), 1, LTI_MAX_AHEAD);
    assert_int_equal(p.got, 0);
    close_pair(&p);
}

TEST(all_that_follows_a_lost_message_still_comes_in_order)
{
    pair p = connect_pair();
    send_numbers(&p, 0, 1);
    uint8_t lost[1400];
    ENetBuffer buffer = { .data = lost, .dataLength = sizeof lost };
    assert_true(lti_links_wait(p.relay, 1000));
    assert_true(enet_socket_receive(p.relay->host->socket, NULL, &buffer, 1) > 0);
    send_numbers(&p, 1, 2000);
    run(&p, 100);
    assert_int_equal(p.got, 2000);
    close_pair(&p);
}

TEST(a_flood_of_false_acknowledgements_is_not_all_looked_up)
{
    pair p = connect_pair();
    for (int i = 0; i < 2000; i++)
        assert_true(lti_links_send(p.relay, LTI_LINK_ACCEPTED, (uint8_t[]){ 0 }, 1, true));
    lti_links_flush(p.relay);
    const ENetProtocol unsent = { .header.reliableSequenceNumber = 3000 };
    for (int i = 0; i < 10000; i++)
        enet_peer_queue_acknowledgement(p.caller->dials[LTI_LINK_MAIN].peer, &unsent,
                                        (enet_uint16)(enet_time_get() - (enet_uint32)i % 97));
    lti_links_flush(p.caller);
    run(&p, 1);
    assert_true(lti_links_traffic(p.relay).packets_refused > 20);
    close_pair(&p);
}

TEST(a_relay_cannot_send_a_guest_to_knock_without_end)
{
    pair p = connect_pair();
    lti_address here = lti_links_address(p.relay);
    lti_paths paths = { .links = lti_links_create(&(lti_links_desc){ 0 }),
                        .now_ns = 1,
                        .relay = here,
                        .introduced = { here } };
    lti_session *session = lti_session_create(&paths);
    assert_true(paths.links && session);
    for (int i = 0; i < 50; i++) {
        lti_session_attach(session, LTI_FIRST_RELAYED);
        lti_session_detach(session, LTI_FIRST_RELAYED);
        for (int step = 0; step < 100; step++)
            lti_paths_pump(&paths, paths.now_ns + 100 * LTI_MS);
    }
    assert_int_equal(lti_links_traffic(paths.links).packets_sent, 8 * 40);
    lti_session_destroy(session);
    lti_links_destroy(paths.links);
    close_pair(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_caller_that_leaves_a_gap_has_only_a_few_messages_kept),
        cmocka_unit_test(all_that_follows_a_lost_message_still_comes_in_order),
        cmocka_unit_test(a_flood_of_false_acknowledgements_is_not_all_looked_up),
        cmocka_unit_test(a_relay_cannot_send_a_guest_to_knock_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
