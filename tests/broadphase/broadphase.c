#include "support/test.h"

#include <latido/collide.h>

#include "collide/broadphase/index.h"
#include "worlds.h"

#define CROWD 100000

enum {
    ENEMY = 1,
    BULLET = 2
};

static world scene;
static lt_rect crowd[CROWD];
static lt_layers crowd_layers[CROWD];
static lt_pair pairs[WORLD_MAX_PAIRS];

static size_t count_pairs(const lt_rect *boxes, const lt_layers *layers, size_t box_count)
{
    size_t count = 0;
    lt_broadphase *broadphase = lt_broadphase_create(0);
    assert_true(lt_broadphase_build(broadphase, boxes, layers, box_count));
    assert_true(lt_broadphase_pairs(broadphase, pairs, WORLD_MAX_PAIRS, &count));
    lt_broadphase_destroy(broadphase);
    return count;
}

TEST(an_empty_broad_phase_finds_nothing)
{
    lt_broadphase *broadphase = lt_broadphase_create(0);
    for (int built = 0; built < 2; built++) {
        size_t counts[] = { 1, 1, 1 };
        assert_true(lt_broadphase_pairs(broadphase, NULL, 0, &counts[0]));
        assert_true(
            lt_broadphase_region(broadphase, (lt_rect){ 0, 0, 9, 9 }, 1, NULL, 0, &counts[1]));
        assert_true(lt_broadphase_ray(broadphase, (lt_vec2){ 0, 0 }, (lt_vec2){ 9, 9 }, 1, NULL, 0,
                                      &counts[2]));
        assert_int_equal(counts[0] + counts[1] + counts[2], 0);
        assert_true(lt_broadphase_build(broadphase, NULL, NULL, 0));
    }
    lt_broadphase_destroy(broadphase);
    lt_broadphase_destroy(NULL);
}

TEST(boxes_that_only_touch_are_no_pair)
{
    lt_rect tiles[] = {
        { 0, 0, 16, 16 }, { 16, 0, 16, 16 }, { 0, 16, 16, 16 }, { 16, 16, 16, 16 }
    };
    assert_int_equal(count_pairs(tiles, NULL, 4), 0);
    tiles[3].x = nextafterf(16, 0);
    assert_int_equal(count_pairs(tiles, NULL, 4), 1);
    assert_true(pairs[0].a == 2 && pairs[0].b == 3);
}

static lt_rect small_box(lt_random *random)
{
    float values[4];
    for (int i = 0; i < 4; i++)
        values[i] = (float)lt_random_int(random, 0, 3);
    return (lt_rect){ values[0], values[1], values[2], values[3] };
}

TEST(touching_and_zero_sizes_mean_what_they_do_for_shapes)
{
    lt_random random = lt_random_seed(1);
    lt_broadphase *broadphase = lt_broadphase_create(2);
    for (int i = 0; i < 20000; i++) {
        lt_rect boxes[2];
        boxes[0] = small_box(&random);
        boxes[1] = small_box(&random);
        size_t count;
        assert_true(lt_broadphase_build(broadphase, boxes, NULL, 2));
        assert_true(lt_broadphase_pairs(broadphase, pairs, 1, &count));
        assert_int_equal(count, lt_overlap(lt_shape_box(boxes[0]), lt_shape_box(boxes[1])));

        lt_vec2 from = { boxes[1].x, boxes[1].y };
        lt_vec2 move = { 2 * boxes[1].width - 2, 2 * boxes[1].height - 4 };
        lt_crossing crossing = { 0, 0 };
        lt_hit hit;
        assert_true(lt_broadphase_build(broadphase, boxes, NULL, 1));
        assert_true(lt_broadphase_ray(broadphase, from, move, 1, &crossing, 1, &count));
        if (lt_raycast(from, move, lt_shape_box(boxes[0]), &hit)) {
            assert_int_equal(count, 1);
            assert_near(crossing.time, hit.time, 1e-5);
        } else {
            assert_true(count == 0 || boxes[0].width == 0 || boxes[0].height == 0);
        }
    }
    lt_broadphase_destroy(broadphase);
}

TEST(a_box_with_nan_infinity_or_a_negative_size_meets_nothing)
{
    const lt_rect unsound[] = { { NAN, 0, 8, 8 },      { 0, 0, 8, NAN },
                                { 0, 0, INFINITY, 8 }, { 8, 8, -4, 4 },
                                { 8, 8, 4, -4 },       { 0, -INFINITY, 8, INFINITY },
                                { 0, 3e38f, 8, 3e38f } };
    for (size_t i = 0; i < sizeof unsound / sizeof *unsound; i++) {
        lt_rect boxes[] = { unsound[i], { -9, -9, 99, 3.3e38f }, unsound[i], { 1, 1, 1, 1 } };
        assert_int_equal(count_pairs(boxes, NULL, 4), 1);
        assert_true(pairs[0].a == 1 && pairs[0].b == 3);
    }
}

TEST(boxes_pair_when_either_seeks_the_other)
{
    lt_rect boxes[] = { { 0, 0, 8, 8 }, { 1, 1, 8, 8 } };
    assert_int_equal(count_pairs(boxes, (lt_layers[]){ { ENEMY, 0 }, { BULLET, ENEMY } }, 2), 1);
    assert_int_equal(count_pairs(boxes, (lt_layers[]){ { 0, ENEMY }, { ENEMY, 0 } }, 2), 1);
    assert_int_equal(count_pairs(boxes, (lt_layers[]){ { ENEMY, BULLET }, { ENEMY, BULLET } }, 2),
                     0);
    assert_int_equal(
        count_pairs(boxes, (lt_layers[]){ { 0, 0 }, { LT_ALL_LAYERS, LT_ALL_LAYERS } }, 2), 0);
}

TEST(a_heap_of_enemies_that_ignore_each_other_is_never_swept_against_itself)
{
    for (size_t i = 0; i < CROWD; i++) {
        crowd[i] = (lt_rect){ 0, 0, 16, 16 };
        crowd_layers[i] = i % 25000 ? (lt_layers){ ENEMY, 0 } : (lt_layers){ BULLET, ENEMY };
    }
    lt_broadphase *broadphase = lt_broadphase_create(0);
    assert_true(lt_broadphase_build(broadphase, crowd, crowd_layers, CROWD));
    for (uint32_t group = 0; group < broadphase->group_count; group++)
        assert_false(lti_layers_pair(broadphase->groups[group], broadphase->groups[group]));
    lt_broadphase_destroy(broadphase);
    assert_int_equal(count_pairs(crowd, crowd_layers, CROWD), 4 * (CROWD - 4));
}

TEST(a_buffer_that_is_too_small_is_reported_and_holds_the_start_of_the_list)
{
    lt_broadphase *broadphase = lt_broadphase_create(0);
    world_make(&scene, 44);
    size_t total, count;
    assert_true(world_build(&scene, broadphase));
    assert_true(lt_broadphase_pairs(broadphase, pairs, WORLD_MAX_PAIRS, &total));
    assert_true(total > 600);
    const size_t capacities[] = { 0, 1, 256, 599, total - 1, total };
    for (size_t i = 0; i < 6; i++) {
        lt_pair *exact = test_malloc(capacities[i] * sizeof *exact);
        assert_int_equal(lt_broadphase_pairs(broadphase, exact, capacities[i], &count),
                         capacities[i] == total);
        assert_int_equal(count, capacities[i]);
        assert_memory_equal(exact, pairs, count * sizeof *exact);
        test_free(exact);
    }
    assert_contains(lt_error(), "too small");

    uint32_t indices[2];
    assert_false(
        lt_broadphase_region(broadphase, (lt_rect){ -200, -200, 400, 400 }, 1, indices, 2, &count));
    assert_int_equal(count, 2);
    assert_contains(lt_error(), "the region has more than 2 boxes");
    lt_broadphase_destroy(broadphase);
}

TEST(five_billion_pairs_stop_at_the_end_of_the_buffer)
{
    for (size_t i = 0; i < CROWD; i++)
        crowd[i] = (lt_rect){ 0, 0, 16, 16 };
    lt_broadphase *broadphase = lt_broadphase_create(0);
    size_t count;
    assert_true(lt_broadphase_build(broadphase, crowd, NULL, CROWD));
    assert_false(lt_broadphase_pairs(broadphase, pairs, 1000, &count));
    assert_contains(lt_error(), "more than 1000 pairs");
    lt_broadphase_destroy(broadphase);
}

typedef struct ledger {
    size_t calls, bytes;
    bool refuses;
} ledger;

static void *counting_allocator(void *user, void *block, size_t size)
{
    ledger *book = user;
    book->calls++;
    book->bytes += size;
    if (size == 0)
        free(block);
    return size == 0 || book->refuses ? NULL : realloc(block, size);
}

TEST(nothing_is_allocated_once_warm_wherever_the_boxes_go)
{
    ledger book = { 0 };
    lt_set_allocator(counting_allocator, &book);
    lt_broadphase *broadphase = lt_broadphase_create(WORLD_MAX_BOXES);
    assert_in_range(book.bytes, 1, 100 * WORLD_MAX_BOXES + 18000);
    book.calls = 0;
    for (uint32_t seed = 0; seed < 110; seed++) {
        uint32_t indices[WORLD_MAX_BOXES];
        lt_crossing crossings[WORLD_MAX_BOXES];
        lt_vec2 from, move;
        size_t count;
        world_make(&scene, seed);
        world_ray(&scene, &from, &move);
        assert_true(world_build(&scene, broadphase));
        assert_true(lt_broadphase_pairs(broadphase, pairs, WORLD_MAX_PAIRS, &count));
        assert_true(lt_broadphase_region(broadphase, world_region(&scene), 1, indices,
                                         WORLD_MAX_BOXES, &count));
        assert_true(
            lt_broadphase_ray(broadphase, from, move, 1, crossings, WORLD_MAX_BOXES, &count));
    }
    size_t calls = book.calls;
    lt_broadphase_destroy(broadphase);
    lt_set_allocator(NULL, NULL);
    assert_int_equal(calls, 0);
}

TEST(a_failed_build_says_why_and_leaves_it_empty_but_usable)
{
    const lt_rect boxes[] = { { 0, 0, 8, 8 }, { 1, 1, 8, 8 }, { 2, 2, 8, 8 } };
    ledger book = { 0 };
    size_t count;
    lt_set_allocator(counting_allocator, &book);
    lt_broadphase *broadphase = lt_broadphase_create(0);
    assert_true(lt_broadphase_build(broadphase, boxes, NULL, 2));
    book.refuses = true;
    assert_null(lt_broadphase_create(0));
    assert_false(lt_broadphase_build(broadphase, boxes, NULL, 3));
    assert_contains(lt_error(), "out of memory");
    assert_true(lt_broadphase_pairs(broadphase, pairs, 9, &count) && count == 0);
    assert_false(lt_broadphase_build(broadphase, boxes, NULL, LT_MAX_BROADPHASE_BOXES + 1));
    assert_contains(lt_error(), "at most 268435456 boxes");
    assert_false(lt_broadphase_build(broadphase, NULL, NULL, 2));
    assert_contains(lt_error(), "boxes is NULL");
    assert_true(lt_broadphase_build(broadphase, boxes, NULL, 2));
    assert_true(lt_broadphase_pairs(broadphase, pairs, 9, &count) && count == 1);
    lt_broadphase_destroy(broadphase);
    lt_set_allocator(NULL, NULL);
}

/* Even spacing with one neighbour each, so the answer is known without brute force. */
TEST(a_hundred_thousand_boxes_in_a_row_or_a_column_pair_with_their_neighbours)
{
    for (int column = 0; column < 2; column++) {
        for (size_t i = 0; i < CROWD; i++) {
            size_t couple = i / 2;
            float along = (float)(couple * 200 + i % 2 * 15);
            crowd[i] = column ? (lt_rect){ 0, along, 16, 16 } : (lt_rect){ along, 0, 16, 16 };
        }
        assert_int_equal(count_pairs(crowd, NULL, CROWD), CROWD / 2);
        for (size_t i = 0; i < CROWD / 2; i++)
            assert_true(pairs[i].a % 2 == 0 && pairs[i].b == pairs[i].a + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_broad_phase_finds_nothing),
        cmocka_unit_test(boxes_that_only_touch_are_no_pair),
        cmocka_unit_test(touching_and_zero_sizes_mean_what_they_do_for_shapes),
        cmocka_unit_test(a_box_with_nan_infinity_or_a_negative_size_meets_nothing),
        cmocka_unit_test(boxes_pair_when_either_seeks_the_other),
        cmocka_unit_test(a_heap_of_enemies_that_ignore_each_other_is_never_swept_against_itself),
        cmocka_unit_test(a_buffer_that_is_too_small_is_reported_and_holds_the_start_of_the_list),
        cmocka_unit_test(five_billion_pairs_stop_at_the_end_of_the_buffer),
        cmocka_unit_test(nothing_is_allocated_once_warm_wherever_the_boxes_go),
        cmocka_unit_test(a_failed_build_says_why_and_leaves_it_empty_but_usable),
        cmocka_unit_test(a_hundred_thousand_boxes_in_a_row_or_a_column_pair_with_their_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
