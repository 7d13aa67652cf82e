/* Swarm's rules as a sim, with the real masks. Tests arrange a scene by writing to the state. */
#include "support/test.h"
#include "swarm/view.h"

static swarm_game game;
static lt_sim *sim;
static swarm_state *swarm;
static swarm_world *world;
static int heard[CUE_RESET_BINDINGS + 1], rumbles;

static void step(const lt_tick_input *input, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        assert_true(lt_sim_step(sim, input));
        size_t count = 0;
        const lt_cue *cues = lt_sim_cues(sim, &count);
        for (size_t i = 0; i < count; i++) {
            rumbles += cues[i].id == LT_CUE_RUMBLE;
            if (cues[i].id >= 0)
                heard[cues[i].id]++;
        }
    }
}

static void hold(int action, int ticks)
{
    lt_tick_input input = { 0 };
    input.actions[0][action] = (lt_action_state){ .value = 255, .held = 1, .presses = 1 };
    step(&input, ticks);
}

static int stop(void **fixture)
{
    (void)fixture;
    lt_sim_destroy(sim);
    scratch_free(&game.scratch);
    return 0;
}

static void start(uint32_t crowd, bool demo)
{
    static lt_start_option options[] = { { .name = "enemies" }, { .name = "demo" } };
    options[0].number = crowd;
    options[1].number = demo;
    stop(NULL);
    assert_true(scratch_init(&game.scratch, crowd));
    lt_game whole = swarm_describe(&game);
    sim = lt_sim_create(&(lt_sim_desc){ .state_size = swarm_state_size(crowd),
                                        .start = whole.start,
                                        .scenes = whole.scenes,
                                        .scene_count = whole.scene_count,
                                        .options = options,
                                        .option_count = 2,
                                        .level = &game.level,
                                        .user = &game });
    assert_non_null(sim);
    swarm = (swarm_state *)lt_sim_state(sim);
    world = &swarm->world;
    step(NULL, 1);
    if (!demo)
        hold(LT_CONFIRM, 1);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
    memset(heard, 0, sizeof heard);
    rumbles = 0;
}

/* A game in which no wave comes. */
static void start_empty(void)
{
    start(0, false);
    world->to_kill = 1000;
}

static lt_vec2 near_ship(float x, float y)
{
    return lt_add2(world->ship.at, (lt_vec2){ x, y });
}

static swarm_enemy *add_enemy(int kind, lt_vec2 at)
{
    enemy_spawn(world, 0, kind, at, 0);
    world->enemies[0].age = WARP_TICKS;
    return &world->enemies[0];
}

TEST(a_wave_ends_with_its_last_enemy_and_the_next_is_larger)
{
    start(0, true);
    int kills[5] = { 0 };
    bool seen[CRAFT_COUNT] = { false };
    for (int tick = 0; tick < 120 * SECOND && world->wave < 4; tick++) {
        int wave = world->wave, before = heard[CUE_KILL];
        uint32_t alive = world->alive;
        world->ship.lives = FIRST_LIVES;
        step(NULL, 1);
        assert_true(world->wave == wave || alive == 0);
        kills[world->wave] += heard[CUE_KILL] - before;
        for (int slot = 0; slot < WAVE_SLOTS; slot++)
            seen[world->enemies[slot].kind] = true;
    }
    assert_int_equal(heard[CUE_WAVE], 4);
    assert_int_equal(kills[1], 15);
    assert_int_equal(kills[2], 27);
    assert_int_equal(kills[3], 39);
    assert_true(seen[DRONE] && seen[DART] && seen[GUNNER] && seen[BRUTE]);
}

TEST(a_gunner_shoots_back_and_its_shot_costs_a_life)
{
    start_empty();
    add_enemy(GUNNER, near_ship(-150, 0));
    for (int tick = 0; tick < 20 * SECOND && world->ship.lives == FIRST_LIVES; tick++)
        step(NULL, 1);
    assert_int_equal(world->ship.lives, FIRST_LIVES - 1);
    assert_true(heard[CUE_ENEMY_SHOT] > 0);
    assert_int_equal(heard[CUE_KILL], 0); /* it was not a ramming */
    assert_int_equal(rumbles, 1);
}

TEST(a_brute_takes_twelve_bolts_and_scores_once)
{
    start_empty();
    world->ship.shield = SHIELD_TICKS;
    add_enemy(BRUTE, near_ship(120, 0))->heading = HEADINGS / 2;
    hold(ACTION_AIM_RIGHT, 3 * SECOND);
    assert_int_equal(heard[CUE_HIT], 11);
    assert_int_equal(heard[CUE_KILL], 1);
    assert_int_equal(world->score, 150 + 50 * heard[CUE_PICKUP]);
}

static uint8_t *read_sheet(int craft)
{
    static const char *const paths[CRAFT_COUNT] = { ASSETS "/ship.png", ASSETS "/drone.png",
                                                    ASSETS "/dart.png", ASSETS "/gunner.png",
                                                    ASSETS "/brute.png" };
    int width = 0, height = 0;
    return lt_pixels_read(paths[craft], &width, &height);
}

/* Whether the picture of a craft at `at` is opaque at a pixel of the world. */
static bool shows(const uint8_t *sheet, int cell, lt_vec2 at, int x, int y)
{
    lt_rect source = craft_source(cell);
    x -= (int)roundf(at.x) - CELL_SIZE / 2;
    y -= (int)roundf(at.y) - CELL_SIZE / 2;
    int pixel = ((int)source.y + y) * SHEET_COLUMNS * CELL_SIZE + (int)source.x + x;
    return x >= 0 && y >= 0 && x < CELL_SIZE && y < CELL_SIZE && sheet[pixel * 4 + 3] == 255;
}

TEST(the_ship_crashes_where_the_pictures_share_a_pixel_and_not_where_only_boxes_do)
{
    uint8_t *ship = read_sheet(SHIP), *brute = read_sheet(BRUTE);
    int crashes = 0, near_misses = 0;
    start_empty();
    const swarm_ship fresh = world->ship;
    for (int place = 0; place < 18 * 18; place++) {
        int column = place % 18, row = place / 18;
        world->ship = fresh;
        world->shock = 0;
        lt_pool_clear(world->shots.pool);
        const swarm_enemy *enemy =
            add_enemy(BRUTE, near_ship((float)column * 3 - 26, (float)row * 3 - 26));
        step(NULL, 1);
        if (lt_pool_count(world->shots.pool) > 0 || heard[CUE_ENEMY_SHOT] > 0) {
            heard[CUE_ENEMY_SHOT] = 0;
            continue;
        }
        bool shared = false;
        for (int y = (int)fresh.at.y - 16; y < (int)fresh.at.y + 16; y++) {
            for (int x = (int)fresh.at.x - 16; x < (int)fresh.at.x + 16; x++)
                shared |= shows(ship, ship_cell(world), fresh.at, x, y) &&
                          shows(brute, enemy_cell(world, 0), enemy->at, x, y);
        }
        assert_int_equal(world->ship.lives < FIRST_LIVES, shared);
        lt_rect a = lt_mask_bounds(game.level.masks[SHIP][ship_cell(world)], cell_corner(fresh.at));
        lt_rect b =
            lt_mask_bounds(game.level.masks[BRUTE][enemy_cell(world, 0)], cell_corner(enemy->at));
        crashes += shared;
        near_misses += !shared && lt_overlap(lt_shape_box(a), lt_shape_box(b));
    }
    assert_true(crashes > 50 && near_misses > 30);
    lt_free(ship);
    lt_free(brute);
}

TEST(a_bolt_hits_only_where_the_picture_is_opaque)
{
    uint8_t *sheet = read_sheet(DRONE);
    int hits = 0;
    start_empty();
    for (int place = 0; place < 16 * 16; place++) {
        int x = 92 + place % 16, y = 92 + place / 16;
        const swarm_enemy *enemy = add_enemy(DRONE, (lt_vec2){ 100, 100 });
        lt_pool_clear(world->bolts.pool);
        shots_add(&world->bolts,
                  (swarm_shot){ { (float)x + 0.25f, (float)y + 0.5f }, { 0.5f, 0 }, SECOND });
        step(NULL, 1);
        assert_int_equal(enemy->kind == 0, shows(sheet, enemy_cell(world, 0), enemy->at, x, y));
        hits += enemy->kind == 0;
    }
    assert_in_range(hits, 50, 200);
    lt_free(sheet);
}

static void collect(int kind)
{
    lt_entity entity = lt_pool_add(world->pickups.pool, MAX_PICKUPS);
    world->pickups.items[entity.index] = (swarm_pickup){ near_ship(50, 0), kind, PICKUP_TICKS };
    step(NULL, SECOND / 2);
    assert_false(lt_pool_has(world->pickups.pool, entity));
}

TEST(each_pickup_gives_its_prize_up_to_a_limit)
{
    start_empty();
    collect(PICKUP_LIFE);
    collect(PICKUP_BOMB);
    assert_int_equal(world->ship.lives, FIRST_LIVES + 1);
    assert_int_equal(world->ship.bombs, FIRST_BOMBS + 1);
    for (int i = 0; i < MAX_STOCK + 1; i++)
        collect(PICKUP_GUN);
    hold(ACTION_FIRE, 1);
    assert_int_equal(lt_pool_count(world->bolts.pool), MAX_STOCK);
    collect(PICKUP_SHIELD);
    add_enemy(DRONE, near_ship(0, 0));
    step(NULL, 1);
    assert_int_equal(world->alive, 0);
    assert_int_equal(world->ship.lives, FIRST_LIVES + 1);
}

TEST(a_bomb_clears_what_is_near_and_no_more)
{
    start_empty();
    add_enemy(BRUTE, near_ship(100, 0));
    enemy_spawn(world, 1, BRUTE, near_ship(170, 170), 0);
    hold(ACTION_BOMB, 1);
    step(NULL, SHOCK_TICKS);
    assert_int_equal(world->enemies[0].kind, 0);
    assert_int_equal(world->enemies[1].kind, BRUTE);
    assert_int_equal(world->ship.bombs, FIRST_BOMBS - 1);
}

TEST(the_last_life_ends_the_game_and_another_starts_afresh)
{
    start(0, false);
    for (int tick = 0; tick < 120 * SECOND && lt_sim_scene(sim, 0) == SCENE_PLAY; tick++)
        step(NULL, 1);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_OVER);
    assert_true(heard[CUE_CRASH] >= FIRST_LIVES);
    assert_int_equal(heard[CUE_RECORD], 1);
    int32_t score = world->score;
    step(NULL, SECOND);
    hold(LT_CONFIRM, 1);
    assert_int_equal(world->ship.lives, FIRST_LIVES);
    assert_int_equal(world->score, 0);
    assert_true(score > 0 && swarm->high_score == score);
}

TEST(losing_the_focus_pauses_and_the_world_stands_still)
{
    start(0, false);
    step(NULL, 2 * SECOND);
    lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_FOCUS_LOST });
    step(NULL, 1);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PAUSE);
    uint64_t hash = lt_hash(0, world, world_size(world->crowd));
    hold(ACTION_FIRE, 10);
    hold(LT_PAUSE, 1);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
    assert_true(lt_hash(0, world, world_size(world->crowd)) == hash);
}

TEST(the_ship_aims_at_the_mouse_until_a_key_aims)
{
    start_empty();
    step(&(lt_tick_input){ .mouse = { 0, SCREEN_HEIGHT / 2 }, .motion = { -1, 0 } }, 1);
    assert_in_range(world->ship.heading, HEADINGS / 2 - 2, HEADINGS / 2 + 2);
    hold(ACTION_AIM_DOWN, 1);
    step(NULL, 1);
    assert_int_equal(world->ship.heading, HEADINGS / 4);
    assert_int_equal(heard[CUE_SHOT], 1);
}

TEST(a_crowd_stays_whole_and_moving_however_many_are_killed)
{
    static const struct {
        uint32_t size;
        int ticks;
    } crowds[] = { { MIN_CROWD, 600 }, { 3000, 400 }, { MAX_ENEMIES, 20 } };
    for (size_t i = 0; i < sizeof crowds / sizeof *crowds; i++) {
        start(crowds[i].size, true);
        assert_true(world->side >= 32 * sqrt(crowds[i].size));
        const swarm_state *before = lt_sim_state_before(sim);
        for (int tick = 0; tick < crowds[i].ticks; tick++) {
            step(NULL, 1);
            uint32_t alive = 0, moved = 0;
            for (uint32_t slot = 0; slot < crowds[i].size; slot++) {
                lt_vec2 move = lt_sub2(world->enemies[slot].at, before->world.enemies[slot].at);
                alive += world->enemies[slot].kind != 0;
                moved += lt_length2(move) > 0;
            }
            assert_int_equal(alive, crowds[i].size);
            assert_int_equal(moved, crowds[i].size);
        }
        assert_true(heard[CUE_KILL] > 0 || crowds[i].ticks < SECOND);
    }
}

TEST(the_demo_starts_again_after_its_last_life)
{
    start(MIN_CROWD, true);
    world->ship.lives = 0;
    step(NULL, SECOND);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_OVER);
    step(NULL, 3 * SECOND);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
    assert_true(world->ship.lives > 0);
}

static int load_level(void **fixture)
{
    (void)fixture;
    level_init(&game.level);
    bool ok = true;
    for (int craft = 0; craft < CRAFT_COUNT; craft++) {
        uint8_t *pixels = read_sheet(craft);
        ok = ok && pixels && level_add_craft(&game.level, craft, pixels, 512, 256);
        lt_free(pixels);
    }
    return !ok;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wave_ends_with_its_last_enemy_and_the_next_is_larger),
        cmocka_unit_test(a_gunner_shoots_back_and_its_shot_costs_a_life),
        cmocka_unit_test(a_brute_takes_twelve_bolts_and_scores_once),
        cmocka_unit_test(
            the_ship_crashes_where_the_pictures_share_a_pixel_and_not_where_only_boxes_do),
        cmocka_unit_test(a_bolt_hits_only_where_the_picture_is_opaque),
        cmocka_unit_test(each_pickup_gives_its_prize_up_to_a_limit),
        cmocka_unit_test(a_bomb_clears_what_is_near_and_no_more),
        cmocka_unit_test(the_last_life_ends_the_game_and_another_starts_afresh),
        cmocka_unit_test(losing_the_focus_pauses_and_the_world_stands_still),
        cmocka_unit_test(the_ship_aims_at_the_mouse_until_a_key_aims),
        cmocka_unit_test(a_crowd_stays_whole_and_moving_however_many_are_killed),
        cmocka_unit_test(the_demo_starts_again_after_its_last_life),
    };
    int failed = cmocka_run_group_tests(tests, load_level, stop);
    level_free(&game.level);
    return failed;
}
