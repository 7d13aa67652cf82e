#include "tanks/rules.h"
#include "support/test.h"

#include <latido/sim.h>

static const lt_scene scenes[SCENE_COUNT] = {
    [SCENE_TITLE] = { .enter = title_enter, .update = title_update },
    [SCENE_JOIN] = { .update = join_update },
    [SCENE_PLAY] = { .enter = play_enter, .update = play_update },
    [SCENE_PAUSE] = { .update = pause_update },
};

static lt_sim *sim;
static const world *w;
static lt_tick_input input;
static int heard[CUE_DEAD_ZONE + 1];

static void begin(const char *option, double value, uint64_t seed)
{
    static lt_start_option chosen;
    chosen = (lt_start_option){ option, value, NULL };
    lt_sim_destroy(sim);
    sim = lt_sim_create(&(lt_sim_desc){ .state_size = sizeof(world),
                                        .start = tanks_start,
                                        .scenes = scenes,
                                        .scene_count = SCENE_COUNT,
                                        .options = &chosen,
                                        .option_count = 1,
                                        .seed = seed,
                                        .check_sync = seed == 0 });
    assert_non_null(sim);
    w = lt_sim_state(sim);
    input = (lt_tick_input){ 0 };
    memset(heard, 0, sizeof heard);
}

static void run(int ticks)
{
    for (; ticks > 0; ticks--) {
        assert_true(lt_sim_step(sim, &input));
        size_t count = 0;
        const lt_cue *cues = lt_sim_cues(sim, &count);
        for (size_t i = 0; i < count; i++)
            heard[cues[i].id]++;
    }
}

static void press(int player, int action)
{
    input.actions[player][action].presses = 1;
    run(1);
    input.actions[player][action].presses = 0;
}

static void hold(int player, int action, int ticks)
{
    input.actions[player][action] = (lt_action_state){ .value = 255, .held = 1 };
    run(ticks);
    input.actions[player][action] = (lt_action_state){ 0 };
}

/* A digit for each tank: 0 for nobody, 1 for the computer and 2 for a person. */
static const char *drivers(void)
{
    static char digits[TANKS + 1];
    for (int i = 0; i < TANKS; i++)
        digits[i] = (char)('0' + w->tanks[i].driver);
    return digits;
}

TEST(computers_finish_every_arena_and_nothing_ends_up_in_a_wall)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        begin("demo", 1, seed);
        while (w->round <= 3) {
            run(1);
            assert_true(lt_sim_ticks(sim) < INT64_C(3) * 5 * 60 * 60); /* five minutes each */
            for (const tank *t = w->tanks; t < w->tanks + TANKS; t++)
                assert_true(!is_alive(t) || cell_at(w, t->at) == FLOOR);
            for (const shell *s = w->shells; s < w->shells + SHELLS; s++)
                assert_true(s->life_ticks == 0 || cell_at(w, s->at) == FLOOR);
        }
        assert_true(heard[CUE_WIN] == 3 && heard[CUE_GIFT] > 0 && heard[CUE_CRATE] > 0);
    }
}

TEST(people_drop_in_and_out_on_one_sofa)
{
    begin("computers", 1, 0);
    press(1, LT_CONFIRM);
    run(1);
    assert_string_equal(drivers(), "1200");
    press(0, FIRE);
    assert_string_equal(drivers(), "2210");
    lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_PAD_LOST, .value = 1 });
    run(1);
    assert_string_equal(drivers(), "2100");
    press(0, LT_BACK);
    run(200);
    press(0, LT_BACK);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
    press(0, LT_BACK);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_TITLE);
}

TEST(online_the_seats_say_who_plays_and_nothing_pauses)
{
    begin("computers", 0, 0);
    input.seats = 0x5;
    run(2);
    assert_string_equal(drivers(), "2020");
    press(1, FIRE);
    press(2, LT_PAUSE);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
    press(2, LT_BACK);
    press(2, LT_BACK);
    assert_int_equal(heard[CUE_LEAVE], 1);
    input.seats = 0x9;
    run(1);
    assert_string_equal(drivers(), "2002");
}

TEST(each_turret_follows_its_own_mouse_or_stick)
{
    begin("computers", 0, 0);
    input.seats = 0x3;
    run(2);
    input.others[0].mouse = lt_add2(w->tanks[1].at, (lt_vec2){ 0, -50 });
    hold(0, AIM_DOWN, 20);
    run(20);
    assert_near(lt_sin(w->tanks[0].turret), 1, 1e-3);
    assert_near(lt_sin(w->tanks[1].turret), -1, 1e-3);
}

TEST(a_shell_bounces_back_on_its_own_tank_for_no_score_but_not_through_a_shield)
{
    begin("computers", 0, 0);
    press(0, LT_CONFIRM);
    hold(0, AIM_UP, 20);
    hold(0, FIRE, 1);
    run(120);
    assert_true(heard[CUE_BOUNCE] == 2 && w->tanks[0].armour == ARMOUR);
    hold(0, FIRE, 110);
    assert_true(heard[CUE_HIT] == 2 && heard[CUE_WRECK] == 1 && w->tanks[0].score == 0);
    run(120);
    assert_int_equal(w->tanks[0].armour, ARMOUR);
}

TEST(an_invite_can_be_pasted_erased_and_typed)
{
    begin("computers", 3, 0);
    press(0, LT_DOWN);
    press(3, LT_DOWN);
    press(0, LT_CONFIRM);
    press(0, LT_CONFIRM);
    assert_true(lt_sim_scene(sim, 0) == SCENE_JOIN && heard[CUE_JOIN] == 0);
    char text[200];
    memset(text, 'x', sizeof text);
    lt_sim_send(sim, &(lt_message){ .id = MESSAGE_PASTE, .data = text, .size = sizeof text });
    run(1);
    assert_int_equal(strlen(w->invite), sizeof w->invite - 1);
    lt_sim_send(sim, &(lt_message){ .id = MESSAGE_PASTE, .data = " a:1/bx\n", .size = 8 });
    press(0, ERASE);
    memcpy(input.text, "cé", sizeof "cé");
    press(0, LT_CONFIRM);
    assert_string_equal(w->invite, "a:1/bc");
    assert_int_equal(heard[CUE_JOIN], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computers_finish_every_arena_and_nothing_ends_up_in_a_wall),
        cmocka_unit_test(people_drop_in_and_out_on_one_sofa),
        cmocka_unit_test(online_the_seats_say_who_plays_and_nothing_pauses),
        cmocka_unit_test(each_turret_follows_its_own_mouse_or_stick),
        cmocka_unit_test(
            a_shell_bounces_back_on_its_own_tank_for_no_score_but_not_through_a_shield),
        cmocka_unit_test(an_invite_can_be_pasted_erased_and_typed),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    lt_sim_destroy(sim);
    return failed;
}
