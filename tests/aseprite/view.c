/* Drawing a flipbook, and taking in a new export. */
#include "assets/stage.h"

#include <latido/aseprite.h>

static uint64_t picture_hash(stage *s, lt_frame *frame)
{
    assert_true(lti_gfx_end(frame));
    SDL_FlushRenderer(s->renderer);
    return lt_hash(0, s->surface->pixels, (size_t)s->surface->pitch * (size_t)s->surface->h);
}

TEST(a_trimmed_frame_is_drawn_as_the_whole_would_be)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ 0 });
    uint32_t whole[3][4] = { { 0 } }, packed[2][4];
    for (uint32_t i = 0; i < 8; i++)
        packed[i / 4][i % 4] = SDL_Swap32BE((i + 1) << 28 | 255);
    for (int i = 0; i < 4; i++)
        whole[i / 2 + 1][i % 2] = packed[i / 2][i % 2 + 1];
    lt_image whole_image = lt_image_create(s.gfx, 4, 3, whole);
    lt_image packed_image = lt_image_create(s.gfx, 4, 2, packed);
    const lt_flipbook_frame trimmed = { { 1, 0, 2, 2 }, { 4, 3 }, { 0, 1 }, 100 };
    const lt_flipbook book = { .frames = &trimmed, .frame_count = 1 };
    uint64_t blank = picture_hash(&s, lti_gfx_begin(s.gfx, &(lti_frame_desc){ 0 }));
    for (unsigned i = 0; i < 128; i++) {
        lt_sprite sprite = {
            .image = whole_image, .at = { 4, 4 }, .flip = i % 8, .filter = LT_FILTER_SHARP
        };
        sprite.origin = i & 8 ? (lt_vec2){ 1, 1 } : sprite.origin;
        sprite.source = i & 16 ? (lt_rect){ 1, 0, 3, 2 } : sprite.source;
        sprite.angle = i & 32 ? LT_PI / 2 : 0;
        if (i & 64) {
            sprite.size = (lt_vec2){ 24, 24 };
            sprite.scale = 0.5f;
            sprite.origin = (lt_vec2){ 0.5f, 0.5f };
        }
        lt_frame *frame = lti_gfx_begin(s.gfx, &(lti_frame_desc){ 0 });
        lt_draw_sprite(frame, &sprite);
        uint64_t expected = picture_hash(&s, frame);
        sprite.image = packed_image;
        frame = lti_gfx_begin(s.gfx, &(lti_frame_desc){ 0 });
        lt_draw_flipbook(frame, &book, 0, &sprite);
        assert_int_equal(picture_hash(&s, frame), expected);
        assert_int_not_equal(expected, blank);
    }
    close_stage(&s);
}

static void export_sheet(const char *duration)
{
    char text[256];
    int size = snprintf(
        text, sizeof text,
        "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":8,\"h\":8},\"duration\":%s}]}", duration);
    put_file("hero.json", text, (size_t)size);
}

static int count_refreshes(stage *s, lt_flipbook *book)
{
    int count = 0;
    for (int frame = 0; frame < 120; frame++) {
        s->now_ns += FRAME_NS;
        lti_assets_update(s->assets, FRAME_NS);
        count += lt_aseprite_refresh(book, s->assets);
    }
    return count;
}

TEST(a_new_export_is_taken_in_and_a_bad_one_is_left_out)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .reload = true, .no_threads = true });
    export_sheet("1");
    lt_flipbook *book = lt_aseprite_load("hero.json");
    assert_non_null(book);
    assert_int_equal(count_refreshes(&s, book), 0);
    export_sheet("20");
    assert_int_equal(count_refreshes(&s, book), 1);
    assert_int_equal(book->frames[0].duration_ms, 20);
    export_sheet("-30");
    assert_int_equal(count_refreshes(&s, book), 0);
    assert_contains(s.log->last, "hero.json: frame 0: \"duration\"");
    assert_int_equal(book->frames[0].duration_ms, 20);
    export_sheet("4000");
    assert_int_equal(count_refreshes(&s, book), 1);
    assert_int_equal(lt_flipbook_ticks(book, NULL, 60), 240);
    lt_aseprite_destroy(book);
    close_stage(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trimmed_frame_is_drawn_as_the_whole_would_be),
        cmocka_unit_test(a_new_export_is_taken_in_and_a_bad_one_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
