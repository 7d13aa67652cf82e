/* Every query, fed the worst numbers there are: it must return, and with finite results. And the
 * bits of ordinary results, which are the same on every platform. */
#include "collide/level.h"

#include <float.h>

#ifndef ROUNDS
#define ROUNDS 60000
#endif

static float nasty(lt_random *random)
{
    static const float worst[] = { 0,        1,    16,    1e-45f, FLT_MIN, 1e-20f,   1e-7f,
                                   16777216, 1e9f, 1e17f, 1e18f,  FLT_MAX, INFINITY, NAN };
    int choice = lt_random_int(random, 0, 59);
    float value = choice < 14 ? worst[choice] : random_number(random, 0, 40, choice & 1);
    return lt_random_int(random, 0, 7) ? value : -value;
}

static lt_vec2 nasty_vec(lt_random *random)
{
    float x = nasty(random);
    return VEC(x, nasty(random));
}

static lt_rect nasty_rect(lt_random *random)
{
    lt_vec2 at = nasty_vec(random), size = nasty_vec(random);
    return RECT(at.x, at.y, size.x, size.y);
}

static lt_shape nasty_shape(lt_random *random)
{
    lt_shape shape = random_shape(random, lt_random_int(random, 0, SHAPE_KINDS - 1), true);
    for (int i = 0; i < shape.count; i++)
        if (lt_random_int(random, 0, 1))
            shape.points[i] = nasty_vec(random);
    if (lt_random_int(random, 0, 3) == 0)
        shape.radius = nasty(random);
    if (lt_random_int(random, 0, 30) == 0)
        shape.count = lt_random_int(random, -2, 12);
    return shape;
}

static void assert_finite(lt_vec2 v)
{
    assert_true(isfinite(v.x) && isfinite(v.y));
}

static void assert_sound_hit(bool found, lt_hit hit)
{
    assert_true(hit.time >= 0 && hit.time <= 1 && hit.depth >= 0 && isfinite(hit.depth));
    assert_near(lt_length2(hit.normal), found, 1e-5);
    assert_finite(hit.point);
}

static void assert_sound_rect(lt_rect box)
{
    assert_finite(VEC(box.x + box.width, box.y + box.height));
}

TEST(shape_queries_survive_any_numbers)
{
    lt_random random = lt_random_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        lt_shape a = nasty_shape(&random), b = nasty_shape(&random);
        lt_vec2 move = nasty_vec(&random), on_a, on_b;
        lt_contact contact;
        lt_hit hit;
        bool found = lt_collide(a, b, &contact);
        assert_sound_hit(found, (lt_hit){ 0, contact.normal, contact.point, contact.depth });
        assert_int_equal(lt_overlap(a, b), found);
        assert_true(lt_distance(a, b, &on_a, &on_b) >= 0);
        assert_finite(lt_add2(on_a, on_b));
        found = lt_sweep(a, move, b, &hit);
        assert_sound_hit(found, hit);
        assert_sound_rect(lt_shape_bounds(lt_shape_polygon(a.points, (size_t)a.count)));

        lt_body body = { &(lt_part){ b, 0 }, 1, nasty_vec(&random), .flip_x = round & 1 };
        body.angle = nasty(&random);
        found = lt_body_sweep(a, move, &body, &hit) != NULL;
        assert_sound_hit(found, hit);
        assert_sound_rect(lt_body_bounds(&body));
    }
}

TEST(mask_queries_survive_any_numbers)
{
    lt_random random = lt_random_seed(2);
    uint8_t alpha[70 * 20];
    for (size_t i = 0; i < sizeof alpha; i++)
        alpha[i] = (uint8_t)lt_random_int(&random, 0, 140);
    lt_mask *mask = lt_mask_create(&(lt_mask_desc){ alpha, 70, 20, .format = LT_MASK_ALPHA });
    for (int round = 0; round < ROUNDS; round++) {
        lt_vec2 at = nasty_vec(&random), from = nasty_vec(&random), move = nasty_vec(&random),
                point;
        lt_hit hit;
        bool found = lt_mask_raycast(from, move, mask, at, &hit);
        assert_sound_hit(found, hit);
        lt_mask_overlap(mask, at, mask, from, &point);
        assert_finite(point);
        assert_sound_rect(lt_mask_bounds(mask, at));
        if (lt_shape_point(from).kind != LT_SHAPE_EMPTY)
            assert_int_equal(lt_mask_contains(mask, at, from),
                             lt_mask_overlap_shape(mask, at, lt_shape_point(from)));
        if (lt_mask_overlap_shape(mask, at, nasty_shape(&random)))
            assert_finite(at);
    }
    lt_mask_destroy(mask);
}

static lt_block nasty_block(lt_random *random)
{
    lt_vec2 heights = lt_scale2(nasty_vec(random), 1.0f / 32);
    return (lt_block){ (lt_block_kind)lt_random_int(random, 0, 6), heights.x, heights.y };
}

TEST(the_mover_survives_any_numbers)
{
    lt_random random = lt_random_seed(3);
    int moves = 0;
    for (int round = 0; round < ROUNDS / 4; round++) {
        uint16_t cells[16];
        lt_block blocks[4];
        lt_solid solids[4];
        for (int i = 0; i < 16; i++)
            cells[i] = (uint16_t)(lt_random_int(&random, 0, 9) % 6 % 5);
        for (int i = 0; i < 4; i++) {
            blocks[i] = nasty_block(&random);
            solids[i].block = nasty_block(&random);
            solids[i].box = nasty_rect(&random);
            solids[i].moved = nasty_vec(&random);
        }
        lt_rect tile = nasty_rect(&random);
        lt_terrain terrain = {
            { cells, 4, 4, { tile.width, tile.height }, { tile.x, tile.y }, blocks, 4 }, solids, 4
        };
        lt_mover mover = { .box = nasty_rect(&random), .top_down = round % 5 == 0 };
        mover.step_height = round & 1 ? nasty(&random) : 0;
        mover.max_slope = round & 2 ? nasty(&random) / 32 : 0;
        lt_vec2 move = nasty_vec(&random);
        lt_hit hit;
        bool found = lt_terrain_raycast(VEC(mover.box.x, mover.box.y), move, &terrain, &hit, NULL);
        assert_sound_hit(found, hit);
        if (!lt_mover_move(&mover, &terrain, move))
            continue;
        moves++;
        assert_sound_rect(mover.box);
        assert_finite(mover.carried);
        assert_near(lt_length2(mover.floor.normal), mover.on_floor, 1e-5);
        assert_near(lt_length2(mover.wall.normal), mover.on_wall, 1e-5);
        assert_near(lt_length2(mover.ceiling.normal), mover.on_ceiling, 1e-5);
    }
    assert_true(moves > ROUNDS / 50);
}

TEST(results_have_the_same_bits_on_every_platform)
{
    lt_random random = lt_random_seed(4);
    level at;
    draw_level(&at, 0, VEC(16.3, 15.1), "#w   v#|#  -  #|# U h #|#dab u#|#######|");
    lt_mover mover = mover_in(&at, RECT(40, 0, 9.7, 11.3));
    uint64_t hash = 0;
    for (int round = 0; round < 5000; round++) {
        lt_shape a = random_shape(&random, round % SHAPE_KINDS, false);
        lt_shape b = random_shape(&random, round / SHAPE_KINDS % SHAPE_KINDS, false);
        lt_vec2 move = random_vec(&random, 9, false);
        lt_contact contact;
        lt_hit hit;
        lt_collide(lt_shape_place(a, move, move.x), b, &contact);
        lt_sweep(a, move, b, &hit);
        move_in(&at, &mover, move.x, move.y + 2);
        hash = lt_hash(hash, &contact, sizeof contact);
        hash = lt_hash(hash, &hit, sizeof hit);
        hash = lt_hash(hash, &mover, sizeof mover);
    }
    assert_int_equal(hash, UINT64_C(0xd7be2431e0588d7f));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shape_queries_survive_any_numbers),
        cmocka_unit_test(mask_queries_survive_any_numbers),
        cmocka_unit_test(the_mover_survives_any_numbers),
        cmocka_unit_test(results_have_the_same_bits_on_every_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
