/* A game draws one layer of a map, and one tile, by themselves. */
#include "app/stage.h"

#include <latido/tiled.h>

static const char tmx[] =
    "<map orientation='orthogonal' width='2' height='1' tilewidth='20' tileheight='20'>"
    "<tileset firstgid='1' name='t' tilewidth='20' tileheight='20' tilecount='2' columns='2'>"
    "<image source='parts-tiles.png' width='40' height='20'/></tileset>"
    "<layer name='low' width='2' height='1'><data encoding='csv'>1,0</data></layer>"
    "<layer name='high' width='2' height='1'><data encoding='csv'>2,2</data></layer></map>";

static lt_map *map;
static lt_map_art *art;

static bool load(lt_app *app, void *user)
{
    (void)user;
    map = lt_map_load("parts.tmx");
    art = map ? lt_map_art_create(lt_app_gfx(app), map) : NULL;
    return art;
}

static void draw_parts(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    lt_draw_map_layer(frame, art, lt_map_find_layer(map, "low"), NULL);
    lt_map_cell cell = lt_map_layer_cell(lt_map_find_layer(map, "high"), 0, 0);
    lt_draw_map_tile(frame, art, cell, (lt_rect){ 100, 0, 80, 80 }, 0);
}

static void unload(lt_app *app, void *user)
{
    (void)app;
    (void)user;
    lt_map_art_destroy(art);
    lt_map_destroy(map);
}

TEST(only_the_layer_and_the_tile_that_are_asked_for_are_drawn)
{
    uint8_t tiles[20][40][4] = { 0 }; /* a red one and a green one */
    for (int i = 0; i < 20 * 40; i++)
        tiles[i / 40][i % 40][i % 40 / 20] = tiles[i / 40][i % 40][3] = 255;
    assert_true(lt_pixels_write("parts-tiles.png", &tiles[0][0][0], 40, 20));
    assert_true(lt_file_write("parts.tmx", tmx, sizeof tmx - 1));
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.setup = load;
    game.draw = draw_parts;
    game.cleanup = unload;
    assert_int_equal(run(game, "--headless --ticks 1 --screenshot parts.png"), 0);

    static const struct {
        int x, y;
        lt_color color;
    } expected[] = { { 10, 10, LT_RGB(255, 0, 0) },
                     { 30, 10, LT_BLUE },
                     { 170, 70, LT_RGB(0, 255, 0) },
                     { 190, 70, LT_BLUE } };
    int width = 0, height = 0;
    uint8_t *pixels = lt_pixels_read("parts.png", &width, &height);
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        const uint8_t *p = pixels + (size_t)4 * (size_t)(expected[i].y * width + expected[i].x);
        assert_int_equal(LT_RGB(p[0], p[1], p[2]), expected[i].color);
    }
    lt_free(pixels);
}

int main(void)
{
    setenv("LATIDO_SAVE_DIR", "parts-saves", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_layer_and_the_tile_that_are_asked_for_are_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
