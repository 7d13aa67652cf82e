/* A crowd that is copied into one picture must look as it does when drawn quad by quad. */
#include "gfx/screen.h"
#include "gfx/state.h"

enum {
    IMAGES = 8,
    SPRITES = 3000
};

typedef struct crowd {
    lt_image images[IMAGES];
    void (*vary)(lt_frame *frame, lt_sprite *sprite, int index, lt_random *random);
} crowd;

static crowd make_crowd(bool translucent)
{
    crowd made = { 0 };
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < IMAGES; i++) {
        lt_color colors[12 * 12];
        for (int at = 0; at < 12 * 12; at++) {
            lt_color color = (lt_color)lt_random_bits(&random);
            colors[at] = translucent ? color : color & 1 ? color | 255 : 0;
        }
        made.images[i] = image_of(5 + i, 12 - i, colors);
    }
    return made;
}

static void draw_crowd(const crowd *c, int count, bool no_crowds)
{
    lt_frame *frame = begin_with(
        (lti_frame_desc){ .pixel_art = true, .background = 0x305070ff, .no_crowds = no_crowds });
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < count; i++) {
        lt_sprite sprite = { .image = c->images[i % IMAGES] };
        sprite.at.x = lt_random_float(&random, -12, SCREEN_WIDTH);
        sprite.at.y = lt_random_float(&random, -12, SCREEN_HEIGHT);
        if (c->vary)
            c->vary(frame, &sprite, i, &random);
        lt_draw_sprite(frame, &sprite);
    }
    assert_true(finish(frame));
}

static void assert_alike(const crowd *c, int tolerance)
{
    static lt_color expected[SCREEN_HEIGHT * SCREEN_WIDTH];
    draw_crowd(c, SPRITES, true);
    assert_null(gfx->frame.batch.crowd.texture);
    for (int i = 0; i < SCREEN_HEIGHT * SCREEN_WIDTH; i++)
        expected[i] = pixel(i % SCREEN_WIDTH, i / SCREEN_WIDTH);
    draw_crowd(c, SPRITES, false);
    assert_int_equal(gfx->frame.batch.crowd.texture != NULL,
                     gfx->atlas.software || gfx->atlas.emulated);
    for (int i = 0; i < SCREEN_HEIGHT * SCREEN_WIDTH; i++) {
        lt_color color = pixel(i % SCREEN_WIDTH, i / SCREEN_WIDTH);
        for (int shift = 8; shift < 32; shift += 8)
            assert_near(color >> shift & 255, expected[i] >> shift & 255, tolerance);
    }
}

static void scale_flip_and_cut(lt_frame *frame, lt_sprite *sprite, int index, lt_random *random)
{
    static const float scales[] = { 1, 2, 1.5f, 0.5f, 3.37f };
    sprite->scale = scales[index % 5];
    sprite->flip = (unsigned)lt_random_int(random, 0, 3);
    sprite->source = index % 3 ? WHOLE : (lt_rect){ 1, 2, 4, 3 };
    lt_frame_set_layer(frame, (int)sprite->at.y);
    lt_frame_set_clip(frame, &(lt_rect){ 9, 7, 201, 99 });
}

TEST(cut_out_sprites_are_the_same_to_the_bit_at_any_scale_flip_layer_and_clip)
{
    crowd c = make_crowd(false);
    c.vary = scale_flip_and_cut;
    assert_alike(&c, 0);
}

static void tint(lt_frame *frame, lt_sprite *sprite, int index, lt_random *random)
{
    (void)frame;
    sprite->tint = index % 2 ? (lt_color)lt_random_bits(random) : 0;
}

TEST(translucent_and_tinted_sprites_differ_only_by_rounding)
{
    crowd c = make_crowd(true);
    c.vary = tint;
    assert_alike(&c, 5);
}

static void interrupt(lt_frame *frame, lt_sprite *sprite, int index, lt_random *random)
{
    (void)random;
    int place = index % 1000;
    lt_frame_set_blend(frame, place == 990 ? LT_BLEND_ADD : LT_BLEND_NORMAL);
    sprite->scale = place > 980 ? 9 : 1;
    sprite->angle = place == 995 ? 1 : 0;
    if (place == 500)
        lt_draw_rect(frame, (lt_rect){ sprite->at.x, 20, 30, 60 }, RED);
}

TEST(what_cannot_join_a_crowd_keeps_its_place_in_the_order)
{
    crowd c = make_crowd(false);
    c.vary = interrupt;
    assert_alike(&c, 0);
}

TEST(a_few_sprites_make_no_picture)
{
    crowd c = make_crowd(false);
    draw_crowd(&c, 100, false);
    assert_null(gfx->frame.batch.crowd.texture);
    assert_true(count_pixels(0x305070ff) < SCREEN_WIDTH * SCREEN_HEIGHT - 1000);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(cut_out_sprites_are_the_same_to_the_bit_at_any_scale_flip_layer_and_clip),
        SCREEN_TEST(translucent_and_tinted_sprites_differ_only_by_rounding),
        SCREEN_TEST(what_cannot_join_a_crowd_keeps_its_place_in_the_order),
        SCREEN_TEST(a_few_sprites_make_no_picture),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
