/* What the rules tell the view: how fast its time runs, and what has jumped. */
#include "sim/playing.h"

typedef struct world {
    float hero, ball;
} world;

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    w->hero += 1;
    w->ball += 1;
    if (lt_held(tick, 0, LT_PAUSE))
        lt_set_view_speed(tick, 0);
    if (lt_held(tick, 0, LT_DOWN))
        lt_set_view_speed(tick, 0.25F);
    if (lt_held(tick, 0, LT_UP)) {
        world copy = *w;
        assert_true(lt_cut_part(tick, &w->hero, sizeof w->hero));
        assert_false(lt_cut_part(tick, &copy.ball, sizeof copy.ball));
        assert_false(lt_cut_part(tick, &w->ball, sizeof *w));
        w->hero = 500;
    }
    for (int i = 0; lt_held(tick, 0, LT_LEFT) && i < 257; i++)
        lt_cut_part(tick, &w->hero, sizeof w->hero);
}

static void hold(lt_sim *sim, int action, int ticks, float seconds)
{
    lt_tick_input input = { .seconds = seconds };
    input.actions[0][action] = (lt_action_state){ 255, 1, 0, 0 };
    for (int i = 0; i < ticks; i++)
        assert_true(lt_sim_step(sim, &input));
}

static const lt_sim_desc game = {
    .state_size = sizeof(world), .update = update, .ups = 10, .rewind_bytes = 1 << 20
};

TEST(the_rules_hold_or_slow_the_views_time_and_a_rewind_takes_it_back)
{
    lt_sim *sim = create(game), *plain = create(game);
    hold(sim, LT_RIGHT, 10, 0);
    assert_near(lt_sim_view_seconds(sim, 0.5), 0.95, 1e-9);
    hold(sim, LT_PAUSE, 10, 0);
    assert_near(lt_sim_view_seconds(sim, 0), 1, 1e-9);
    assert_near(lt_sim_view_seconds(sim, 1), 1, 1e-9);
    hold(sim, LT_DOWN, 10, 0);
    assert_near(lt_sim_view_seconds(sim, 0), 1.225, 1e-9);
    hold(sim, LT_RIGHT, 10, 0);
    assert_near(lt_sim_view_seconds(sim, 1), 2.25, 1e-9);
    hold(plain, LT_RIGHT, 40, 0);
    assert_int_equal(lt_sim_hash(sim), lt_sim_hash(plain));
    assert_true(lt_sim_seek(sim, 17));
    assert_near(lt_sim_view_seconds(sim, 1), 1, 1e-9);
    lt_sim_destroy(sim);
    lt_sim_destroy(plain);
}

TEST(variable_steps_are_held_by_their_own_lengths)
{
    lt_sim *sim = create(game);
    hold(sim, LT_RIGHT, 2, 0.5F);
    hold(sim, LT_PAUSE, 3, 0.125F);
    hold(sim, LT_DOWN, 1, 2);
    assert_near(lt_sim_view_seconds(sim, 1), 1.5, 1e-9);
    lt_sim_destroy(sim);
}

TEST(one_thing_teleports_while_the_others_move_on_smoothly)
{
    lt_sim *sim = create(game);
    const world *before = lt_sim_state_before(sim), *now = lt_sim_state(sim);
    hold(sim, LT_UP, 1, 0);
    assert_true(before->hero == 500 && now->hero == 500 && before->ball == 0 && now->ball == 1);
    hold(sim, LT_RIGHT, 1, 0);
    assert_true(before->hero == 500 && now->hero == 501);
    hold(sim, LT_LEFT, 1, 0);
    assert_true(before->ball == now->ball);
    lt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_hold_or_slow_the_views_time_and_a_rewind_takes_it_back),
        cmocka_unit_test(variable_steps_are_held_by_their_own_lengths),
        cmocka_unit_test(one_thing_teleports_while_the_others_move_on_smoothly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
