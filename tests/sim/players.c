/* What each player has of their own, and replay format 2, which stores it. */
#include "sim/playing.h"

static void update(void *state, lt_tick *tick)
{
    for (int player = -1; player <= LT_MAX_PLAYERS; player++) {
        const lt_vec2 seen[] = { lt_pointer(tick, player),
                                 lt_pointer_motion(tick, player),
                                 lt_pointer_wheel(tick, player),
                                 { (float)lt_seats(tick), 0 } };
        absorb(state, seen, sizeof seen);
        absorb(state, lt_typed_by(tick, player), strlen(lt_typed_by(tick, player)));
    }
    size_t count = 0;
    for (const lt_message *m = lt_tick_messages(tick, &count); count > 0; count--, m++) {
        int32_t whose = m->player;
        absorb(state, &whose, sizeof whose);
    }
}

static const lt_sim_desc game = { .name = "Players",
                                  .state_size = sizeof(digest),
                                  .update = update };

static void check_shares(void *state, lt_tick *tick)
{
    (void)state;
    assert_true(lt_mouse(tick).x == 1 && lt_pointer(tick, 0).x == 1 && lt_pointer(tick, 2).x == 2);
    assert_true(lt_wheel(tick).y == 0 && lt_pointer_wheel(tick, 2).y == 3);
    assert_true(lt_pointer_motion(tick, 2).x == 0 && lt_pointer(tick, 4).x == 0);
    assert_string_equal(lt_typed(tick), "a");
    assert_string_equal(lt_typed_by(tick, 2), "b");
    assert_string_equal(lt_typed_by(tick, LT_ANY_PLAYER), "");
    assert_int_equal(lt_seats(tick), 5);
    assert_true(lt_tick_message(tick, 1)->player == 3 && lt_tick_message(tick, 2)->player == 0);
}

TEST(each_player_has_a_pointer_wheel_and_text_and_the_old_calls_give_player_0s)
{
    const lt_tick_input input = { .mouse = { 1, 0 },
                                  .text = "a",
                                  .seats = 0xF5,
                                  .others[1] = { { 2, 0 }, { NAN, 0 }, { 0, 3 }, "b" } };
    lt_player_input share = lt_player_input_of(&input, 2);
    assert_true(share.mouse.x == 2 && share.seated == 1 && share.text[0] == 'b');
    lt_sim *sim = create((lt_sim_desc){ .update = check_shares });
    lt_sim_send(sim, &(lt_message){ .id = 1, .player = 3 });
    lt_sim_send(sim, &(lt_message){ .id = 2, .player = 12345 });
    assert_true(lt_sim_step(sim, &input));
    lt_sim_destroy(sim);
}

TEST(format_2_is_written_as_its_fixture_is_and_replays)
{
    lt_sim_desc desc = game;
    desc.record_path = "format-2.ltr";
    lt_sim *sim = create(desc);
    lt_tick_input input = { 0 };
    for (int tick = 0; tick < 130; tick++) {
        lt_vec2 somewhere = { (float)tick, -0.5F };
        input.seats = (uint32_t)tick / 9;
        input.mouse = tick % 10 == 0 ? somewhere : input.mouse;
        input.others[tick % 3] = tick % 7 == 0
                                     ? (lt_pointer_input){ somewhere, somewhere, somewhere, "ñ" }
                                     : (lt_pointer_input){ .mouse = input.others[tick % 3].mouse };
        if (tick % 11 == 0)
            lt_sim_send(sim, &(lt_message){ .id = tick, .player = tick % 4 });
        assert_true(lt_sim_step(sim, &input));
    }
    uint64_t hash = lt_sim_hash(sim);
    lt_sim_destroy(sim);
    assert_int_equal(replay_to_the_end(game, "format-2.ltr").hash, hash);
    ending end = replay_to_the_end(game, FIXTURES "/format-2.ltr");
    assert_true(end.ok && end.ticks == 130 && end.hash == hash);

    size_t size = 0, kept_size = 0;
    void *written = lt_file_read("format-2.ltr", 1 << 16, &size);
    void *kept = lt_file_read(FIXTURES "/format-2.ltr", 1 << 16, &kept_size);
    assert_int_equal(size, kept_size);
    assert_memory_equal(written, kept, size);
    lt_free(written);
    lt_free(kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_player_has_a_pointer_wheel_and_text_and_the_old_calls_give_player_0s),
        cmocka_unit_test(format_2_is_written_as_its_fixture_is_and_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
