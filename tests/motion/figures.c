/* Measures each row of the tables in docs/motion.md, and checks that the page says the same. */
#include "support/test.h"

#include <latido/motion.h>

#define RATE 60

typedef enum method {
    EULER,
    VERLET,
    RK4,
    METHODS
} method;

static const char *const names[METHODS] = { "lt_euler", "lt_verlet", "lt_rk4" };

typedef struct forces {
    float gravity, stiffness, drag;
} forces;

static lt_vec2 pull(void *user, lt_motion motion, __attribute__((unused)) float seconds)
{
    const forces *acting = user;
    return (lt_vec2){ 0, acting->gravity - acting->stiffness * motion.position.y -
                             acting->drag * motion.velocity.y };
}

static lt_motion run(method how, lt_motion motion, forces acting, int rate, int steps)
{
    float dt = 1 / (float)rate;
    for (int i = 0; i < steps; i++)
        motion = how == EULER    ? lt_euler(motion, pull(&acting, motion, 0), dt)
                 : how == VERLET ? lt_verlet(motion, pull, &acting, dt)
                                 : lt_rk4(motion, pull, &acting, dt);
    return motion;
}

static forces spring_of(float hertz)
{
    return (forces){ .stiffness = 4 * LT_PI * LT_PI * hertz * hertz };
}

/* The least frequency of a spring, or the least drag, that grows a thousandfold in a minute. */
static double limit(method how, bool of_drag)
{
    float stable = 1, unstable = 1000;
    for (int i = 0; i < 24; i++) {
        float middle = (stable + unstable) / 2;
        forces acting = of_drag ? (forces){ .drag = middle } : spring_of(middle);
        lt_motion end = run(how, (lt_motion){ { 0, 1 }, { 0, 1 } }, acting, RATE, 60 * RATE);
        *(fabsf(of_drag ? end.velocity.y : end.position.y) < 1000 ? &stable : &unstable) = middle;
    }
    return unstable;
}

static double jump_height(method how, int rate)
{
    lt_motion start = { { 0, 0 }, { 0, -600 } };
    return -run(how, start, (forces){ .gravity = 1800 }, rate, rate / 3).position.y;
}

/* The widest swing of the second after a minute, in percent of the first. */
static double swing_left(method how, float hertz)
{
    lt_motion motion =
        run(how, (lt_motion){ { 0, 100 }, { 0, 0 } }, spring_of(hertz), RATE, 60 * RATE);
    float widest = 0;
    for (int i = 0; i < RATE; i++) {
        motion = run(how, motion, spring_of(hertz), RATE, 1);
        widest = fmaxf(widest, fabsf(motion.position.y));
    }
    return widest;
}

/* How far a 1 Hz spring of 100 px is from the truth, as it passes the middle after ten swings. */
static double spring_error(method how)
{
    lt_motion start = { { 0, 100 }, { 0, 0 } };
    return fabsf(run(how, start, spring_of(1), RATE, 10 * RATE + RATE / 4).position.y);
}

static void check_row(const char *row)
{
    char *page = lt_file_read(MOTION_PAGE, 1 << 20, NULL);
    assert_non_null(page);
    bool found = strstr(page, row) != NULL;
    lt_free(page);
    print_message("%s\n", row);
    assert_true(found);
}

TEST(each_integrator_goes_unstable_where_the_page_says)
{
    /* From the theory of linear stability, as multiples of 1 / dt. */
    const double springs[METHODS] = { 2, 2, 2.8284 }, drags[METHODS] = { 2, 2, 2.7853 };
    for (method how = EULER; how < METHODS; how++) {
        char row[200];
        double hertz = limit(how, false), drag = limit(how, true);
        assert_near(2 * LT_PI * hertz / RATE, springs[how], 0.005);
        assert_near(drag / RATE, drags[how], 0.005);
        snprintf(row, sizeof row, "| `%s` | %.1f Hz | %.2f | %.0f a second | %.2f |", names[how],
                 hertz, 2 * LT_PI * hertz / RATE, drag, drag / RATE);
        check_row(row);
    }
}

TEST(each_integrator_is_as_accurate_as_the_page_says)
{
    for (method how = EULER; how < METHODS; how++) {
        char row[200];
        snprintf(row, sizeof row, "| `%s` | %.1f | %.1f | %.1f | %.3f | %.0f%% | %.0f%% |",
                 names[how], jump_height(how, 30), jump_height(how, 60), jump_height(how, 240),
                 spring_error(how), swing_left(how, 5), swing_left(how, 15));
        check_row(row);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_integrator_goes_unstable_where_the_page_says),
        cmocka_unit_test(each_integrator_is_as_accurate_as_the_page_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
