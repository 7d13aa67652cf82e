#include "gfx/block_font.h"
#include "gfx/lines.h"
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
    set_block_font_em(&file, 200);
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

/* Here every character is a mark or a letter of one width. `expected` has the line ends. */
static void assert_wraps(int columns, const char *expected)
{
    char text[128];
    size_t length = 0;
    for (const char *at = expected; *at; at++)
        if (*at != '\n')
            text[length++] = *at;
    text[length] = '\0';
    lt_text_style style = { .size = 10, .wrap_width = 6 * ((float)columns + 0.2f) };
    lti_text_layout layout = lti_lines_lay_out(gfx, &style);
    char found[128] = "";
    for (const char *at = text; at;) {
        const char *next = lti_lines_read(&layout, at).next;
        snprintf(found + strlen(found), sizeof found - strlen(found), "%.*s%s",
                 next ? (int)(next - at) : (int)strlen(at), at, next ? "\n" : "");
        at = next;
    }
    assert_string_equal(found, expected);
}

TEST(no_line_starts_with_a_closing_mark_or_ends_with_an_opening_one)
{
    const char *cases[] = { "あいうえお\nか",   "あいうえ\nお。",     "あいうえ\nお、か",
                            "あいうえ\n「お」", "あいう\nえ！？」",   "今天天气\n好，走",
                            "今天天，好\n走",   "あいうえ\nちょっと", "あいうえ\nボール",
                            "あいうえ\nお…",    "あいうえ\nお.",      "あいう\nabc",
                            "abcde\nあい",      "a \nnon !",          "ab \n« c »",
                            "a \nabc—”",        "abc\u200b\ndef",     "abcde\nfg" };
    for (size_t i = 0; i < SDL_arraysize(cases); i++)
        assert_wraps(5, cases[i]);
}

static int grey_pixels(void)
{
    return SCREEN_WIDTH * SCREEN_HEIGHT - count_pixels(LT_WHITE) - count_pixels(LT_BLACK) -
           count_pixels(RED);
}

/* Its square is one of 8 pixels to the em, though the units do not divide evenly. */
static lt_font pixel_font(void)
{
    block_font file = make_block_font('A');
    set_block_font_em(&file, 4020);
    return lt_font_create(gfx, file.bytes, file.size);
}

TEST(a_pixel_font_has_no_grey_at_any_multiple_even_in_its_first_frame)
{
    lt_text_style style = { .font = pixel_font(), .anchor = LT_ANCHOR_BASELINE };
    for (int times = 1; times < 100; times += 1 + times / 4) {
        style.size = 8 * (float)times;
        lt_frame *frame = begin_with((lti_frame_desc){ .pixel_art = times % 2, .hurried = true });
        lt_draw_text(frame, &style, (lt_vec2){ 10.3f, 110.4f }, "A");
        finish(frame);
        assert_int_equal(count_pixels(LT_WHITE), times * times);
        assert_int_equal(grey_pixels(), 0);
    }
}

TEST(in_pixel_art_a_pixel_font_and_its_outline_stay_sharp_in_any_window)
{
    lt_text_style style = { .font = pixel_font(), .size = 16, .outline = 1, .outline_color = RED };
    for (int width = 64; width < 128; width += 9) {
        lt_frame *frame = begin_with(
            (lti_frame_desc){ .size = { (float)width, (float)width / 2 }, .pixel_art = true });
        lt_draw_text(frame, &style, (lt_vec2){ 10, 10 }, "A");
        finish(frame);
        assert_int_equal(grey_pixels(), 0);
        if (width == 64)
            assert_true(count_pixels(LT_WHITE) == 8 * 8 && count_pixels(RED) == 16 * 16 - 8 * 8);
    }
}

TEST(a_variable_font_or_a_web_font_gets_a_message_that_says_which_file_to_use)
{
    block_font file = make_block_font('A');
    rename_block_font_table(&file, "kern", "fvar");
    assert_true(lt_font_create(gfx, file.bytes, file.size).id);
    assert_int_equal(log_lines, 1);
    rename_block_font_table(&file, "glyf", "CFF2");
    assert_false(lt_font_create(gfx, file.bytes, file.size).id);
    assert_contains(lt_error(), "use a static");
    memcpy(file.bytes, "wOF2", 4);
    assert_false(lt_font_create(gfx, file.bytes, file.size).id);
    assert_contains(lt_error(), "web font");
}

TEST(an_outline_lies_all_round_at_its_width_and_never_over_a_letter)
{
    const float sizes[] = { 20, 60, 130 };
    lt_text_style style = { .font = blocks_from('A'), .anchor = LT_ANCHOR_BASELINE };
    for (int i = 0; i < 3; i++) {
        float side = sizes[i] / 2, width = sizes[i] / 8;
        style.size = sizes[i];
        style.outline = width;
        style.outline_color = LT_WHITE;
        show_at(style, (lt_vec2){ 30, 100 }, "A");
        assert_near(ink(), side * side + 4 * side * width + LT_PI * width * width, side);
        assert_near(ink_center().x, 30 + side / 2, 0.2);
    }
    style.size = 40;
    style.outline = 18;
    style.outline_color = BLUE;
    show_at(style, (lt_vec2){ 30, 100 }, "AB");
    assert_int_equal(count_pixels(LT_WHITE), 2 * 20 * 20);
    assert_near(width_of(style, "AB"), 72, 1e-4);

    style.color = 0xff000080;
    show_at(style, (lt_vec2){ 30, 100 }, "A");
    assert_pixel(40, 90, 0x800000ff);
    assert_pixel(25, 90, BLUE);
}

TEST(revealed_text_only_ever_adds_to_its_picture)
{
    static lt_color whole[SCREEN_HEIGHT][SCREEN_WIDTH];
    const char *text = "añ bb\ncc jumping";
    lt_text_style style = {
        .size = 20, .wrap_width = 100, .align = LT_ALIGN_CENTER, .anchor = LT_ANCHOR_MIDDLE
    };
    uint64_t all = show_at(style, (lt_vec2){ 128, 64 }, text);
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        whole[i / SCREEN_WIDTH][i % SCREEN_WIDTH] = pixel(i % SCREEN_WIDTH, i / SCREEN_WIDTH);
    double last = 0;
    int letters = 0;
    for (int count = -1; count <= 16; count++) {
        lt_frame *frame = begin();
        lt_draw_text_revealed(frame, &style, (lt_vec2){ 128, 64 }, text, count);
        finish(frame);
        for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
            assert_true(pixel(i % SCREEN_WIDTH, i / SCREEN_WIDTH) <=
                        whole[i / SCREEN_WIDTH][i % SCREEN_WIDTH]);
        letters += ink() > last;
        last = ink();
    }
    assert_int_equal(letters, 13);
    assert_int_equal(picture_hash(), all);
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
        SCREEN_TEST(no_line_starts_with_a_closing_mark_or_ends_with_an_opening_one),
        SCREEN_TEST(a_pixel_font_has_no_grey_at_any_multiple_even_in_its_first_frame),
        SCREEN_TEST(in_pixel_art_a_pixel_font_and_its_outline_stay_sharp_in_any_window),
        SCREEN_TEST(a_variable_font_or_a_web_font_gets_a_message_that_says_which_file_to_use),
        SCREEN_TEST(an_outline_lies_all_round_at_its_width_and_never_over_a_letter),
        SCREEN_TEST(revealed_text_only_ever_adds_to_its_picture),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
