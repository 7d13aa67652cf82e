/* A peer that has the invite, and sends what no honest one would. */
#include "checks.h"

#include "timeline/match/track.h"

static void send_as(const machine *m, int peer, const void *bytes, size_t size)
{
    assert_true(m->desc.transport.send(m->end, peer, bytes, size, true));
}

/* A guest that has its seat from tick 0, and then says only what the test has it say. */
static rig *with_puppet(void)
{
    rig *r = rig_of(3, link_of(10, 0));
    machine *puppet = &r->machines[2];
    while (!r->machines[0].match || status_of(r->machines).phase != LT_MATCH_PLAYING)
        rig_run(r, 0.001);
    puppet->frame_ns = INT64_MAX;
    return r;
}

static void send_packet(const rig *r, lti_packet packet)
{
    lti_buffer out = { 0 };
    lti_packet_write(&out, &packet);
    send_as(&r->machines[2], 0, out.bytes, out.size);
    lt_free(out.bytes);
}

static void send_stream(const rig *r, const void *bytes, size_t size, int64_t ticks)
{
    send_packet(r, (lti_packet){ .parts = LTI_PART_TICKS,
                                 .term = 1,
                                 .bytes = bytes,
                                 .size = size,
                                 .ticks = { ticks, ticks, ticks, ticks } });
}

/* The others play on, and have seen nothing of it. */
static void assert_thrown_out(rig *r, const char *words)
{
    logged[0] = '\0';
    rig_run(r, 0.1);
    assert_contains(logged, words);
    assert_int_equal(status_of(r->machines).traffic.packets_refused, 1);
    finish_as_one(r);
    const tally *seats = world_of(r->machines)->seats;
    assert_true(seats[2].lost + !seats[2].taken == 1 && seats[2].foreign == 0);
    assert_int_equal(machine_miscount(r->machines) + machine_miscount(&r->machines[1]), 0);
    assert_int_equal(status_of(&r->machines[1]).stalled_frames, 0);
    rig_destroy(r);
}

enum {
    MOUSE = 0x60,
    TEXT = 0x63,
    SEATED,
    MESSAGE
};

TEST(a_stream_written_by_the_manual_is_taken)
{
    const uint8_t stream[] = { 0, 1, SEATED, 2 * 4, 7, FIRE, MESSAGE, 5, 0, 2, 'h', 'i' };
    rig *r = with_puppet();
    send_stream(r, stream, sizeof stream, 4);
    send_stream(r, stream, sizeof stream, 4);
    rig_run(r, 0.2);
    const tally *seen = &world_of(&r->machines[1])->seats[2];
    assert_true(seen->presses == 1 && seen->messages == 1 && seen->message_bytes == 2);
    rig_destroy(r);
}

TEST(input_that_breaks_a_rule_has_its_sender_dropped_at_once)
{
    static const struct {
        uint8_t bytes[48];
        size_t size;
    } streams[] = {
        { { 0, 1, SEATED, 1, 2, SEATED, FIRE }, 7 },                           /* another's seat */
        { { 0, 9, SEATED, MESSAGE, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F, 0, 0 }, 11 }, /* the id -1 */
        { { 0, 1, SEATED, 4, 1, SEATED }, 6 },                                 /* its own going */
        { { 0, 5, SEATED, MOUSE, 0x0C, 0xC0, 0x7F }, 7 },                      /* not a number */
        { { 0, 5, SEATED, TEXT, 2, 'a', 'b' }, 7 },                            /* with no end */
        { { 0, 6, SEATED, 0x40, 255, 2, 0, 0 }, 8 },                           /* held twice */
        { { 0, 5, SEATED, MESSAGE, 1, 1, 100 }, 7 },                           /* cut short */
        { { 0, 1, SEATED, 0, 1, FIRE }, 6 },                                   /* a tick twice */
        { { 0, 5, SEATED, TEXT, 2, 0xE2, 0 }, 7 },  /* half a character */
        { { 0, 4, SEATED, MOUSE, 0x08, 0x7E }, 6 }, /* 4e37 */
        { { 0, 2, SEATED, 0x7F }, 4 },
    };
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        rig *r = with_puppet();
        send_stream(r, streams[i].bytes, streams[i].size, 3);
        assert_thrown_out(r, "its input cannot be read");
    }
}

TEST(too_many_messages_in_a_tick_have_their_sender_dropped)
{
    uint8_t stream[3 + 16 * 4] = { 0, 1 + 16 * 4, SEATED };
    for (int i = 0; i < 16; i++)
        stream[3 + 4 * i] = MESSAGE;
    rig *r = with_puppet();
    send_stream(r, stream, sizeof stream, 1);
    assert_thrown_out(r, "its input cannot be read");
}

TEST(a_packet_that_makes_no_sense_has_its_sender_dropped_and_is_counted)
{
    const lti_packet packets[] = { { .term = 2 },
                                   { .ack = 1 << 20 },
                                   { .parts = LTI_PART_GRANT, .seated = true },
                                   { .parts = LTI_PART_CHECK, .check_ticks = 7 },
                                   { .parts = 64 } };
    for (size_t i = 0; i < sizeof packets / sizeof *packets; i++) {
        rig *r = with_puppet();
        send_packet(r, packets[i]);
        assert_thrown_out(r, "a packet that makes no sense");
    }
    const uint8_t whole[] = { LTI_PACKET | LTI_PART_TIMING, 1, 0, 0, 1, 2, 3, 4, 5, 6 };
    for (size_t size = 0; size < sizeof whole; size++) {
        rig *r = with_puppet();
        send_as(&r->machines[2], 0, whole, size);
        assert_thrown_out(r, size ? "a packet that makes no sense" : "out of turn");
    }
}

TEST(a_guest_cannot_send_the_hosts_messages_or_a_state)
{
    for (int kind = LTI_HELLO; kind <= LTI_STATE; kind += kind + 1 == LTI_BYE ? 2 : 1) {
        rig *r = with_puppet();
        send_as(&r->machines[2], 0, (uint8_t[]){ (uint8_t)kind, 1 }, 2);
        assert_thrown_out(r, "out of turn");
    }
}

TEST(a_guest_past_a_limit_is_dropped_at_once)
{
    static const uint8_t padding[60000];
    rig *r = with_puppet();
    send_stream(r, (uint8_t[]){ 0, 1, SEATED }, 3, 200);
    assert_thrown_out(r, "too far ahead");

    r = with_puppet();
    for (int i = 0; i < 2100; i++)
        send_packet(r, (lti_packet){ .term = 1 });
    assert_thrown_out(r, "it sends too much");

    r = with_puppet();
    for (int i = 0; i < 40; i++)
        send_packet(r, (lti_packet){ .term = 0, .bytes = padding, .size = sizeof padding });
    assert_thrown_out(r, "it sends too much");

    r = with_puppet();
    for (size_t at = 0; at < 2 * sizeof padding; at += sizeof padding)
        send_packet(
            r, (lti_packet){ .term = 1, .offset = at, .bytes = padding, .size = sizeof padding });
    assert_thrown_out(r, "it sends too much input");
}

TEST(a_guest_whose_messages_pass_their_rate_is_dropped)
{
    static const uint8_t words[LT_MAX_MATCH_MESSAGE_BYTES];
    lti_turn turn = { .input.seated = 1, .message_count = 1 };
    turn.messages[0] = (lt_message){ .id = 1, .data = words, .size = 12000 };
    lti_track writer = { 0 };
    lti_buffer stream = { 0 };
    while (writer.ticks < 3)
        lti_track_write(&writer, 0, &turn, &stream);
    rig *r = with_puppet();
    send_stream(r, stream.bytes, stream.size, 3);
    lt_free(stream.bytes);
    assert_thrown_out(r, "it sends too many messages");
}

TEST(another_protocol_is_refused_and_a_peer_that_says_nothing_is_dropped)
{
    rig *r = rig_of(1, link_of(0, 0));
    machine *future = rig_add(r, LT_MATCH_JOIN, link_of(10, 0));
    send_as(future, 0, (uint8_t[]){ LTI_HELLO, 9, 0xFF }, 3);
    rig_run(r, 1);
    assert_ended(future, LT_MATCH_REFUSED, "another protocol (1, here 9)");

    endpoint *silent = endpoint_of(network_connect(&r->net, link_of(10, 0)));
    rig_run(r, 4.9);
    assert_true(silent->open);
    rig_run(r, 0.3);
    assert_false(silent->open);
    rig_destroy(r);
}

static void welcome_with(rig *r, double ups, lt_start_option option)
{
    lti_buffer out = { 0 };
    lti_put(&out, LTI_WELCOME, 1);
    lti_put_count(&out, LT_MAX_PLAYERS);
    lti_put_count(&out, 2);
    lti_put_text(&out, "rig");
    lti_put_text(&out, "1");
    lti_put_double(&out, ups);
    lti_put_bytes(&out, (uint8_t[32]){ 0 }, 32);
    lti_put_count(&out, 1);
    lti_put_text(&out, option.name);
    lti_put_double(&out, option.number);
    lti_put_text(&out, option.text);
    r->machines[0].frame_ns = INT64_MAX;
    send_as(r->machines, 1, out.bytes, out.size);
    lt_free(out.bytes);
    rig_run(r, 0.2);
}

TEST(a_hosts_text_cannot_lead_out_of_the_assets)
{
    static const char *const paths[] = {
        "/etc/passwd", "\\\\server\\share", "C:\\x",    "c:x",     "..",
        "../x",        "a/../../x",         "a\\..\\x", "a/.. /x", "a/..."
    };
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        lt_start_option option = { "map", 0, paths[i] };
        rig *r = rig_of(2, link_of(10, 0));
        welcome_with(r, 60, option);
        assert_ended(&r->machines[1], LT_MATCH_REFUSED, "could lead out of a guest's assets");
        assert_null(status_of(&r->machines[1]).start);
        rig_destroy(r);

        r = rig_of(1, link_of(0, 0)); /* an honest host hears of it before anyone joins */
        r->machines[0].game.sim.options = &option;
        r->machines[0].game.sim.option_count = 1;
        rig_run(r, 0.1);
        assert_ended(r->machines, LT_MATCH_FAILED, "could lead out of a guest's assets");
        rig_destroy(r);
    }
}

TEST(a_hosts_numbers_must_be_sane)
{
    for (int way = 0; way < 2; way++) {
        rig *r = rig_of(2, link_of(10, 0));
        welcome_with(r, way ? 60 : 1e6, (lt_start_option){ "count", way ? NAN : 1, NULL });
        assert_ended(&r->machines[1], LT_MATCH_REFUSED, way ? "not a finite" : "1 to 1000 ticks");
        rig_destroy(r);
    }
}

TEST(a_host_that_sends_nonsense_is_left)
{
    rig *r = rig_of(2, link_of(10, 0));
    rig_run(r, 1);
    send_as(r->machines, 1, (uint8_t[]){ LTI_STATE, 1, 1, 0 }, 4);
    rig_run(r, 1);
    assert_ended(&r->machines[1], LT_MATCH_FAILED, "a message that makes no sense");
    assert_int_equal(status_of(&r->machines[1]).traffic.packets_refused, 1);
    rig_destroy(r);
}

TEST(a_host_cannot_fill_a_seat_that_the_guests_game_lacks)
{
    rig *r = rig_of(2, link_of(10, 0));
    machine *guest = &r->machines[1];
    r->machines[0].desc.seats = guest->desc.seats = 2;
    r->machines[0].desc.machines = 1;
    guest->desc.role = LT_MATCH_WATCH;
    r->machines[0].habit = STILL;
    rig_run(r, 1);
    r->machines[0].frame_ns = INT64_MAX;

    lti_buffer log = { 0 }, out = { 0 };
    lti_put_bytes(&log, (uint8_t[]){ 0, 1, SEATED }, 3); /* all that it has so far */
    lti_put_count(&log, 70 * 4 + 2);
    lti_put_bytes(&log, (uint8_t[]){ 1, SEATED }, 2);
    lti_packet_write(&out, &(lti_packet){ .parts = LTI_PART_TICKS,
                                          .bytes = log.bytes,
                                          .size = log.size,
                                          .ticks = { 99, 99, 99, 99 } });
    send_as(r->machines, 1, out.bytes, out.size);
    lt_free(log.bytes);
    lt_free(out.bytes);
    rig_run(r, 5);
    assert_int_equal(world_of(guest)->seats[2].taken, 0);
    assert_ended(guest, LT_MATCH_FAILED, "input that cannot be read");
    rig_destroy(r);
}

TEST(packets_repeated_seconds_later_change_nothing)
{
    link_quality echoing = { .round_trip_ms = 80, .jitter_ms = 30, .repeats = 0.5 };
    rig *r = rig_of(3, echoing);
    r->machines[1].habit = BUSY;
    rig_run(r, 5);
    r->machines[2].frame_ns += 2 * SECOND; /* so that some are of an earlier term */
    rig_run(r, 10);
    assert_int_equal(status_of(r->machines).seats, 7);
    assert_near(status_of(r->machines).ping_ms, 80, 50);
    finish_as_one(r);
    assert_int_equal(machine_miscount(&r->machines[1]), 0);
    rig_destroy(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_written_by_the_manual_is_taken),
        cmocka_unit_test(input_that_breaks_a_rule_has_its_sender_dropped_at_once),
        cmocka_unit_test(too_many_messages_in_a_tick_have_their_sender_dropped),
        cmocka_unit_test(a_packet_that_makes_no_sense_has_its_sender_dropped_and_is_counted),
        cmocka_unit_test(a_guest_cannot_send_the_hosts_messages_or_a_state),
        cmocka_unit_test(a_guest_past_a_limit_is_dropped_at_once),
        cmocka_unit_test(a_guest_whose_messages_pass_their_rate_is_dropped),
        cmocka_unit_test(another_protocol_is_refused_and_a_peer_that_says_nothing_is_dropped),
        cmocka_unit_test(a_hosts_text_cannot_lead_out_of_the_assets),
        cmocka_unit_test(a_hosts_numbers_must_be_sane),
        cmocka_unit_test(a_host_that_sends_nonsense_is_left),
        cmocka_unit_test(a_host_cannot_fill_a_seat_that_the_guests_game_lacks),
        cmocka_unit_test(packets_repeated_seconds_later_change_nothing),
    };
    lt_set_log(keep_log, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
