#include "checks.h"

enum {
    COUNT = 2000
};

typedef struct arrivals {
    int count, overtaken;
    double least_ms, most_ms;
} arrivals;

/* Sends the time, each millisecond. */
static arrivals cross(bool outwards, bool reliable)
{
    static network net;
    net = (network){ 0 };
    lt_transport host = network_listen(&net), guest = network_connect(&net, link_of(0, 0));
    assert_true(lt_transport_worsen(&guest, &(lt_bad_link){ 150, 20, 10, 1 }));
    lt_transport *ends[] = { outwards ? &guest : &host, outwards ? &host : &guest };
    arrivals seen = { .least_ms = 1e9 };
    for (int ms = 0, last = 0; ms < COUNT + 2000; net.now_ns = ++ms * MS) {
        lt_peer_event event;
        while (ends[0]->poll(ends[0]->user, net.now_ns, &event))
            continue;
        if (ms >= 500 && ms < 500 + COUNT)
            assert_true(ends[0]->send(ends[0]->user, !outwards, &ms, sizeof ms, reliable));
        while (ends[1]->poll(ends[1]->user, net.now_ns, &event)) {
            int sent = 0;
            if (event.type != LT_PEER_MESSAGE)
                continue;
            memcpy(&sent, event.data, sizeof sent);
            seen = (arrivals){ seen.count + 1, seen.overtaken + (sent < last),
                               fmin(seen.least_ms, ms - sent), fmax(seen.most_ms, ms - sent) };
            last = sent;
        }
    }
    guest.destroy(guest.user);
    network_clear(&net);
    return seen;
}

TEST(each_way_has_half_the_round_trip_the_jitter_and_the_loss)
{
    for (int outwards = 0; outwards < 2; outwards++) {
        arrivals seen = cross(outwards, false);
        assert_near(seen.count, 0.9 * COUNT, 50);
        assert_near(seen.least_ms, 55, 2);
        assert_near(seen.most_ms, 95, 2);
        assert_true(seen.overtaken > 0);
    }
}

TEST(reliable_messages_all_come_in_order_but_some_late)
{
    for (int outwards = 0; outwards < 2; outwards++) {
        arrivals seen = cross(outwards, true);
        assert_true(seen.count == COUNT && seen.overtaken == 0 && seen.most_ms > 200);
    }
}

TEST(a_match_plays_and_refuses_through_it)
{
    for (int side = 0; side < 2; side++) {
        rig *r = rig_of(2, link_of(0, 0));
        r->machines[0].desc.seats = 2;
        assert_true(lt_transport_worsen(&r->machines[side].desc.transport,
                                        &(lt_bad_link){ 150, 20, 5, 1 }));
        rig_run(r, 10);
        assert_near(status_of(&r->machines[1]).ping_ms, 160, 30);
        assert_true(status_of(&r->machines[side]).traffic.packets_sent > 300);
        machine *third = rig_add(r, LT_MATCH_JOIN, link_of(0, 0));
        rig_run(r, 2);
        assert_ended(third, LT_MATCH_REFUSED, "full");
        finish_as_one(r);
        rig_destroy(r);
    }
}

TEST(figures_out_of_range_are_refused)
{
    lt_transport transport = { 0 };
    assert_false(lt_transport_worsen(&transport, &(lt_bad_link){ .loss_percent = 100 }));
    assert_false(lt_transport_worsen(&transport, &(lt_bad_link){ .round_trip_ms = NAN }));
    assert_contains(lt_error(), "0 to 10000 ms");
    assert_null(transport.poll);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_has_half_the_round_trip_the_jitter_and_the_loss),
        cmocka_unit_test(reliable_messages_all_come_in_order_but_some_late),
        cmocka_unit_test(a_match_plays_and_refuses_through_it),
        cmocka_unit_test(figures_out_of_range_are_refused),
    };
    lt_set_log(keep_log, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
