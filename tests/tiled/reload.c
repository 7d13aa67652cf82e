/* A map whose files are saved again while it is shown. */
#include "assets/stage.h"
#include "support.h"

static void put_text(const char *path, const char *text)
{
    put_file(path, text, strlen(text));
}

static int count_reloads(stage *s, lt_map_art *art)
{
    int count = 0;
    for (int frame = 0; frame < 120; frame++) {
        s->now_ns += FRAME_NS;
        lti_assets_update(s->assets, FRAME_NS);
        count += lt_map_art_refresh(art, s->assets);
    }
    return count;
}

static lt_color color_of(stage *s, const lt_map_art *art)
{
    lt_frame *frame = lti_gfx_begin(s->gfx, &(lti_frame_desc){ .background = BACKGROUND });
    lt_draw_map(frame, art, NULL);
    assert_true(lti_gfx_end(frame));
    SDL_FlushRenderer(s->renderer);
    Uint8 r, g, b, a;
    SDL_ReadSurfacePixel(s->surface, 2, 2, &r, &g, &b, &a);
    return LT_RGBA(r, g, b, a);
}

#define LEVEL                                         \
    MAP("<tileset firstgid='1' source='s.tsx'/>" CSV( \
        "1,0,0,0") "<objectgroup><object template='t.tx'/></objectgroup>")

TEST(a_picture_reloads_in_place_and_any_other_file_asks_for_the_map_again)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .reload = true, .no_threads = true });
    put_png("s.png", 16, 16, LT_WHITE);
    put_text("s.tsx", "<tileset " SHEET_BODY "</tileset>");
    put_text("t.tx", "<template><object/></template>");
    put_text("m.tmx", LEVEL);
    lt_map *map = checked(lt_map_load("m.tmx"));
    lt_map_art *art = lt_map_art_create(s.gfx, map);
    assert_int_equal(count_reloads(&s, art), 0);

    put_png("s.png", 16, 16, LT_RED);
    assert_int_equal(count_reloads(&s, art), 0);
    assert_int_equal(color_of(&s, art), LT_RED);

    put_text("s.png", "\x89PNG");
    assert_int_equal(count_reloads(&s, art), 0);
    assert_int_equal(color_of(&s, art), LT_RED);

    put_png("s.png", 32, 16, LT_RED);
    assert_int_equal(count_reloads(&s, art), 1);
    put_png("s.png", 16, 16, LT_RED);
    assert_int_equal(count_reloads(&s, art), 1);
    put_text("s.tsx", "<tileset class='new' " SHEET_BODY "</tileset>");
    assert_int_equal(count_reloads(&s, art), 1);
    put_text("t.tx", "<template><object name='new'/></template>");
    assert_int_equal(count_reloads(&s, art), 1);
    put_text("m.tmx", LEVEL "\n");
    assert_int_equal(count_reloads(&s, art), 1);

    lt_map_art_destroy(art);
    art = lt_map_art_create(s.gfx, map);
    assert_int_equal(count_reloads(&s, art), 0);
    lt_map_art_destroy(art);
    lt_map_destroy(map);
    close_stage(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_reloads_in_place_and_any_other_file_asks_for_the_map_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
