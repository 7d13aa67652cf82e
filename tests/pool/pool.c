#include "support/test.h"

#include <latido/math.h>
#include <latido/pool.h>

#define ROOM 8
#define CROWD 100000

typedef struct world {
    lt_pool pool[LT_POOL_CELLS(ROOM)];
    float x[ROOM];
} world;

_Static_assert(sizeof(lt_pool) == 8 && sizeof(lt_entity) == 8, "they sit in states: no padding");

TEST(a_zeroed_pool_is_empty_and_the_null_handle_is_never_alive)
{
    world w = { 0 };
    lt_entity null = { 0, 0 };
    assert_int_equal(lt_pool_count(w.pool) + lt_pool_end(w.pool), 0);
    assert_false(lt_pool_has(w.pool, null));
    assert_true(lt_pool_has(w.pool, lt_pool_add(w.pool, ROOM)));
    assert_false(lt_pool_has(w.pool, null) || lt_pool_remove(w.pool, null));
    assert_false(lt_pool_has(w.pool, (lt_entity){ UINT32_MAX, 1 }));
    assert_int_equal(lt_pool_at(w.pool, ROOM - 1).generation, 0);
}

TEST(a_full_pool_says_so_and_changes_nothing)
{
    world w = { 0 };
    for (uint32_t i = 0; i < ROOM; i++)
        assert_int_equal(lt_pool_add(w.pool, ROOM).index, i);
    world before = w;
    assert_int_equal(lt_pool_add(w.pool, ROOM).generation, 0);
    assert_contains(lt_error(), "full: it has room for 8");
    assert_memory_equal(&w, &before, sizeof w);
}

TEST(a_stale_handle_cannot_touch_the_next_owner_of_its_slot)
{
    world w = { 0 };
    lt_entity old = lt_pool_add(w.pool, ROOM);
    assert_true(lt_pool_remove(w.pool, old));
    assert_false(lt_pool_remove(w.pool, old));
    lt_entity next = lt_pool_add(w.pool, ROOM);
    assert_int_equal(next.index, old.index);
    assert_false(lt_pool_has(w.pool, old) || lt_pool_remove(w.pool, old) ||
                 lt_pool_teleport(w.pool, old));
    assert_contains(lt_error(), "stale");
    assert_true(lt_pool_has(w.pool, next));
}

TEST(a_generation_that_wraps_is_never_null)
{
    world w = { 0 };
    lt_pool_add(w.pool, ROOM);
    w.pool[LT_POOL_CELLS(0)].tag = UINT32_MAX;
    assert_true(lt_pool_remove(w.pool, lt_pool_at(w.pool, 0)));
    assert_true(lt_pool_has(w.pool, lt_pool_add(w.pool, ROOM)));
}

/* Where a view draws slot 0, half way between two ticks. */
static float drawn_at(const world *before, const world *now)
{
    bool blends = lt_pool_change(before->pool, now->pool, 0) == LT_ENTITY_CONTINUED;
    return blends ? lt_lerp(before->x[0], now->x[0], 0.5f) : now->x[0];
}

TEST(an_entity_that_spawns_or_teleports_leaves_no_streak)
{
    world before = { 0 }, now = before;
    assert_int_equal(lt_pool_change(before.pool, now.pool, 0), LT_ENTITY_ABSENT);
    lt_entity entity = lt_pool_add(now.pool, ROOM);
    now.x[0] = 100;
    assert_int_equal(lt_pool_change(before.pool, now.pool, 0), LT_ENTITY_NEW);
    assert_near(drawn_at(&before, &now), 100, 0);

    for (int jumps = 1; jumps <= 3; jumps++) {
        before = now;
        now.x[0] += 500;
        for (int i = 0; i < jumps; i++)
            assert_true(lt_pool_teleport(now.pool, entity));
        assert_int_equal(lt_pool_change(before.pool, now.pool, 0), LT_ENTITY_TELEPORTED);
        assert_near(drawn_at(&before, &now), now.x[0], 0);

        before = now;
        now.x[0] += 2;
        assert_near(drawn_at(&before, &now), now.x[0] - 1, 0);
    }
    before = now;
    lt_pool_remove(now.pool, entity);
    assert_int_equal(lt_pool_change(before.pool, now.pool, 0), LT_ENTITY_ABSENT);
}

TEST(a_slot_that_is_reused_within_a_tick_or_after_a_clear_is_new)
{
    for (int clears = 0; clears < 2; clears++) {
        world before = { 0 };
        lt_entity old = lt_pool_add(before.pool, ROOM);
        world now = before;
        if (clears)
            lt_pool_clear(now.pool);
        else
            lt_pool_remove(now.pool, old);
        assert_int_equal(lt_pool_add(now.pool, ROOM).index, 0);
        assert_int_equal(lt_pool_change(before.pool, now.pool, 0), LT_ENTITY_NEW);
        assert_false(lt_pool_has(now.pool, old));
    }
}

TEST(random_use_agrees_with_a_plain_list_of_handles)
{
    static lt_pool pool[LT_POOL_CELLS(CROWD)];
    static lt_entity alive[CROWD];
    static bool taken[CROWD];
    lt_random random = lt_random_seed(5);
    uint32_t count = 0, refusals = 0;
    for (int step = 1; step <= 1000000; step++) {
        if (step % 450000 == 0) {
            lt_pool_clear(pool);
            while (count > 0)
                assert_false(lt_pool_has(pool, alive[--count]));
            memset(taken, 0, sizeof taken);
        } else if (count == 0 || lt_random_int(&random, 0, 2) > 0) {
            lt_entity entity = lt_pool_add(pool, CROWD);
            assert_int_equal(entity.generation == 0, count == CROWD);
            refusals += count == CROWD;
            if (entity.generation) {
                assert_true(entity.index < CROWD && !taken[entity.index]);
                taken[entity.index] = true;
                alive[count++] = entity;
            }
        } else {
            lt_entity *victim = &alive[lt_random_int(&random, 0, (int32_t)count - 1)];
            assert_true(lt_pool_teleport(pool, *victim) && lt_pool_remove(pool, *victim));
            taken[victim->index] = false;
            *victim = alive[--count];
        }
        assert_int_equal(lt_pool_count(pool), count);
    }
    assert_true(refusals > 0);
    for (uint32_t i = 0; i < CROWD; i++)
        assert_int_equal(lt_pool_at(pool, i).generation != 0, taken[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zeroed_pool_is_empty_and_the_null_handle_is_never_alive),
        cmocka_unit_test(a_full_pool_says_so_and_changes_nothing),
        cmocka_unit_test(a_stale_handle_cannot_touch_the_next_owner_of_its_slot),
        cmocka_unit_test(a_generation_that_wraps_is_never_null),
        cmocka_unit_test(an_entity_that_spawns_or_teleports_leaves_no_streak),
        cmocka_unit_test(a_slot_that_is_reused_within_a_tick_or_after_a_clear_is_new),
        cmocka_unit_test(random_use_agrees_with_a_plain_list_of_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
