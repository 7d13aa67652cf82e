#include "gfx/block_font.h"
#include "gfx/screen.h"
#include "gfx/state.h"
#include "gfx/unicode.h"

#define MARK "\xef\xbf\xbd"

static lt_font blocks_from(uint16_t first)
{
    block_font file = make_block_font(first);
    lt_font font = lt_font_create(gfx, file.bytes, file.size);
    assert_true(font.id);
    return font;
}

static uint64_t show_at(lt_text_style style, lt_vec2 at, const char *text)
{
    lt_frame *frame = begin();
    lt_draw_textf(frame, &style, at, "%s", text);
    assert_true(finish(frame));
    return picture_hash();
}

static uint64_t show(const char *text)
{
    return show_at((lt_text_style){ .size = 24 }, (lt_vec2){ 10, 10 }, text);
}

static float width_of(lt_text_style style, const char *text)
{
    return lt_text_measure(gfx, &style, text).x;
}

TEST(spanish_italian_and_vietnamese_draw_in_the_default_font)
{
    if (lti_default_font_size == 0)
        skip();
    const char *phrases[] = { "¿Otra partida?", "Velocità", "Vòng lặp" };
    const int lengths[] = { 14, 8, 8 };
    for (int i = 0; i < 3; i++) {
        for (const char *at = phrases[i]; *at;)
            assert_true(lti_font_find(gfx, (lt_font){ 0 }, lt_utf8_next(&at)).glyph);
        show(phrases[i]);
        assert_near(ink_bounds().w, lengths[i] * 24 * 0.6 - 3, 3);
    }
    show("a");
    SDL_Rect plain = ink_bounds();
    show("à");
    assert_true(ink_bounds().y < plain.y - 3);
    assert_int_equal(ink_bounds().y + ink_bounds().h, plain.y + plain.h);
    show("ặ");
    assert_true(ink_bounds().y < plain.y - 3);
    assert_true(ink_bounds().y + ink_bounds().h > plain.y + plain.h + 2);
}

TEST(text_draws_the_same_however_it_was_saved)
{
    uint64_t clean = show("Vòng lặp\nb");
    assert_int_equal(show("Vo\u0300ng la\u0323\u0306p\nb"), clean);
    assert_int_equal(show("Vo\u0300ng lă\u0323p\nb"), clean);
    assert_int_equal(show("\ufeffVòng lặp\r\nb"), clean);
    assert_int_not_equal(show("Vong lap\nb"), clean);
}

TEST(invalid_utf8_shows_a_mark_and_loses_no_good_character)
{
    const char *cases[][2] = {
        { "x\xffy", "x" MARK "y" },         { "x\xe2\x82y", "x" MARK "y" },
        { "x\xf0\x9f", "x" MARK },          { "\xc0\xafy", MARK MARK "y" },
        { "\xed\xa0\x80", MARK MARK MARK }, { "\xf4\x90\x80\x80", MARK MARK MARK MARK },
        { "\xf0\x9f\x8e\xae", MARK }
    };
    for (size_t i = 0; i < SDL_arraysize(cases); i++)
        assert_int_equal(show(cases[i][0]), show(cases[i][1]));
    assert_true(ink() > 20);
}

TEST(a_pair_is_kerned_in_measuring_and_drawing)
{
    lt_text_style style = { .font = blocks_from('A'), .size = 20 };
    assert_near(width_of(style, "BA"), 40, 1e-4);
    assert_near(width_of(style, "AB"), 36, 1e-4);
    show_at(style, (lt_vec2){ 10, 10 }, "AB");
    assert_near(ink(), 200, 1);
    assert_near(ink_center().x, 23, 0.05);
}

TEST(text_is_aligned_and_anchored)
{
    const float middles[] = { 105, 95, 85 }, heights[] = { 71, 61, 55, 51 };
    lt_text_style style = { .font = blocks_from('A'), .size = 20 };
    for (int i = 0; i < 12; i++) {
        style.align = (lt_align)(i % 3);
        style.anchor = (lt_anchor)(i / 3);
        show_at(style, (lt_vec2){ 100, 60 }, "A");
        assert_near(ink_center().x, middles[i % 3], 0.05);
        assert_near(ink_center().y, heights[i / 3], 0.05);
    }
}

TEST(lines_wrap_at_spaces_and_hyphens_and_long_words_are_cut)
{
    const char *cases[][2] = {
        { "one two three", "one two\nthree" }, { "one    three", "one\nthree" },
        { "well-known", "well-\nknown" },      { "a abcdefghij", "a\nabcdefg\nhij" },
        { "one two   \n  x", "one two\n  x" }, { "a\n\nb", "a\n\nb" }
    };
    lt_text_style plain = { .align = LT_ALIGN_RIGHT }, wrapped = plain;
    wrapped.wrap_width = width_of(plain, "one two");
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        assert_int_equal(show_at(wrapped, (lt_vec2){ 200, 0 }, cases[i][0]),
                         show_at(plain, (lt_vec2){ 200, 0 }, cases[i][1]));
        assert_near(lt_text_measure(gfx, &wrapped, cases[i][0]).y,
                    lt_text_measure(gfx, &plain, cases[i][1]).y, 0);
    }
    lt_text_style narrow = {
        .font = blocks_from('A'), .size = 10, .wrap_width = 1, .line_spacing = 2
    };
    assert_near(lt_text_measure(gfx, &narrow, "AAA").y, 10 + 2 * 22, 1e-4);
}

TEST(missing_characters_come_from_fallbacks_then_the_default_font)
{
    lt_font latin = blocks_from('A'), greek = blocks_from(0x3b1), han = blocks_from(0x4e00);
    lt_text_style style = { .font = latin, .size = 10 };
    float mark = width_of(style, "一");
    assert_near(width_of(style, "Aα"), 16, 0.01);
    assert_true(lt_font_set_fallback(gfx, latin, greek));
    assert_true(lt_font_set_fallback(gfx, greek, han));
    assert_false(lt_font_set_fallback(gfx, han, latin));
    assert_near(width_of(style, "Aα一x"), 36, 0.01);
    lt_font_destroy(gfx, greek);
    assert_near(width_of(style, "Aα一x"), 32, 0.01);
    assert_false(lt_font_set_fallback(gfx, latin, greek));

    style.font = (lt_font){ 0 };
    assert_near(width_of(style, "一"), mark, 0);
    assert_true(lt_font_set_fallback(gfx, style.font, han));
    assert_near(width_of(style, "一"), 10, 0.01);
}

TEST(a_font_that_is_loading_or_broken_draws_as_the_default_and_a_new_file_shows)
{
    lt_text_style style = { .font = lti_font_reserve(gfx), .size = 24 };
    uint64_t standard = show("AB");
    assert_int_equal(show_at(style, (lt_vec2){ 10, 10 }, "AB"), standard);
    block_font file = make_block_font('A');
    assert_true(lti_font_fill(gfx, style.font,
                              memcpy(lt_alloc(file.size, 1), file.bytes, file.size), file.size));
    assert_false(lti_font_fill(gfx, style.font, lt_alloc(99, 1), 99));
    show_at(style, (lt_vec2){ 10, 10 }, "AB");
    assert_near(ink(), 288, 1);
    lti_font_break(gfx, style.font);
    assert_int_equal(show_at(style, (lt_vec2){ 10, 10 }, "AB"), standard);
}

TEST(a_font_cut_short_anywhere_is_refused)
{
    block_font file = make_block_font('A');
    for (size_t size = 0; size < file.size; size++)
        assert_false(lt_font_create(gfx, file.bytes, size).id);
    assert_contains(lt_error(), "cut short");
    const char page[] = "<html>This is not a font at all.</html>";
    assert_false(lt_font_create(gfx, page, sizeof page).id);
    assert_contains(lt_error(), "not a TrueType");
}

TEST(glyphs_are_made_at_the_windows_resolution_and_at_any_size)
{
    lt_text_style style = { .font = blocks_from('A'), .size = 10 };
    lt_frame *frame = begin_with((lti_frame_desc){ .size = { 64, 32 } });
    lt_draw_text(frame, &style, (lt_vec2){ 2, 2 }, "A");
    finish(frame);
    assert_int_equal(count_pixels(LT_WHITE), 400);

    style.anchor = LT_ANCHOR_BASELINE;
    style.size = 200;
    show_at(style, (lt_vec2){ 10, 110 }, "A");
    assert_near(ink(), 10000, 30);
    style.size = 20000;
    show_at(style, (lt_vec2){ -5000, 5000 }, "A");
    assert_int_equal(count_pixels(LT_WHITE), SCREEN_WIDTH * SCREEN_HEIGHT);
}

TEST(glyph_memory_is_bounded_when_sizes_keep_changing)
{
    uint64_t before = show("steady");
    int most = 0;
    for (int size = 33; size <= 96; size++) {
        lt_frame *frame = begin();
        for (int letter = 'A'; letter < 0x180; letter++) {
            char text[5] = { 0 };
            SDL_UCS4ToUTF8((Uint32)letter, text);
            lt_draw_text(frame, &(lt_text_style){ .size = (float)size }, (lt_vec2){ 256, 0 }, text);
        }
        assert_true(finish(frame));
        most = SDL_max(most, lti_atlas_count(&gfx->atlas, LTI_PAGE_GLYPHS));
    }
    assert_in_range(most, 7, 8);
    assert_int_equal(show("steady"), before);
}

TEST(sdls_debug_font_stands_in_with_the_same_measures)
{
    lti_face_destroy(gfx->default_face);
    gfx->default_face = lti_face_create(NULL, 0, 99);
    assert_near(width_of((lt_text_style){ .size = 10 }, "¿Otra partida?"), 84, 0.01);
    assert_int_equal(show("Velocità"), show("Velocit" MARK));
    assert_int_not_equal(show("Velocità"), show("Velocita"));
    assert_in_range(ink_bounds().w, 105, 116);
    show("\xff");
    assert_true(ink() > 20);
}

TEST(a_minus_sign_wraps_with_its_number)
{
    lt_text_style style = { .size = 10 };
    float sign = width_of(style, "hit -"), word = width_of(style, "-250");
    style.wrap_width = sign;
    assert_near(width_of(style, "hit -250"), word, 0.01);
}

TEST(a_glyph_too_wide_for_a_page_is_scaled_from_a_smaller_size)
{
    block_font file = make_block_font('a');
    const uint8_t *record = file.bytes + 12;
    while (memcmp(record, "head", 4) != 0)
        record += 16;
    uint8_t *units_in_an_em = file.bytes + (record[10] << 8 | record[11]) + 18;
    int units = (units_in_an_em[0] << 8 | units_in_an_em[1]) / 5;
    units_in_an_em[0] = (uint8_t)(units >> 8);
    units_in_an_em[1] = (uint8_t)units;
    lt_text_style style = { .font = lt_font_create(gfx, file.bytes, file.size),
                            .size = 512,
                            .anchor = LT_ANCHOR_BASELINE };
    lt_frame *frame = begin();
    lt_draw_text(frame, &style, (lt_vec2){ -700, 600 }, "a");
    assert_true(finish(frame));
    assert_int_equal(count_pixels(LT_WHITE), SCREEN_WIDTH * SCREEN_HEIGHT);
}

static void draw_title(float size, bool hurried)
{
    lt_frame *frame = begin_with((lti_frame_desc){ .hurried = hurried });
    for (char letter[] = "A"; *letter < 'I'; ++*letter)
        lt_draw_text(frame, &(lt_text_style){ .size = size, .color = 0xffffff40 },
                     (lt_vec2){ -40, -200 }, letter);
    assert_true(finish(frame));
}

static int glyphs_larger_than(int height)
{
    int count = 0;
    for (size_t i = 0; i < gfx->glyphs.capacity; i++)
        count += gfx->glyphs.entries[i].place.rect.h > height;
    return count;
}

TEST(large_glyphs_show_at_once_and_become_sharp_one_a_frame)
{
    draw_title(500, false);
    assert_int_equal(glyphs_larger_than(300), 8);
    double sharp_ink = ink();
    lti_glyphs_free(&gfx->glyphs, &gfx->atlas);
    for (int frame = 1; frame <= 24; frame++) {
        int before = glyphs_larger_than(300);
        draw_title(500, true);
        assert_in_range(glyphs_larger_than(300) - before, 0, 1);
        assert_near(ink(), sharp_ink, sharp_ink / 20);
    }
    assert_int_equal(glyphs_larger_than(300), 8);
    assert_near(ink(), sharp_ink, sharp_ink / 1000);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(spanish_italian_and_vietnamese_draw_in_the_default_font),
        SCREEN_TEST(text_draws_the_same_however_it_was_saved),
        SCREEN_TEST(invalid_utf8_shows_a_mark_and_loses_no_good_character),
        SCREEN_TEST(a_pair_is_kerned_in_measuring_and_drawing),
        SCREEN_TEST(text_is_aligned_and_anchored),
        SCREEN_TEST(lines_wrap_at_spaces_and_hyphens_and_long_words_are_cut),
        SCREEN_TEST(missing_characters_come_from_fallbacks_then_the_default_font),
        SCREEN_TEST(a_font_that_is_loading_or_broken_draws_as_the_default_and_a_new_file_shows),
        SCREEN_TEST(a_font_cut_short_anywhere_is_refused),
        SCREEN_TEST(glyphs_are_made_at_the_windows_resolution_and_at_any_size),
        SCREEN_TEST(glyph_memory_is_bounded_when_sizes_keep_changing),
        SCREEN_TEST(large_glyphs_show_at_once_and_become_sharp_one_a_frame),
        SCREEN_TEST(a_minus_sign_wraps_with_its_number),
        SCREEN_TEST(a_glyph_too_wide_for_a_page_is_scaled_from_a_smaller_size),
        SCREEN_TEST(sdls_debug_font_stands_in_with_the_same_measures),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
