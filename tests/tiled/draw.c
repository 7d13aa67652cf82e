/* What lt_run's renderer draws of a map, against lt_map_paint and tmxrasterizer. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "oracle.h"

#include <latido/app.h>

enum {
    TOLERANCE = 4 /* out of 255: the renderer rounds at each step of tinting and blending */
};

typedef struct picture {
    uint8_t *pixels;
    int width, height;
} picture;

typedef struct shot {
    lt_map *map;
    lt_map_art *art;
    lt_rect view; /* in the map's pixels */
    int ticks, cells_seen;
} shot;

static bool setup(lt_app *app, void *user)
{
    shot *s = user;
    s->art = lt_map_art_create(lt_app_gfx(app), s->map);
    return s->art != NULL;
}

static void cleanup(lt_app *app, void *user)
{
    (void)app;
    lt_map_art_destroy(((shot *)user)->art);
}

static void update(void *state, lt_tick *tick)
{
    (void)state, (void)tick;
}

static lt_map_cell count_cell(void *user, const lt_map_layer *layer, int column, int row,
                              lt_map_cell cell)
{
    (void)layer, (void)column, (void)row;
    ((shot *)user)->cells_seen++;
    return cell;
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    shot *s = lt_frame_user(frame);
    lt_rect v = s->view;
    s->cells_seen = 0;
    lt_frame_set_camera(frame, &(lt_camera){ .at = { v.x + v.width / 2, v.y + v.height / 2 } });
    lt_draw_map(frame, s->art, &(lt_map_filter){ .cell = count_cell, .user = s });
}

static int run(shot *s)
{
    char ticks[16];
    snprintf(ticks, sizeof ticks, "%d", s->ticks ? s->ticks : 1);
    char *arguments[] = { "draw", "--headless", "--ticks", ticks, "--screenshot", "drawn.png" };
    lt_game game = { .title = "Map",
                     .state_size = 1,
                     .update = update,
                     .draw = draw,
                     .user = s,
                     .setup = setup,
                     .cleanup = cleanup,
                     .size = { s->view.width, s->view.height },
                     .pixel_art = true };
    return lt_run(&game, 6, arguments);
}

static picture read_picture(const char *path)
{
    picture p;
    p.pixels = lt_pixels_read(path, &p.width, &p.height);
    assert_non_null(p.pixels);
    return p;
}

/* The view must look like the part of `expected` that starts at `from`, on black. */
static void assert_shows(shot *s, picture expected, lt_vec2 from)
{
    assert_int_equal(run(s), 0);
    picture drawn = read_picture("drawn.png");
    int width = (int)s->view.width, height = (int)s->view.height, scale = drawn.width / width;
    assert_true(drawn.width == scale * width && drawn.height == scale * height);
    for (int i = 0; i < width * height * 4; i++) {
        int x = i / 4 % width, y = i / 4 / width, channel = i % 4;
        int ours = ((y * scale + scale / 2) * drawn.width + x * scale + scale / 2) * 4;
        int theirs = (((int)from.y + y) * expected.width + (int)from.x + x) * 4;
        int value = (int)from.y + y < 0
                        ? 0
                        : expected.pixels[theirs + channel] * expected.pixels[theirs + 3] / 255;
        if (channel < 3 && abs(drawn.pixels[ours + channel] - value) > TOLERANCE)
            fail_msg("%s at (%d, %d): %d, not %d", s->map->path, x, y, drawn.pixels[ours + channel],
                     value);
    }
    lt_free(drawn.pixels);
}

/* `corner` is where the painted picture starts in the map. */
static void assert_drawn_as_painted(lt_map *map, lt_rect view, lt_vec2 corner)
{
    picture painted;
    painted.pixels = lt_map_paint(map, &painted.width, &painted.height);
    assert_non_null(painted.pixels);
    assert_shows(&(shot){ .map = map, .view = view }, painted,
                 (lt_vec2){ view.x - corner.x, view.y - corner.y });
    lt_free(painted.pixels);
    lt_map_destroy(map);
}

TEST(tile_layers_are_drawn_as_they_are_painted)
{
    const lt_vec2 origin = { 0, 0 };
    assert_drawn_as_painted(load_fixture("csv.tmx"), (lt_rect){ 0, 0, 64, 48 }, origin);
    assert_drawn_as_painted(load_fixture("right-down.tmx"), (lt_rect){ 0, 0, 64, 48 }, origin);
    assert_drawn_as_painted(load_fixture("groups.tmx"), (lt_rect){ -5, -7, 80, 64 },
                            (lt_vec2){ -5, -7 });
    assert_drawn_as_painted(load_fixture("infinite.tmx"), (lt_rect){ -61, -45, 256, 96 },
                            (lt_vec2){ -128, -128 });
}

TEST(a_large_tile_shows_while_its_cell_is_out_of_view)
{
    assert_drawn_as_painted(load_fixture("left-up.tmx"), (lt_rect){ 24, 8, 16, 16 },
                            (lt_vec2){ 0, 0 });
}

TEST(parallax_moves_a_layer_by_its_share_of_the_way_to_the_middle_of_the_view)
{
    /* The middle is at (60, 8): the layer moves half of 60 across, and all of 8 down. */
    shot s = { .map = load_fixture("parallax.tmx"), .view = { 44, 0, 32, 16 } };
    assert_drawn_as_painted(s.map, s.view, (lt_vec2){ 30, 8 });
}

TEST(parallax_is_measured_from_the_maps_origin)
{
    const char *text =
        "<map width='4' height='2' tilewidth='8' tileheight='8' parallaxoriginx='20' "
        "parallaxoriginy='-6'><tileset firstgid='1' source='sheet.tsx'/>"
        "<layer parallaxx='0.5' parallaxy='0'><data>1,2,3,4,5,6,7,1</data></layer>"
        "</map>";
    const char **files = FILES(FIXTURES "/m.tmx", text);
    lt_map *map = checked(lt_map_load_with(files[0], read_from_list_or_disk, files));
    /* The middle, (32, 4), is (12, 10) from the origin: the layer moves 6 across, and 10 down. */
    assert_drawn_as_painted(map, (lt_rect){ 28, -8, 8, 24 }, (lt_vec2){ 6, 10 });
}

TEST(an_animated_tile_follows_game_time)
{
    const char *text = "<map width='2' height='1' tilewidth='8' tileheight='8'><tileset "
                       "firstgid='1' source='sheet.tsx'/><layer><data>8,4</data></layer></map>";
    const char **files = FILES(FIXTURES "/m.tmx", text);
    lt_map *map = checked(lt_map_load_with(files[0], read_from_list_or_disk, files));
    picture painted;
    painted.pixels = lt_map_paint(map, &painted.width, &painted.height);
    assert_non_null(painted.pixels);
    assert_shows(&(shot){ .map = map, .view = { 0, 0, 8, 8 }, .ticks = 12 }, painted,
                 (lt_vec2){ 8, 0 });
    lt_free(painted.pixels);
    lt_map_destroy(map);
}

TEST(only_the_cells_in_view_are_visited)
{
    shot s = { .map = load_fixture("parallax.tmx"), .view = { -8, -8, 16, 16 } };
    assert_int_equal(run(&s), 0);
    assert_int_equal(s.cells_seen, 1);
    lt_map_destroy(s.map);
}

TEST(tile_objects_and_image_layers_match_tmxrasterizer)
{
    if (!has_tmxrasterizer())
        skip();
    shot s = { .map = load_fixture("pictures.tmx"), .view = { 0, 0, 64, 48 } };
    assert_true(rasterize(s.map, true, "whole.png"));
    picture theirs = read_picture("whole.png");
    assert_shows(&s, theirs, (lt_vec2){ 0, 0 });
    lt_free(theirs.pixels);
    lt_map_destroy(s.map);
}

TEST(art_for_another_orientation_is_refused_by_name)
{
    lt_map *map = load_text("<map orientation='staggered' width='1' height='1' tilewidth='8' "
                            "tileheight='8'/>");
    assert_int_equal(run(&(shot){ .map = map, .view = { 0, 0, 8, 8 } }), 1);
    assert_contains(lt_error(), "cannot draw a map whose orientation is staggered");
    lt_map_destroy(map);
}

TEST(a_tile_drawn_small_shows_the_mean_of_its_pixels_and_none_of_its_neighbour)
{
    enum {
        SIDE = 64
    };
    /* On the left, one column in four is white. On the right all is red. */
    static uint8_t sheet[SIDE][2 * SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < 2 * SIDE; x++) {
            memset(sheet[y][x], x < SIDE && x % 4 == 0 ? 255 : 0, 3);
            sheet[y][x][0] = x < SIDE ? sheet[y][x][0] : 255;
            sheet[y][x][3] = 255;
        }
    }
    assert_true(lt_pixels_write("stripes.png", sheet[0][0], 2 * SIDE, SIDE));
    const char *text =
        "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' "
        "tilewidth='64' tileheight='64' tilerendersize='grid'><image source='stripes.png' "
        "width='128' height='64'/></tileset><layer><data>1</data></layer></map>";
    shot s = { .map = load_text(text), .view = { 0, 0, 128, 72 } };
    assert_int_equal(run(&s), 0);
    picture drawn = read_picture("drawn.png");
    for (int i = 0; i < drawn.width / 128 * 4; i++)
        assert_near(drawn.pixels[i], i % 4 == 3 ? 255 : 64, 1);
    lt_free(drawn.pixels);
    lt_map_destroy(s.map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tile_layers_are_drawn_as_they_are_painted),
        cmocka_unit_test(a_large_tile_shows_while_its_cell_is_out_of_view),
        cmocka_unit_test(parallax_moves_a_layer_by_its_share_of_the_way_to_the_middle_of_the_view),
        cmocka_unit_test(parallax_is_measured_from_the_maps_origin),
        cmocka_unit_test(an_animated_tile_follows_game_time),
        cmocka_unit_test(only_the_cells_in_view_are_visited),
        cmocka_unit_test(tile_objects_and_image_layers_match_tmxrasterizer),
        cmocka_unit_test(art_for_another_orientation_is_refused_by_name),
        cmocka_unit_test(a_tile_drawn_small_shows_the_mean_of_its_pixels_and_none_of_its_neighbour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
