/* Seeded random walks through random levels, judged by the shape queries, which share no geometry
 * with the mover. */
#include "collide/level.h"

#ifndef LEVELS
#define LEVELS 300
#endif
#define COLUMNS 24
#define ROWS 20
#define SOLIDS 4

typedef struct world {
    lt_random random;
    uint16_t cells[ROWS][COLUMNS];
    lt_solid solids[SOLIDS];
    lt_terrain terrain;
    lt_mover mover;
    double step; /* between two floats, where the level is */
    bool whole;
} world;

static float pick(world *w, float low, float high)
{
    return random_number(&w->random, low, high, w->whole);
}

static bool one_in(world *w, int count)
{
    return lt_random_int(&w->random, 1, count) == 1;
}

/* First, levels with rare corners: a wedge whose tip lies between floats, a squeeze of just under
 * three skins, and a one-way slope that is entered from within its skin. */
static int seed_of(int index)
{
    static const int rare[] = { 816, 1506, 13788 };
    return index < 3 ? rare[index] : index;
}

static void start_world(world *w, int seed)
{
    static const float distances[] = { 0, 200, 5000, 1e5f, 1e6f };
    *w = (world){ .random = lt_random_seed((uint64_t)seed), .whole = seed & 1 };
    lt_vec2 origin = random_vec(&w->random, distances[seed / 2 % 5], w->whole);
    float width = pick(w, 8, 32), height = one_in(w, 2) ? width : pick(w, 8, 32);
    w->terrain.grid =
        (lt_grid){ w->cells[0], COLUMNS, ROWS, { width, height }, origin, BLOCKS, BLOCK_COUNT };
    w->step = (fmaxf(fabsf(origin.x), fabsf(origin.y)) + 32.0 * COLUMNS) * 0x1p-23;
    w->mover.box.width = w->whole && one_in(w, 3) ? width : pick(w, 6, 30);
    w->mover.box.height = w->whole && one_in(w, 3) ? height : pick(w, 6, 30);
}

/* A walled room of random tiles, with the box in a clearing. */
static void fill_room(world *w)
{
    int sparseness = lt_random_int(&w->random, 3, 12);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (row % (ROWS - 1) == 0 || column % (COLUMNS - 1) == 0)
                w->cells[row][column] = 1;
            else if ((row < 8 || row > 12 || column < 10 || column > 14) && one_in(w, sparseness))
                w->cells[row][column] = (uint16_t)lt_random_int(&w->random, 1, BLOCK_COUNT - 1);
        }
    }
    lt_rect clearing = lt_grid_rect(&w->terrain.grid, 10, 8);
    w->mover.box.x = clearing.x + 1;
    w->mover.box.y = clearing.y + 1;
    w->mover.top_down = one_in(w, 6);
    w->mover.step_height = one_in(w, 3) ? pick(w, 0, 12) : 0;
    w->mover.max_slope = one_in(w, 3) ? lt_random_float(&w->random, 0.1f, 1.5f) : 0;
}

/* Relative to the box, so that the shapes' own floats stay fine far from the origin. */
static double depth_in(lt_block block, double x, double y, lt_vec2 size, lt_rect box)
{
    lt_contact contact;
    lt_collide(BOX(0, 0, box.width, box.height),
               block_shape(block, RECT(x - box.x, y - box.y, size.x, size.y)), &contact);
    return contact.depth;
}

static double depth_in_tiles(const world *w, lt_rect box)
{
    const lt_grid *grid = &w->terrain.grid;
    int32_t left, top;
    assert_true(lt_grid_locate(grid, VEC(box.x, box.y), &left, &top));
    double deepest = 0;
    for (int row = top; row < top + 5 && row < ROWS; row++)
        for (int column = left; column < left + 5 && column < COLUMNS; column++)
            if (w->cells[row][column])
                deepest =
                    fmax(deepest, depth_in(BLOCKS[w->cells[row][column]],
                                           grid->origin.x + column * (double)grid->tile_size.x,
                                           grid->origin.y + row * (double)grid->tile_size.y,
                                           grid->tile_size, box));
    return deepest;
}

/* The most that the manual says a box may graze by. */
static double skin(const world *w)
{
    return fmax(2 * w->step, fminf(w->mover.box.width, w->mover.box.height) / 4096);
}

static void wander(world *w, lt_vec2 *velocity)
{
    if (one_in(w, 12))
        velocity->x = pick(w, -5, 5);
    if (w->mover.on_floor || w->mover.on_ceiling)
        velocity->y = 0;
    velocity->y = one_in(w, 15) ? pick(w, -12, 0) : fminf(velocity->y + 0.5f, 9);
    w->mover.drop_through = one_in(w, 30);
    lt_vec2 move = one_in(w, 50) ? random_vec(&w->random, 300, w->whole) : *velocity;
    assert_true(lt_mover_move(&w->mover, &w->terrain, move));
}

/* Where the way is clear by a margin, the box must be able to go. */
static void check_not_stuck(const world *w)
{
    lt_block without_one_ways[BLOCK_COUNT];
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        without_one_ways[i] = BLOCKS[strchr("-UD", LEGEND[i]) ? 0 : i];
    lt_terrain terrain = w->terrain;
    terrain.grid.blocks = without_one_ways;
    for (int image = 0; image < MIRRORS; image += image & 1 ? 3 : 1) {
        lt_vec2 move = image & 4 ? VEC(0, image & 1 ? -1 : 1) : VEC(image & 1 ? -1 : 1, 0);
        lt_mover mover = w->mover;
        lt_rect path = { mover.box.x + fminf(move.x, 0), mover.box.y + fminf(move.y, 0),
                         mover.box.width + fabsf(move.x), mover.box.height + fabsf(move.y) };
        if (depth_in_tiles(w, path) > 1e-5)
            continue;
        assert_true(lt_mover_move(&mover, &terrain, move));
        lt_vec2 made = { mover.box.x - w->mover.box.x, mover.box.y - w->mover.box.y };
        if (lt_dot2(made, move) < 1 - w->step)
            fail_msg("stuck at (%.9g, %.9g), going (%g, %g)", w->mover.box.x, w->mover.box.y,
                     move.x, move.y);
    }
}

/* After a short move, the box is not under a one-way edge that it was over. */
static void check_one_ways_held(const world *w, lt_rect was)
{
    lt_rect now = w->mover.box;
    if (w->mover.drop_through || fabsf(now.x - was.x) > 5 || fabsf(now.y - was.y) > 9)
        return;
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        if (LEGEND[w->cells[i / COLUMNS][i % COLUMNS]] != '-')
            continue;
        lt_rect tile = lt_grid_rect(&w->terrain.grid, i % COLUMNS, i / COLUMNS);
        bool over = fminf(was.x, now.x) + now.width > tile.x + 5 &&
                    fmaxf(was.x, now.x) < tile.x + tile.width - 5;
        if (over && (double)was.y + was.height <= tile.y)
            assert_true((double)now.y + now.height <= tile.y + 2 * skin(w));
    }
}

TEST(a_wanderer_never_ends_inside_a_tile_and_is_never_stuck)
{
    for (int i = 0; i < LEVELS; i++) {
        int seed = seed_of(i);
        world w;
        start_world(&w, seed);
        fill_room(&w);
        lt_vec2 velocity = { 0, 0 };
        for (int tick = 0; tick < 300; tick++) {
            lt_rect was = w.mover.box;
            wander(&w, &velocity);
            check_one_ways_held(&w, was);
            if (w.mover.started_inside || w.mover.crushed ||
                depth_in_tiles(&w, w.mover.box) > skin(&w))
                fail_msg("seed %d, tick %d: inside a tile", seed, tick);
            if (tick % 4 == 0)
                check_not_stuck(&w);
        }
    }
}

static void place_solids(world *w, lt_vec2 *velocities)
{
    for (int i = 0; i < SOLIDS; i++) {
        lt_solid *solid = &w->solids[i];
        lt_vec2 away = mirror(i, VEC(70, 70));
        solid->box = RECT(w->mover.box.x + away.x, w->mover.box.y + away.y, pick(w, 2, 60), 0);
        solid->box.height = pick(w, 2, 60);
        solid->block = BLOCKS[one_in(w, 2) ? 1 : lt_random_int(&w->random, 1, BLOCK_COUNT - 1)];
        velocities[i] = VEC(0, 0);
    }
    w->terrain.solids = w->solids;
    w->terrain.solid_count = SOLIDS;
}

/* Solids head for the box, give or take. */
static void chase(world *w, lt_vec2 *velocities)
{
    for (int i = 0; i < SOLIDS; i++) {
        lt_rect box = w->solids[i].box;
        if (one_in(w, 20)) {
            velocities[i] = random_vec(&w->random, 3, w->whole);
            velocities[i].x += box.x < w->mover.box.x ? 1 : -1;
            velocities[i].y += box.y < w->mover.box.y ? 1 : -1;
        }
        lt_solid_move(&w->solids[i], lt_add2(VEC(box.x, box.y), velocities[i]));
    }
}

TEST(among_moving_solids_a_wanderer_is_free_or_crushed_and_never_in_a_tile)
{
    int carried = 0, crushed = 0;
    for (int i = 0; i < LEVELS; i++) {
        int seed = seed_of(i);
        world w;
        lt_vec2 velocity = { 0, 0 }, velocities[SOLIDS];
        start_world(&w, seed);
        fill_room(&w);
        place_solids(&w, velocities);
        for (int tick = 0; tick < 300 && !w.mover.crushed; tick++) {
            chase(&w, velocities);
            wander(&w, &velocity);
            double depth = depth_in_tiles(&w, w.mover.box);
            for (int j = 0; j < SOLIDS && !w.mover.crushed; j++) {
                lt_rect box = w.solids[j].box;
                depth = fmax(depth, depth_in(w.solids[j].block, box.x, box.y,
                                             VEC(box.width, box.height), w.mover.box));
            }
            if (w.mover.started_inside || depth > 4 * skin(&w))
                fail_msg("seed %d, tick %d: inside by %g", seed, tick, depth);
            carried += w.mover.carried.x != 0 || w.mover.carried.y != 0;
        }
        crushed += w.mover.crushed;
    }
    assert_true(carried > 5 * LEVELS && crushed > LEVELS / 20);
}

TEST(a_rider_stays_on_any_platform_however_it_jerks_about)
{
    static const char kinds[] = "#-hudaUD";
    for (int seed = 0; seed < LEVELS; seed++) {
        world w;
        start_world(&w, seed);
        lt_vec2 origin = w.terrain.grid.origin, velocity = { 0, 0 };
        lt_solid *platform = &w.solids[0];
        platform->box = RECT(origin.x, origin.y, 200, pick(&w, 1, 150));
        platform->block = BLOCKS[strchr(LEGEND, kinds[lt_random_int(&w.random, 0, 7)]) - LEGEND];
        w.terrain = (lt_terrain){ .solids = platform, .solid_count = 1 };
        w.mover.box.x = origin.x + 90;
        w.mover.box.y = origin.y - 40;
        assert_true(lt_mover_move(&w.mover, &w.terrain, VEC(0, 300)));
        for (int tick = 0; tick < 300; tick++) {
            if (one_in(&w, 10))
                velocity = random_vec(&w.random, one_in(&w, 4) ? 30 : 3, w.whole);
            lt_solid_move(platform, lt_add2(corner_of(platform->box), velocity));
            assert_true(lt_mover_move(&w.mover, &w.terrain, VEC(0, tick % 2 ? 0.1 : 0)));
            if (!w.mover.on_floor || w.mover.on_wall || w.mover.crushed || w.mover.started_inside)
                fail_msg("seed %d, tick %d: shaken off", seed, tick);
        }
        assert_near(w.mover.box.x - platform->box.x, 90, 100 * w.step);
    }
}

/* Unbroken ground of flats, slopes and half slopes, solid or one-way. */
static void fill_hills(world *w, bool one_way)
{
    static const char *const pieces[] = { "#", "u", "d", "ab", "ef", "-", "U", "D" };
    int ground = ROWS / 2 + 2;
    for (int column = 0; column < COLUMNS - 1;) {
        int choice = column == 0 ? 0 : lt_random_int(&w->random, 0, one_way ? 2 : 4);
        const char *piece = pieces[choice + (one_way ? 5 : 0)];
        int rise = choice == 0 ? 0 : choice % 2 ? 1 : -1;
        if (ground - rise < 1 || ground - rise >= ROWS)
            continue;
        for (int top = ground - (rise > 0); *piece; piece++, column++)
            for (int row = top; row < (one_way ? top + 1 : ROWS); row++)
                w->cells[row][column] = row > top ? 1 : (uint16_t)(strchr(LEGEND, *piece) - LEGEND);
        ground -= rise;
    }
}

TEST(on_random_hills_a_walker_keeps_its_speed_and_its_footing)
{
    for (int i = 0; i < LEVELS; i++) {
        int seed = seed_of(i);
        world w;
        start_world(&w, seed);
        lt_grid *grid = &w.terrain.grid;
        grid->tile_size.y = fminf(grid->tile_size.y, grid->tile_size.x);
        fill_hills(&w, seed % 3 == 0);
        w.mover.box.x = grid->origin.x;
        w.mover.box.y = grid->origin.y - 40;
        assert_true(lt_mover_move(&w.mover, &w.terrain, VEC(0, 1000)));
        float speed = 1, end = grid->origin.x + (COLUMNS - 2) * grid->tile_size.x - 30;
        for (int tick = 0; tick < 400; tick++) {
            float from = w.mover.box.x;
            if (one_in(&w, 20))
                speed = copysignf(pick(&w, 0, one_in(&w, 5) ? 40 : 4), speed);
            if (from + speed < grid->origin.x || from + speed > end)
                speed = -speed;
            assert_true(lt_mover_move(&w.mover, &w.terrain, VEC(speed, tick % 2 ? 0.1 : 0)));
            if (!w.mover.on_floor || w.mover.on_wall ||
                fabsf(w.mover.box.x - (from + speed)) > 1e-9f)
                fail_msg("seed %d, tick %d: floor %d, wall %d, %g short", seed, tick,
                         w.mover.on_floor, w.mover.on_wall, from + speed - w.mover.box.x);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wanderer_never_ends_inside_a_tile_and_is_never_stuck),
        cmocka_unit_test(among_moving_solids_a_wanderer_is_free_or_crushed_and_never_in_a_tile),
        cmocka_unit_test(a_rider_stays_on_any_platform_however_it_jerks_about),
        cmocka_unit_test(on_random_hills_a_walker_keeps_its_speed_and_its_footing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
