/* The broad phase against brute force, and against itself on other paths and with other pasts. */
#include "support/test.h"

#include "collide/broadphase/lanes.h"
#include "worlds.h"

#define SEEDS 220 /* every mix of 11 arrangements, 4 styles of layers and 5 sizes */
#define QUERIES 24

static world scene;
static lt_pair pairs[WORLD_MAX_PAIRS];

static bool is_sound(lt_rect box)
{
    return isfinite(box.x) && isfinite(box.y) && isfinite(box.x + box.width) &&
           isfinite(box.y + box.height) && box.width >= 0 && box.height >= 0;
}

static bool overlap(lt_rect a, lt_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height && is_sound(a) && is_sound(b);
}

static bool should_pair(uint32_t a, uint32_t b)
{
    const lt_layers *layers = scene.layers;
    return overlap(scene.boxes[a], scene.boxes[b]) &&
           (layers[a].seeks & layers[b].on || layers[b].seeks & layers[a].on);
}

static int compare_pairs(const void *first, const void *second)
{
    const lt_pair *p = first, *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

TEST(the_pairs_are_those_of_brute_force_each_once)
{
    lt_broadphase *broadphase = lt_broadphase_create(0);
    size_t total = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        size_t count, next = 0;
        world_make(&scene, seed);
        assert_true(world_build(&scene, broadphase));
        assert_true(lt_broadphase_pairs(broadphase, pairs, WORLD_MAX_PAIRS, &count));
        qsort(pairs, count, sizeof *pairs, compare_pairs);
        for (uint32_t a = 0; a < scene.count; a++)
            for (uint32_t b = a + 1; b < scene.count; b++)
                if (should_pair(a, b)) {
                    assert_true(next < count && pairs[next].a == a && pairs[next].b == b);
                    next++;
                }
        assert_int_equal(next, count);
        total += count;
    }
    assert_true(total > 100000);
    lt_broadphase_destroy(broadphase);
}

static size_t check_region(const lt_broadphase *broadphase, uint32_t seeks)
{
    lt_rect region = world_region(&scene);
    uint32_t found[WORLD_MAX_BOXES];
    uint8_t times[WORLD_MAX_BOXES] = { 0 };
    size_t count;
    assert_true(lt_broadphase_region(broadphase, region, seeks, found, WORLD_MAX_BOXES, &count));
    for (size_t i = 0; i < count; i++)
        times[found[i]]++;
    for (uint32_t i = 0; i < scene.count; i++)
        assert_int_equal(times[i], overlap(region, scene.boxes[i]) && scene.layers[i].on & seeks);
    return count;
}

/* When the ray enters the box, or touches a flat one; otherwise -1. */
static float entry_time(lt_vec2 from, lt_vec2 move, lt_rect box)
{
    double starts[] = { from.x, from.y }, moves[] = { move.x, move.y }, enter = 0, leave = 1;
    double lows[] = { box.x, box.y }, highs[] = { box.x + box.width, box.y + box.height };
    bool flat = lows[0] == highs[0] || lows[1] == highs[1];
    for (int axis = 0; axis < 2; axis++) {
        if (!is_sound(box) || !isfinite(starts[axis]) || !isfinite(moves[axis]))
            return -1;
        double a = (lows[axis] - starts[axis]) / moves[axis];
        double b = (highs[axis] - starts[axis]) / moves[axis];
        bool along_an_edge = isnan(a) || isnan(b);
        if (along_an_edge && !flat)
            return -1;
        if (!along_an_edge) {
            enter = fmax(enter, fmin(a, b));
            leave = fmin(leave, fmax(a, b));
        }
    }
    return enter < leave || (flat && enter == leave) ? (float)enter : -1;
}

static size_t check_ray(const lt_broadphase *broadphase, uint32_t seeks)
{
    lt_vec2 from, move;
    lt_crossing all[WORLD_MAX_BOXES], few[3];
    size_t count, few_count, expected = 0;
    world_ray(&scene, &from, &move);
    assert_true(lt_broadphase_ray(broadphase, from, move, seeks, all, WORLD_MAX_BOXES, &count));
    for (uint32_t i = 0; i < scene.count; i++)
        expected += scene.layers[i].on & seeks && entry_time(from, move, scene.boxes[i]) >= 0;
    assert_int_equal(count, expected);
    for (size_t i = 0; i < count; i++) {
        assert_true(scene.layers[all[i].index].on & seeks);
        assert_near(all[i].time, entry_time(from, move, scene.boxes[all[i].index]), 0);
        assert_true(i == 0 || all[i - 1].time < all[i].time ||
                    (all[i - 1].time == all[i].time && all[i - 1].index < all[i].index));
    }
    assert_int_equal(lt_broadphase_ray(broadphase, from, move, seeks, few, 3, &few_count),
                     count <= 3);
    assert_int_equal(few_count, count < 3 ? count : 3);
    assert_memory_equal(few, all, few_count * sizeof *few);
    return count;
}

/* Runs a check many times in every world, and returns how many boxes it found in all. */
static size_t check_everywhere(size_t (*check)(const lt_broadphase *, uint32_t seeks))
{
    lt_broadphase *broadphase = lt_broadphase_create(0);
    size_t total = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        world_make(&scene, seed);
        assert_true(world_build(&scene, broadphase));
        for (int query = 0; query < QUERIES; query++)
            total += check(broadphase, query % 2 ? LT_ALL_LAYERS : lt_random_bits(&scene.random));
    }
    lt_broadphase_destroy(broadphase);
    return total;
}

TEST(a_region_finds_the_boxes_of_brute_force_each_once)
{
    assert_true(check_everywhere(check_region) > 100000);
}

TEST(a_ray_finds_the_boxes_of_brute_force_nearest_first)
{
    assert_true(check_everywhere(check_ray) > 10000);
}

/* Of all that the broad phase says about one world, in the order it says it. */
static uint64_t hash_of_answers(lt_broadphase *broadphase, uint32_t seed)
{
    uint32_t indices[WORLD_MAX_BOXES];
    lt_crossing crossings[WORLD_MAX_BOXES];
    size_t count;
    world_make(&scene, seed);
    assert_true(world_build(&scene, broadphase));
    assert_true(lt_broadphase_pairs(broadphase, pairs, WORLD_MAX_PAIRS, &count));
    uint64_t hash = lt_hash(0, pairs, count * sizeof *pairs);
    for (int query = 0; query < QUERIES; query++) {
        lt_vec2 from, move;
        world_ray(&scene, &from, &move);
        lt_broadphase_ray(broadphase, from, move, LT_ALL_LAYERS, crossings, WORLD_MAX_BOXES,
                          &count);
        hash = lt_hash(hash, crossings, count * sizeof *crossings);
        lt_broadphase_region(broadphase, world_region(&scene), LT_ALL_LAYERS, indices,
                             WORLD_MAX_BOXES, &count);
        hash = lt_hash(hash, indices, count * sizeof *indices);
    }
    return hash;
}

TEST(scalar_and_vector_code_give_identical_output)
{
    lt_broadphase *vector = lt_broadphase_create(0), *scalar = lt_broadphase_create(0);
    assert_non_null(scalar);
    scalar->scalar = true;
    print_message("vector code: %s\n", LTI_VECTOR_NAME);
    for (uint32_t seed = 0; seed < SEEDS; seed++)
        assert_int_equal(hash_of_answers(vector, seed), hash_of_answers(scalar, seed));
    lt_broadphase_destroy(vector);
    lt_broadphase_destroy(scalar);
}

TEST(earlier_builds_and_spare_room_change_nothing)
{
    lt_broadphase *used = lt_broadphase_create(50000);
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        lt_broadphase *fresh = lt_broadphase_create(0);
        assert_int_equal(hash_of_answers(used, seed), hash_of_answers(fresh, seed));
        lt_broadphase_destroy(fresh);
    }
    lt_broadphase_destroy(used);
}

/* A change of this hash changes what games do with their pairs, and so breaks their replays. */
TEST(the_order_of_results_is_the_same_on_every_platform)
{
    lt_broadphase *broadphase = lt_broadphase_create(0);
    uint64_t hash = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++)
        hash = hash * 31 + hash_of_answers(broadphase, seed);
    lt_broadphase_destroy(broadphase);
    assert_int_equal(hash, 0x7831222AA3979464);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pairs_are_those_of_brute_force_each_once),
        cmocka_unit_test(a_region_finds_the_boxes_of_brute_force_each_once),
        cmocka_unit_test(a_ray_finds_the_boxes_of_brute_force_nearest_first),
        cmocka_unit_test(scalar_and_vector_code_give_identical_output),
        cmocka_unit_test(earlier_builds_and_spare_room_change_nothing),
        cmocka_unit_test(the_order_of_results_is_the_same_on_every_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
