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

#define BOX(x, y, width, height) \
    "<object x='" #x "' y='" #y "' width='" #width "' height='" #height "'/>"
#define ONE_TILE(gid, width, height, attributes, children, shapes)                             \
    "<tileset firstgid='" #gid "' tilewidth='" #width "' tileheight='" #height "' " attributes \
    "><image source='none.png' width='" #width "' height='" #height "'/>" children             \
    "<tile id='0'><objectgroup>" shapes "</objectgroup></tile></tileset>"
#define FOUR_BY_FOUR(body) "<map width='4' height='4' tilewidth='8' tileheight='8'>" body "</map>"
#define CELLS(attributes, cells) \
    "<layer " attributes "><data encoding='csv'>" cells "</data></layer>"
#define AT_1_2(gid) CELLS("", "0,0,0,0,0,0,0,0,0," #gid ",0,0,0,0,0,0")

/* Compares what is solid at the middle of each 4 x 4 pixels with a picture of 8 rows. */
static void assert_solid(const char *text, const char *expected)
{
    lt_grid *grid = grid_of(text, NULL);
    char found[8 * 9 + 1] = "";
    for (int i = 0; i < 8 * 9; i++) {
        int column = i % 9, row = i / 9;
        lt_rect spot = { 4 * (float)column + 2.2f, 4 * (float)row + 2.2f, 0.1f, 0.1f };
        bool is_solid = lt_terrain_overlap(&(lt_terrain){ .grid = *grid }, spot);
        found[i] = (char)(column == 8 ? '|' : is_solid ? '#' : ' ');
    }
    lt_free(grid);
    assert_string_equal(found, expected);
}

#define FREE "        |"

TEST(a_large_tile_is_solid_where_its_shapes_are_drawn)
{
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 24, 24, "", "", BOX(0, 0, 24, 24)) AT_1_2(1)),
                 "  ######|  ######|  ######|  ######|  ######|  ######|" FREE FREE);
    /* A tree's trunk, then the same flipped, and then turned on its side. */
#define TREE ONE_TILE(1, 16, 24, "", "", BOX(8, 12, 8, 12))
    assert_solid(FOUR_BY_FOUR(TREE AT_1_2(1)),
                 FREE FREE FREE "    ##  |    ##  |    ##  |" FREE FREE);
    assert_solid(FOUR_BY_FOUR(TREE AT_1_2(3221225473)),
                 "  ##    |  ##    |  ##    |" FREE FREE FREE FREE FREE);
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 16, 24, "", "", BOX(8, 8, 8, 16)) AT_1_2(536870913)),
                 FREE FREE FREE FREE "    ####|    ####|" FREE FREE);
}

TEST(a_large_slope_and_an_arch_keep_their_outlines)
{
    assert_solid(
        FOUR_BY_FOUR(ONE_TILE(1, 16, 16, "", "",
                              "<object><polygon points='0,16 16,0 16,16'/></object>") AT_1_2(1)),
        FREE FREE "     #  |    ##  |   ###  |  ####  |" FREE FREE);
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 24, 24, "", "",
                                       "<object><polygon points='0,0 24,0 24,24 16,24 16,12 8,12 "
                                       "8,24 0,24'/></object>") AT_1_2(1)),
                 "  ######|  ######|  ######|  ##  ##|  ##  ##|  ##  ##|" FREE FREE);
}

TEST(whatever_moves_or_scales_a_picture_moves_its_shapes)
{
#define WHOLE BOX(0, 0, 8, 8)
#define MOVED(gid, x, y, shapes) \
    ONE_TILE(gid, 8, 8, "", "<tileoffset x='" #x "' y='" #y "'/>", shapes)
#define AT_0_0(gid) CELLS("", #gid ",0,0,0,0,0,0,0,0,0,0,0,0,0,0,0")
    assert_solid(FOUR_BY_FOUR(MOVED(1, 4, -4, WHOLE) AT_1_2(1)),
                 FREE FREE FREE "   ##   |   ##   |" FREE FREE FREE);
    const char *beside_a_plain_tile = "##      |##      |" FREE FREE FREE "    ##  |    ##  |" FREE;
    assert_solid(FOUR_BY_FOUR(MOVED(1, 0, 0, "") MOVED(2, 8, 4, WHOLE) AT_0_0(1) AT_1_2(2)),
                 beside_a_plain_tile);
    assert_solid(FOUR_BY_FOUR(MOVED(1, 0, 0, "") MOVED(2, 8, 4, "") AT_0_0(1) AT_1_2(2)),
                 beside_a_plain_tile);
    assert_solid(FOUR_BY_FOUR(MOVED(1, 0, 0, "")
                                  AT_0_0(1) "<group offsetx='8' offsety='4'>" AT_1_2(1) "</group>"),
                 beside_a_plain_tile);
    const char *low = FREE FREE FREE FREE FREE "  ##    |" FREE FREE;
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 8, 4, "", "", BOX(0, 0, 8, 4)) AT_1_2(1)), low);
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 32, 32, "tilerendersize='grid'", "", BOX(0, 16, 32, 16))
                                  AT_1_2(1)),
                 low);
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 8, 8, "", "", BOX(0, -8, 8, 16)) AT_1_2(1)),
                 FREE FREE "  ##    |  ##    |  ##    |  ##    |" FREE FREE);
}

TEST(a_large_one_way_tile_is_stood_on_only_at_its_top)
{
    lt_grid *grid =
        grid_of(FOUR_BY_FOUR(ONE_TILE(1, 16, 24, "", "",
                                      "<object type='one_way' width='16' height='24'/>") AT_1_2(1)),
                NULL);
    for (int i = 0; i < 16; i++)
        assert_block(grid, i, i == 1 || i == 2 ? LT_BLOCK_ONE_WAY : LT_BLOCK_EMPTY, 0, 0);
    lt_free(grid);
}

TEST(an_infinite_map_has_room_for_a_tall_tile_in_its_top_row)
{
    lt_grid *grid = grid_of(
        "<map infinite='1' tilewidth='8' tileheight='8'>" ONE_TILE(
            1, 8, 24, "", "", BOX(0, 0, 8, 24)) "<layer><data encoding='csv'><chunk width='1' "
                                                "height='1'>1</chunk></data></layer></map>",
        NULL);
    assert_true(lt_terrain_overlap(&(lt_terrain){ .grid = *grid }, (lt_rect){ 2, -15, 1, 1 }));
    lt_free(grid);
}

TEST(a_shape_past_the_limit_is_refused)
{
    lt_map *map = load_text(FOUR_BY_FOUR(ONE_TILE(1, 8, 8, "", "", BOX(0, 0, 1e9, 1e9)) AT_1_2(1)));
    assert_null(lt_map_make_grid(map, NULL, NULL));
    assert_contains(lt_error(), "m.tmx: tile id 1: the corners of its collision shapes");
    lt_map_destroy(map);

    char text[1024] = "<map width='10' height='10' tilewidth='8' tileheight='8'>" ONE_TILE(
        1, 8, 8, "", "", BOX(0, 0, 8000, 8000)) "<layer><data encoding='csv'>";
    for (int i = 0; i < 100; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 i < 99 ? "1," : "1</data></layer></map>");
    map = load_text(text);
    assert_null(lt_map_make_grid(map, NULL, NULL));
    assert_contains(lt_error(), "cells in all");
    lt_map_destroy(map);
}

TEST(a_small_tile_does_not_make_a_hole_in_a_large_one)
{
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 16, 16, "", "", BOX(0, 0, 16, 16))
                                  ONE_TILE(2, 8, 8, "", "", BOX(0, 6, 8, 2))
                                      CELLS("", "0,0,0,0,0,0,0,0,0,1,2,0,0,0,0,0")),
                 FREE FREE "  ####  |  ####  |  ####  |  ####  |" FREE FREE);
}

TEST(an_offset_does_not_cut_a_large_tile_off_inside_the_map)
{
    assert_solid(FOUR_BY_FOUR(ONE_TILE(1, 32, 32, "", "<tileoffset x='-8' y='8'/>",
                                       BOX(24, 0, 8, 8)) AT_1_2(1)),
                 "      ##|      ##|" FREE FREE FREE FREE FREE FREE);
}

TEST(the_grid_of_release_1_squeezes_each_tile_into_its_cell)
{
    lt_map *map = load_text(
        FOUR_BY_FOUR(ONE_TILE(1, 24, 24, "", "<tileoffset x='3'/>", BOX(0, 12, 24, 12)) AT_1_2(1)));
    lt_grid *grid = lt_map_make_grid_v1(map, NULL, NULL);
    assert_true(grid && grid->origin.x == 0 && grid->columns == 4);
    for (int i = 0; i < 16; i++)
        assert_block(grid, i, i == 9 ? LT_BLOCK_SLOPE : LT_BLOCK_EMPTY, i == 9 ? 0.5f : 0,
                     i == 9 ? 0.5f : 0);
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
        cmocka_unit_test(a_large_tile_is_solid_where_its_shapes_are_drawn),
        cmocka_unit_test(a_large_slope_and_an_arch_keep_their_outlines),
        cmocka_unit_test(whatever_moves_or_scales_a_picture_moves_its_shapes),
        cmocka_unit_test(a_large_one_way_tile_is_stood_on_only_at_its_top),
        cmocka_unit_test(an_infinite_map_has_room_for_a_tall_tile_in_its_top_row),
        cmocka_unit_test(a_shape_past_the_limit_is_refused),
        cmocka_unit_test(a_small_tile_does_not_make_a_hole_in_a_large_one),
        cmocka_unit_test(an_offset_does_not_cut_a_large_tile_off_inside_the_map),
        cmocka_unit_test(the_grid_of_release_1_squeezes_each_tile_into_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
