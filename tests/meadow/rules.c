/* Meadow's rules, played through a sim with no window. */
#include "meadow/rules.h"
#include "support/test.h"

#include <latido/sim.h>

enum {
    NEAREST = 0, /* of the dummies */
    SECOND = 60  /* in ticks */
};

static meadow_level *level;
static lt_sim *sim;
static const meadow_state *meadow;
static int cues[CUE_COUNT];

static lt_sim_desc game(void)
{
    static const lt_scene scenes[SCENE_COUNT] = {
        [SCENE_PLAY] = { .update = play_update }, [SCENE_PAUSE] = { .update = pause_update }
    };
    return (lt_sim_desc){ .name = MEADOW_NAME,
                          .state_size = sizeof(meadow_state),
                          .start = meadow_start,
                          .scenes = scenes,
                          .scene_count = SCENE_COUNT,
                          .level = level,
                          .level_hash = level->hash,
                          .check_sync = true };
}

static void start(lt_sim_desc desc)
{
    lt_sim_destroy(sim);
    sim = lt_sim_create(&desc);
    assert_non_null(sim);
    meadow = lt_sim_state(sim);
    memset(cues, 0, sizeof cues);
}

static void play(lt_tick_input input, int ticks)
{
    for (; ticks > 0; ticks--) {
        if (!lt_sim_step(sim, &input))
            fail_msg("%s", lt_error());
        size_t count = 0;
        const lt_cue *cue = lt_sim_cues(sim, &count);
        for (; count > 0; count--, cue++) {
            if (cue->id >= 0)
                cues[cue->id]++;
        }
    }
}

static void wait_for(int ticks)
{
    play((lt_tick_input){ 0 }, ticks);
}

static void hold(int action, int ticks)
{
    lt_tick_input input = { 0 };
    input.actions[0][action] = (lt_action_state){ .value = 255, .held = 1, .presses = 1 };
    play(input, ticks);
}

/* One tick, in which the mouse jumps to a look and any drawn arrow is loosed. */
static void flick_to(lt_vec2 look)
{
    lt_vec2 per_count = look_with_mouse((lt_vec2){ 0, 0 }, (lt_vec2){ 1, 1 });
    lt_vec2 by = lt_sub2(look, meadow->archer.look);
    play((lt_tick_input){ .motion = { by.x / per_count.x, by.y / per_count.y } }, 1);
}

static void shoot(int tag)
{
    hold(ACTION_DRAW, SECOND);
    flick_to(demo_aim(meadow, level, NEAREST, tag));
    wait_for(SECOND / 2);
}

static float metres_in_a_second(void)
{
    float metres = 0;
    for (int i = 0; i < SECOND; i++) {
        lt_vec3 from = meadow->dummies[NEAREST].pose.at;
        wait_for(1);
        metres += lt_length3(lt_sub3(meadow->dummies[NEAREST].pose.at, from));
    }
    return metres;
}

TEST(a_hit_on_the_knee_wounds_and_slows)
{
    start(game());
    float healthy = metres_in_a_second();
    shoot(PART_KNEE);
    assert_int_equal(meadow->dummies[NEAREST].wounds, 1);
    assert_false(meadow->dummies[NEAREST].felled);
    assert_int_equal(meadow->score, 50);
    assert_int_equal(cues[CUE_KNEE], 1);
    assert_near(healthy, 1.3, 0.1);
    assert_near(metres_in_a_second(), healthy / 3, 0.05);
}

TEST(a_hit_on_the_head_fells_for_a_while)
{
    start(game());
    shoot(PART_HEAD);
    assert_int_equal(meadow->score, 100);
    assert_int_equal(cues[CUE_HEAD], 1);
    assert_near(metres_in_a_second(), 0, 0);
    assert_true(lt_rotate3(UP, meadow->dummies[NEAREST].pose.rotation).y < 0.2f);
    assert_int_equal(meadow->arrows[0].phase, ARROW_IN_DUMMY);
    wait_for(6 * SECOND);
    assert_true(metres_in_a_second() > 1);
    assert_int_equal(meadow->arrows[0].phase, ARROW_UNUSED);
}

TEST(a_hit_on_the_body_only_scores)
{
    start(game());
    shoot(PART_BODY);
    assert_int_equal(meadow->score, 10);
    assert_true(metres_in_a_second() > 1.2f);
}

TEST(an_arrow_falls_under_gravity_and_sticks_in_the_ground)
{
    start(game());
    hold(ACTION_DRAW, SECOND / 3);
    float speed = FULL_ARROW_SPEED * meadow->archer.pull;
    flick_to((lt_vec2){ LT_PI / 2, 0 });
    wait_for(SECOND / 2 - 1);
    lt_vec3 flown = lt_sub3(meadow->arrows[0].tip, archer_eye(&meadow->archer));
    assert_near(flown.x, speed / 2, 1e-3);
    assert_near(flown.y, -GRAVITY / 8, 1e-3);
    wait_for(SECOND);
    assert_int_equal(meadow->arrows[0].phase, ARROW_LANDED);
    assert_near(meadow->arrows[0].tip.y, level_ground(level, meadow->arrows[0].tip).y, 0.12);
    assert_int_equal(cues[CUE_THUD], 1);
    assert_int_equal(meadow->score, 0);
}

TEST(the_envelope_holds_a_dummy_all_through_its_stride)
{
    lt_shape3 envelope = level->dummy_envelope;
    for (int step = 0; step < 100; step++) {
        lt_part3 parts[DUMMY_PARTS];
        dummy_body(&(meadow_dummy){ .stride = (float)step * 2 * LT_PI / 100 }, parts);
        for (int i = 0; i < 2 * DUMMY_PARTS; i++) {
            lt_shape3 shape = parts[i / 2].shape;
            lt_vec3 end = lt_add3(shape.pose.at, lt_scale3(shape.half, i % 2 ? 1 : -1));
            assert_true(lt_length3(lt_sub3(end, envelope.pose.at)) + shape.radius <=
                        envelope.radius);
        }
    }
}

TEST(the_archer_follows_the_ground_and_stays_in_the_meadow_and_out_of_the_pond)
{
    lt_sim_desc unchecked = game();
    unchecked.check_sync = false;
    for (int way = 0; way < 12; way++) {
        start(unchecked);
        lt_vec3 from = meadow->archer.feet;
        flick_to((lt_vec2){ (float)way * LT_PI / 6, 0 });
        for (int i = 0; i < 12; i++) {
            hold(LT_UP, SECOND);
            lt_vec3 feet = meadow->archer.feet;
            assert_near(feet.y, level_ground(level, feet).y, 1e-4);
            assert_true(feet.y > -0.4f && lt_length3(feet) < ROAMING_REACH);
        }
        assert_true(lt_length3(lt_sub3(meadow->archer.feet, from)) > 5);
    }
}

TEST(a_stick_turns_the_archer)
{
    start(game());
    hold(ACTION_LOOK_RIGHT, SECOND / 2);
    hold(ACTION_LOOK_UP, 2 * SECOND);
    assert_near(meadow->archer.look.x, TURN_SPEED / 2, 1e-4);
    assert_true(meadow->archer.look.y > 1.4f && meadow->archer.look.y < LT_PI / 2);
}

TEST(a_pause_stops_the_dummies_and_lets_the_string_down)
{
    start(game());
    hold(ACTION_DRAW, SECOND);
    lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_FOCUS_LOST });
    hold(ACTION_DRAW, 1);
    assert_near(metres_in_a_second(), 0, 0);
    hold(LT_BACK, 1);
    assert_true(metres_in_a_second() > 1);
    assert_int_equal(meadow->shots, 0);
}

TEST(the_demo_wounds_and_fells_whatever_the_seed)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        lt_sim_desc desc = game();
        desc.options = &(lt_start_option){ .name = "demo", .number = 1 };
        desc.option_count = 1;
        desc.seed = seed;
        start(desc);
        wait_for(30 * SECOND);
        assert_true(cues[CUE_KNEE] >= 3 && cues[CUE_HEAD] >= 3);
        assert_int_equal(meadow->score,
                         10 * cues[CUE_BODY] + 50 * cues[CUE_KNEE] + 100 * cues[CUE_HEAD]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_on_the_knee_wounds_and_slows),
        cmocka_unit_test(a_hit_on_the_head_fells_for_a_while),
        cmocka_unit_test(a_hit_on_the_body_only_scores),
        cmocka_unit_test(an_arrow_falls_under_gravity_and_sticks_in_the_ground),
        cmocka_unit_test(the_envelope_holds_a_dummy_all_through_its_stride),
        cmocka_unit_test(the_archer_follows_the_ground_and_stays_in_the_meadow_and_out_of_the_pond),
        cmocka_unit_test(a_stick_turns_the_archer),
        cmocka_unit_test(a_pause_stops_the_dummies_and_lets_the_string_down),
        cmocka_unit_test(the_demo_wounds_and_fells_whatever_the_seed),
    };
    level = level_create();
    int failures = level ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    lt_sim_destroy(sim);
    level_destroy(level);
    return failures;
}
