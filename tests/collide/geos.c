/* Every pair of shapes against GEOS. It has no true circles, so it is given each shape's core, and
 * the radii are taken off its distances. Depth is checked by brute force. */
#include "collide/samples.h"

#include <geos_c.h>

#define ROUNDS (SHAPE_KINDS * SHAPE_KINDS * 2 * 120)
#define CLOSE 1e-4

static GEOSContextHandle_t geos;

/* All that a shape's core covers between two times of a move. */
static GEOSGeometry *swept_core(lt_shape shape, lt_vec2 move, double from, double to)
{
    shape = as_polygon(shape);
    unsigned count = (unsigned)shape.count;
    GEOSCoordSequence *points = GEOSCoordSeq_create_r(geos, 2 * count, 2);
    for (unsigned i = 0; i < 2 * count; i++) {
        double time = i < count ? from : to;
        lt_vec2 point = shape.points[i < count ? i : i - count];
        GEOSCoordSeq_setXY_r(geos, points, i, point.x + move.x * time, point.y + move.y * time);
    }
    GEOSGeometry *line = GEOSGeom_createLineString_r(geos, points);
    GEOSGeometry *hull = GEOSConvexHull_r(geos, line);
    GEOSGeom_destroy_r(geos, line);
    return hull;
}

/* At or below 0 where the shapes meet. */
static double swept_gap(lt_shape a, lt_vec2 move, double from, double to, lt_shape b)
{
    GEOSGeometry *core_a = swept_core(a, move, from, to), *core_b = swept_core(b, move, 0, 0);
    double distance = NAN;
    assert_true(GEOSDistance_r(geos, core_a, core_b, &distance));
    GEOSGeom_destroy_r(geos, core_a);
    GEOSGeom_destroy_r(geos, core_b);
    return distance - a.radius - b.radius;
}

static double gap(lt_shape a, lt_shape b)
{
    return swept_gap(a, VEC(0, 0), 0, 0, b);
}

/* How far a must go along a direction of length 1 to be wholly past b. */
static double way_out(lt_shape a, lt_shape b, double x, double y)
{
    a = as_polygon(a);
    b = as_polygon(b);
    double most = -INFINITY;
    for (int i = 0; i < a.count; i++)
        for (int j = 0; j < b.count; j++)
            most = fmax(most, ((double)b.points[j].x - a.points[i].x) * x +
                                  ((double)b.points[j].y - a.points[i].y) * y);
    return most + a.radius + b.radius;
}

/* The best way out is along, or square to, a line through two of all the points. */
static double brute_depth(lt_shape a, lt_shape b)
{
    lt_vec2 points[2 * LT_MAX_SHAPE_POINTS];
    lt_shape both[] = { as_polygon(a), as_polygon(b) };
    int count = 0;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < both[i].count; j++)
            points[count++] = both[i].points[j];
    double least = way_out(a, b, 0, 1);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            double x = (double)points[i].x - points[j].x, y = (double)points[i].y - points[j].y;
            double length = hypot(x, y);
            if (length > 0)
                least = fmin(least, fmin(way_out(a, b, x / length, y / length),
                                         way_out(a, b, y / length, -x / length)));
        }
    }
    return least;
}

static void random_pair(lt_random *random, int round, lt_shape *a, lt_shape *b)
{
    *a = random_shape(random, round / 2 % SHAPE_KINDS, round & 1);
    *b = random_shape(random, round / 2 / SHAPE_KINDS % SHAPE_KINDS, round & 1);
}

static void assert_on_outline(lt_vec2 point, lt_shape shape)
{
    assert_true(gap(lt_shape_point(point), shape) < CLOSE);
    assert_true(brute_depth(lt_shape_point(point), shape) < CLOSE);
}

TEST(distances_and_nearest_points_match)
{
    lt_random random = lt_random_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        lt_shape a, b;
        random_pair(&random, round, &a, &b);
        lt_vec2 on_a, on_b;
        float distance = lt_distance(a, b, &on_a, &on_b);
        assert_near(distance, fmax(gap(a, b), 0), 1e-5);
        if (distance > 0) {
            assert_near(gap(lt_shape_point(on_a), a), 0, CLOSE);
            assert_near(gap(lt_shape_point(on_b), b), 0, CLOSE);
            assert_near(lt_length2(lt_sub2(on_a, on_b)), distance, CLOSE);
        }
    }
}

TEST(polygons_overlap_exactly_when_their_interiors_meet)
{
    lt_random random = lt_random_seed(2);
    int touching = 0;
    for (int round = 0; round < ROUNDS; round++) {
        lt_shape a = random_shape(&random, round & 1 ? 2 : 5, true);
        lt_shape b = random_shape(&random, round / 2 % SHAPE_KINDS, true);
        a.radius = b.radius = 0;
        GEOSGeometry *core_a = swept_core(a, VEC(0, 0), 0, 0);
        GEOSGeometry *core_b = swept_core(b, VEC(0, 0), 0, 0);
        if (GEOSGeomTypeId_r(geos, core_a) == GEOS_POLYGON) {
            assert_int_equal(lt_overlap(a, b),
                             GEOSRelatePattern_r(geos, core_a, core_b, "T********"));
            touching += GEOSTouches_r(geos, core_a, core_b);
        }
        GEOSGeom_destroy_r(geos, core_a);
        GEOSGeom_destroy_r(geos, core_b);
    }
    assert_true(touching > 200);
}

TEST(a_contact_is_the_shortest_move_that_parts_the_shapes)
{
    lt_random random = lt_random_seed(3);
    int contacts = 0;
    for (int round = 0; round < ROUNDS; round++) {
        lt_shape a, b;
        random_pair(&random, round, &a, &b);
        lt_contact contact;
        bool overlap = lt_collide(a, b, &contact);
        assert_int_equal(lt_overlap(b, a), overlap);
        assert_near(contact.depth, fmax(brute_depth(a, b), 0), 1e-5);
        if (!overlap)
            continue;
        contacts++;
        assert_near(swept_gap(a, contact.normal, contact.depth + 0.01, 99, b), 0.01, CLOSE);
        assert_on_outline(contact.point, b);
        assert_on_outline(contact.point,
                          lt_shape_place(a, lt_scale2(contact.normal, contact.depth), 0));
    }
    assert_true(contacts > ROUNDS / 8);
}

static void check_hit(lt_shape a, lt_vec2 move, lt_shape b, lt_hit hit)
{
    lt_shape stopped = lt_shape_place(a, lt_scale2(move, hit.time), 0);
    if (hit.time > 1e-9)
        assert_true(swept_gap(a, move, 0, hit.time * 0.999, b) > 0);
    assert_near(lt_length2(hit.normal), 1, 1e-6);
    assert_true(lt_dot2(hit.normal, move) < 0);
    assert_near(way_out(stopped, b, hit.normal.x, hit.normal.y), 0, CLOSE);
    assert_near(gap(lt_shape_point(hit.point), b), 0, CLOSE);
    assert_near(gap(lt_shape_point(hit.point), stopped), 0, CLOSE);
}

TEST(a_sweep_stops_at_the_first_touch_and_misses_only_what_it_clears)
{
    lt_random random = lt_random_seed(4);
    int hits = 0;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        lt_shape a, b;
        random_pair(&random, round, &a, &b);
        lt_vec2 move = random_vec(&random, 14, round & 1);
        lt_hit hit;
        if (!lt_sweep(a, move, b, &hit)) {
            double least = swept_gap(a, move, 0, 1, b);
            assert_true(least > -CLOSE);
            /* Without radii GEOS says 0 for touching and for crossing alike. */
            for (int i = 0; i <= 16 && least <= 0; i++)
                assert_true(brute_depth(lt_shape_place(a, lt_scale2(move, (float)i / 16), 0), b) <
                            CLOSE);
            assert_true(least != 0 || round & 1);
        } else if (hit.depth > 0) {
            assert_near(hit.depth, brute_depth(a, b), 1e-5);
        } else {
            check_hit(a, move, b, hit);
            hits++;
        }
    }
    assert_true(hits > ROUNDS / 8);
}

static int start_geos(__attribute__((unused)) void **fixture)
{
    geos = GEOS_init_r();
    return !geos;
}

static int end_geos(__attribute__((unused)) void **fixture)
{
    GEOS_finish_r(geos);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_and_nearest_points_match),
        cmocka_unit_test(polygons_overlap_exactly_when_their_interiors_meet),
        cmocka_unit_test(a_contact_is_the_shortest_move_that_parts_the_shapes),
        cmocka_unit_test(a_sweep_stops_at_the_first_touch_and_misses_only_what_it_clears),
    };
    return cmocka_run_group_tests(tests, start_geos, end_geos);
}
