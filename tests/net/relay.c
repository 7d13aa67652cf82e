/* Matches through a relay. */
#include "world.h"

#include "relay/server.h"

static relay_server *server;
static relay_server_desc server_desc;
static char relay_address[32];
static const lt_net_desc through = { .relay = relay_address }, hidden = { .relay_only = true };

static void serve(world *w)
{
    if (server) {
        relay_server_wait(server, 0);
        relay_server_work(server, world_now_ns(w));
    }
}

static void start_relay(world *w)
{
    server = relay_server_create(&server_desc);
    assert_non_null(server);
    server_desc.listen.port = relay_server_address(server).port;
    lti_address_format(relay_server_address(server), relay_address);
    w->each_frame = serve;
}

static void stop_relay(void)
{
    relay_server_destroy(server);
    server = NULL;
}

static int set_up(void **fixture)
{
    server_desc =
        (relay_server_desc){ .listen = { "127.0.0.1", 0 }, .limits = RELAY_DEFAULT_LIMITS };
    return world_set_up(fixture);
}

static int tear_down(void **fixture)
{
    stop_relay();
    return world_tear_down(fixture);
}

static void be_quiet(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

static machine *play(machine *m)
{
    m->is_playing = true;
    m->reliable_every = 3;
    return m;
}

static machine *join(world *w, const machine *host, const lt_net_desc *desc)
{
    return play(world_join(w, lt_net_invite(&host->net), desc));
}

TEST(play_starts_through_the_relay_and_moves_to_the_direct_path_unnoticed)
{
    world *w = *fixture;
    start_relay(w);
    machine *host = play(world_host(w, &through)), *guest = join(w, host, NULL);
    assert_int_equal(invite_port(lt_net_invite(&host->net)), server_desc.listen.port);
    for (int i = 0; i < 120 && !guest->peers[0].connections; i++)
        world_run(w, 1);
    assert_true(lt_net_relayed(&guest->net, 0) && lt_net_relayed(&host->net, 0));
    world_run(w, 120);
    assert_false(lt_net_relayed(&guest->net, 0) || lt_net_relayed(&host->net, 0));

    lt_traffic before = guest->net.traffic(guest->net.user);
    host->reliable_every = guest->reliable_every = 0;
    world_run(w, 20 * 60);
    lt_traffic after = guest->net.traffic(guest->net.user);
    assert_in_range(after.packets_sent - before.packets_sent, 20 * 60, 20 * 65);
    assert_in_range(after.bytes_sent - before.bytes_sent, 20 * 5000, 20 * 6000);

    stop_relay();
    world_run(w, 60 * 60);
    assert_contains(lt_net_problem(&host->net), "no answer from the relay");
    play(guest)->is_playing = false;
    world_run(w, 10);
    expect_all_delivered(w, host, guest, 0);
    assert_int_equal(host->peers[0].loose_got, guest->peers[0].loose_sent);
}

TEST(guests_of_two_matches_hear_only_their_own_hosts)
{
    world *w = *fixture;
    start_relay(w);
    machine *hosts[2] = { play(world_host(w, &through)), play(world_host(w, &through)) },
            *guests[4];
    for (int i = 0; i < 4; i++) {
        guests[i] = join(w, hosts[i % 2], &hidden);
        world_run(w, 60);
    }
    for (int i = 0; i < 4; i++) {
        expect_all_delivered(w, hosts[i % 2], guests[i], i / 2);
        assert_true(lt_net_relayed(&guests[i]->net, 0));
        assert_int_equal(guests[i]->net.traffic(guests[i]->net.user).packets_refused, 0);
    }
}

TEST(a_match_finds_a_relay_that_is_started_again_and_loses_nothing_reliable)
{
    world *w = *fixture;
    start_relay(w);
    uint16_t port = server_desc.listen.port;
    bad_link *links[2] = { world_link(w, port), world_link(w, port) };
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", links[0]->port);
    machine *host = play(world_host(w, &(lt_net_desc){ .relay = address }));
    machine *guest = play(world_join_through(w, links[1], lt_net_invite(&host->net), &hidden));
    for (int round = 0; round < 4; round++) {
        world_run(w, 4 * 60);
        /* A relay that is killed says no goodbye. */
        links[0]->loss_percent = links[1]->loss_percent = round % 2 ? 100 : 0;
        stop_relay();
        world_run(w, round * 140 + 1);
        links[0]->loss_percent = links[1]->loss_percent = 0;
        start_relay(w);
    }
    expect_all_delivered(w, host, guest, 0);
    assert_false(links[0]->saw_plain_text || links[1]->saw_plain_text);
    assert_null(lt_net_problem(&host->net));

    machine *late =
        play(world_join_through(w, world_link(w, port), lt_net_invite(&host->net), &hidden));
    bad_link_change_port(links[0]);
    world_run(w, 4 * 60);
    expect_all_delivered(w, host, late, 1);
}

TEST(a_large_message_crosses_a_relay_on_a_bad_link)
{
    world *w = *fixture;
    start_relay(w);
    machine *host = world_host(w, &through);
    bad_link *link = world_link(w, server_desc.listen.port);
    link->loss_percent = 25;
    link->delay_frames = link->jitter_frames = 2;
    machine *guest = play(world_join_through(w, link, lt_net_invite(&host->net), &hidden));
    world_run(w, 10 * 60);
    for (int i = 0; i < 8; i++)
        assert_true(machine_send(host, 0, LT_MAX_RELIABLE_BYTES, true));
    world_run(w, 20 * 60);
    expect_all_delivered(w, host, guest, 0);
}

static void send_megabytes(machine *m, int peer, int megabytes)
{
    for (int i = 0; i < megabytes * 16; i++)
        assert_true(machine_send(m, peer, LT_MAX_RELIABLE_BYTES, true));
}

TEST(sixteen_latecomers_share_the_relays_rate_and_hold_up_no_player)
{
    world *w = *fixture;
    start_relay(w);
    machine *host = world_host(w, &through), *guests[17];
    for (int i = 0; i < 17; i++) {
        guests[i] = world_join(w, lt_net_invite(&host->net), &hidden);
        world_run(w, 40);
    }
    host->is_playing = true;
    for (int i = 0; i < 16; i++)
        send_megabytes(host, i, 2);
    const contact *player = &guests[16]->peers[0];
    for (int second = 0; second < 45; second++) {
        machine_send(host, 16, 3000, true);
        for (int frame = 0; frame < 60; frame++) {
            world_run(w, 1);
            assert_null(lt_net_problem(&host->net));
        }
        assert_int_equal(player->reliable_got, host->peers[16].reliable_sent);
        assert_true(player->loose_got + 2 >= host->peers[16].loose_sent);
        assert_near(guests[0]->peers[0].reliable_got, guests[15]->peers[0].reliable_got, 2);
    }
    for (int i = 0; i < 16; i++)
        assert_int_equal(guests[i]->peers[0].reliable_got, 32);
}

TEST(host_and_guest_keep_to_whatever_rate_the_relay_has)
{
    world *w = *fixture;
    server_desc.limits.bytes_per_second = 64 << 10;
    start_relay(w);
    machine *host = world_host(w, &through);
    machine *guest = world_join(w, lt_net_invite(&host->net), &hidden);
    world_run(w, 60);
    send_megabytes(host, 0, 1);
    send_megabytes(guest, 0, 1);
    for (int frame = 0; frame < 40 * 60; frame++) {
        for (int i = 0; i < 3 && frame >= 25 * 60; i++)
            machine_send(host, 0, LT_MAX_UNRELIABLE_BYTES, false);
        world_run(w, 1);
        assert_true(!lt_net_problem(&host->net) && !lt_net_problem(&guest->net));
    }
    expect_all_delivered(w, host, guest, 0);
}

TEST(a_wrong_code_and_a_host_that_leaves_are_told_in_plain_words)
{
    world *w = *fixture;
    start_relay(w);
    machine *host = world_host(w, &through), *guest = join(w, host, &hidden);
    char invite[64];
    snprintf(invite, sizeof invite, "%s/0000-0000-0000-0000", relay_address);
    machine *stranger = world_join(w, invite, NULL);
    world_run(w, 6 * 60);
    assert_contains(stranger->peers[0].reason, "the code is wrong");
    assert_int_equal(host->peers[1].connections, 0);
    machine_send(host, 0, 3000, true);
    world_end(host);
    world_run(w, 10);
    assert_int_equal(guest->peers[0].reliable_got, 1);
    assert_contains(guest->peers[0].reason, "host has ended");
}

TEST(a_full_relay_says_so_to_hosts_and_guests)
{
    world *w = *fixture;
    server_desc.limits.rooms = 1;
    server_desc.limits.members = 2;
    start_relay(w);
    machine *first = world_host(w, &through);
    world_run(w, 30);
    machine *second = world_host(w, &through);
    world_run(w, 30);
    machine *guest = join(w, first, NULL);
    world_run(w, 30);
    assert_null(lt_net_problem(&first->net));
    assert_contains(lt_net_problem(&second->net), "no more matches");
    assert_contains(guest->peers[0].reason, "no more players");
    world_end(first);
    world_run(w, 60);
    assert_null(lt_net_problem(&second->net));
}

TEST(a_host_that_falls_silent_loses_its_room_and_opens_it_again)
{
    world *w = *fixture;
    server_desc.limits.rooms = 1;
    start_relay(w);
    machine *first = world_host(w, &through);
    world_run(w, 30);
    first->is_busy = true;
    machine *second = world_host(w, &through);
    world_run(w, 28 * 60);
    assert_non_null(lt_net_problem(&second->net));
    world_run(w, 4 * 60);
    assert_null(lt_net_problem(&second->net));
    world_end(second);
    first->is_busy = false;
    machine *guest = join(w, first, NULL);
    world_run(w, 3 * 60);
    expect_all_delivered(w, first, guest, 0);
}

TEST(an_address_that_has_not_answered_gets_less_than_it_sent)
{
    world *w = *fixture;
    start_relay(w);
    bad_link *link = world_link(w, server_desc.listen.port);
    machine *host = world_host(w, &through);
    world_join_through(w, link, lt_net_invite(&host->net), NULL);
    link->is_deaf = true;
    world_run(w, 40 * 60);
    assert_in_range(link->bytes_back, 1, link->bytes_out - 1);
}

#undef WORLD_TEST
#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    lt_set_log(be_quiet, NULL);
    const struct CMUnitTest tests[] = {
        WORLD_TEST(play_starts_through_the_relay_and_moves_to_the_direct_path_unnoticed),
        WORLD_TEST(guests_of_two_matches_hear_only_their_own_hosts),
        WORLD_TEST(a_match_finds_a_relay_that_is_started_again_and_loses_nothing_reliable),
        WORLD_TEST(a_large_message_crosses_a_relay_on_a_bad_link),
        WORLD_TEST(sixteen_latecomers_share_the_relays_rate_and_hold_up_no_player),
        WORLD_TEST(host_and_guest_keep_to_whatever_rate_the_relay_has),
        WORLD_TEST(a_wrong_code_and_a_host_that_leaves_are_told_in_plain_words),
        WORLD_TEST(a_full_relay_says_so_to_hosts_and_guests),
        WORLD_TEST(a_host_that_falls_silent_loses_its_room_and_opens_it_again),
        WORLD_TEST(an_address_that_has_not_answered_gets_less_than_it_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
