/* A map as the mover sees it. */
#include "support.h"

#define SHAPED(id, shape) "<tile id='" id "'><objectgroup>" shape "</objectgroup></tile>"
#define SHAPES                                                              \
    "<tileset firstgid='1' " SHEET_BODY SHAPED(                             \
        "1", "<object y='8'><polygon points='0.2,0 8,-7.9 8,0'/></object>") \
        SHAPED("2",                                                         \
               "<object y='4' width='8' height='4'/>") "<tile id='3' class='one_way'/></tileset>"

static void assert_block(const lt_grid *grid, int cell, lt_block_kind kind, float left, float right)
{
    lt_block block = grid->blocks[grid->cells[cell]];
    assert_int_equal(block.kind, kind);
    assert_true(block.left == left && block.right == right);
}

static lt_grid *grid_of(const char *text, lt_map_block_fn choose)
{
    lt_map *map = load_text(text);
    lt_grid *grid = lt_map_make_grid(map, choose, NULL);
    lt_map_destroy(map);
    assert_non_null(grid);
    return grid;
}

TEST(collision_shapes_become_slopes_and_half_blocks)
{
    lt_grid *grid = grid_of(MAP(SHAPES CSV("1,2,3,4")), NULL);
    assert_block(grid, 0, LT_BLOCK_SOLID, 0, 0);
    assert_block(grid, 1, LT_BLOCK_SLOPE, 0, 1);
    assert_block(grid, 2, LT_BLOCK_SLOPE, 0.5f, 0.5f);
    assert_block(grid, 3, LT_BLOCK_ONE_WAY, 0, 0);
    lt_free(grid);
}

TEST(a_flipped_tile_flips_its_slope)
{
    lt_grid *grid = grid_of(MAP(SHAPES CSV("2147483650,1073741826,1073741827,2684354562")), NULL);
    assert_block(grid, 0, LT_BLOCK_SLOPE, 1, 0);
    assert_block(grid, 1, LT_BLOCK_CEILING_SLOPE, 0, 1);
    assert_block(grid, 2, LT_BLOCK_CEILING_SLOPE, 0.5f, 0.5f);
    assert_block(grid, 3, LT_BLOCK_SLOPE, 1, 0);
    lt_free(grid);
}

static lt_block only_the_bottom_row(void *user, const lt_map_layer *layer, int column, int row,
                                    lt_block block)
{
    (void)user, (void)layer, (void)column;
    return row == 1 ? block : (lt_block){ .kind = LT_BLOCK_EMPTY };
}

TEST(a_mover_lands_on_what_the_game_chose_at_the_offset_of_its_layer)
{
    lt_grid *grid =
        grid_of(MAP(SHAPES "<group offsety='3'>" CSV("1,1,3,3") "</group>"), only_the_bottom_row);
    lt_terrain terrain = { .grid = *grid };
    lt_mover mover = { .box = { 2, -20, 4, 4 } };
    assert_true(lt_mover_move(&mover, &terrain, (lt_vec2){ 0, 100 }));
    assert_true(mover.on_floor);
    assert_near(mover.box.y + mover.box.height, 3 + 8 + 4, 1e-3);
    lt_free(grid);
}

TEST(the_grid_of_an_infinite_map_starts_where_its_tiles_do)
{
    lt_map *map = load_fixture("infinite.tmx");
    lt_grid *grid = lt_map_make_grid(map, NULL, NULL);
    assert_non_null(grid);
    assert_true(grid->origin.x == -128 && grid->origin.y == -128);
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        int column = i % grid->columns - 16, row = i / grid->columns - 16;
        assert_int_equal(grid->cells[i] != 0, lt_map_layer_cell(map->layers[0], column, row) != 0);
    }
    lt_free(grid);
    lt_map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collision_shapes_become_slopes_and_half_blocks),
        cmocka_unit_test(a_flipped_tile_flips_its_slope),
        cmocka_unit_test(a_mover_lands_on_what_the_game_chose_at_the_offset_of_its_layer),
        cmocka_unit_test(the_grid_of_an_infinite_map_starts_where_its_tiles_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
