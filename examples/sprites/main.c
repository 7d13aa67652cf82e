/* Sprites: a blob hops along by itself, past parallax hills, and a camera follows it. Each landing
 * is a cue that throws up dust. The art is drawn by the program, so there are no files. */
#include <latido/latido.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    CELL = 16,
    HILLS_WIDTH = 192,
    HILLS_HEIGHT = 96
};

enum {
    CUE_LANDED
};

typedef struct world {
    lt_vec2 at; /* the blob's feet; the ground is at y = 0 */
    float fall_speed;
    lt_camera camera;
} world;

typedef struct art {
    lt_image sheet, hills;
} art;

/* Three cells of a wobbling blob, then one of ground. */
static const lt_sheet sheet = { .cell_width = CELL, .cell_height = CELL };
static const lt_animation wobble = { .cell_count = 3,
                                     .ticks_per_cell = 6,
                                     .mode = LT_ANIMATION_PING_PONG };
enum {
    GROUND_CELL = 3
};

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    float dt = lt_dt(tick);
    w->fall_speed += 400 * dt;
    w->at = lt_add2(w->at, (lt_vec2){ 50 * dt, w->fall_speed * dt });
    if (w->at.y > 0) {
        w->at.y = 0;
        w->fall_speed = -200;
        lt_camera_shake(&w->camera, 1.5f, 0.2f);
        lt_emit(tick, (lt_cue){ .id = CUE_LANDED, .at = w->at });
    }
    lt_camera_follow(&w->camera, (lt_vec2){ w->at.x, -55 }, (lt_vec2){ 10, 0 }, 0.15f, dt);
    lt_camera_update(&w->camera, dt);
}

static void cue(lt_app *app, void *user, const lt_cue *landed)
{
    (void)user;
    lt_burst dust = { .at = landed->at,
                      .count = 30,
                      .speed = 110,
                      .angle = -LT_PI / 2,
                      .spread = 2.6f,
                      .life_seconds = 0.7f,
                      .size = 3,
                      .end_size = 1,
                      .color = 0xf4e3b2ff,
                      .gravity = { 0, 160 } };
    lt_particles_emit(lt_app_gfx(app), &dust);
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    const art *pictures = lt_frame_user(frame);
    lt_draw_gradient(frame, lt_frame_view(frame), 0x4f8fdfff, 0xcfeaf7ff);

    lt_camera camera = lt_camera_lerp(&a->camera, &b->camera, lt_alpha(frame));
    lt_frame_set_camera(frame, &camera);
    lt_draw_backdrop(frame, &(lt_backdrop){ .image = pictures->hills,
                                            .at = { 70, -115 },
                                            .parallax = { 0.2f, 1 },
                                            .scale = 1.5f,
                                            .tint = 0x8fb4dcff,
                                            .repeat_x = true });
    lt_draw_backdrop(frame, &(lt_backdrop){ .image = pictures->hills,
                                            .at = { 0, -65 },
                                            .parallax = { 0.5f, 1 },
                                            .tint = 0x5c9c8cff,
                                            .repeat_x = true });

    lt_rect view = lt_frame_view(frame);
    for (int column = (int)floorf(view.x / CELL); (float)column * CELL < view.x + view.width;
         column++)
        lt_draw_tile(frame, pictures->sheet, lt_sheet_cell(&sheet, GROUND_CELL),
                     (lt_rect){ (float)column * CELL, 0, CELL, CELL }, column % 3 ? 0 : LT_FLIP_X,
                     0);
    lt_draw_rect(frame, (lt_rect){ view.x, CELL, view.width, HEIGHT }, 0x7a5238ff);

    lt_draw_sprite(frame,
                   &(lt_sprite){ .image = pictures->sheet,
                                 .source = lt_sheet_cell(
                                     &sheet, lt_animation_cell(&wobble, lt_frame_tick(frame))),
                                 .at = lt_lerp2(a->at, b->at, lt_alpha(frame)),
                                 .origin = { 0.5f, 1 } });
    lt_draw_particles(frame, 0);

    lt_frame_set_camera(frame, NULL);
    lt_draw_textf(frame, &(lt_text_style){ .size = 10 }, (lt_vec2){ 6, 4 }, "%d m",
                  (int)b->at.x / CELL);
}

static lt_color sheet_pixel(int x, int y)
{
    int cell = x / CELL;
    x %= CELL;
    if (cell == GROUND_CELL)
        return y < 3 + x * 7 % 3 ? 0x6cc551ff : (x * 5 + y * y) % 17 ? 0x7a5238ff : 0x9a6e4cff;
    float half_width = 6 + (float)cell, half_height = 8 - (float)cell;
    lt_vec2 from_middle = { ((float)x - 7.5f) / half_width, ((float)y - 15.5f) / half_height + 1 };
    if (lt_length2(from_middle) > 1)
        return LT_TRANSPARENT;
    bool is_eye = (x == 8 || x == 11) && (y - cell == 5 || y - cell == 6);
    return is_eye ? LT_BLACK : from_middle.y > 0.5f ? LT_RED : LT_ORANGE;
}

static lt_color hills_pixel(int x, int y)
{
    float angle = 2 * LT_PI * (float)x / HILLS_WIDTH;
    return (float)y > 24 + 14 * lt_sin(angle) + 6 * lt_sin(3 * angle) ? LT_WHITE : LT_TRANSPARENT;
}

static lt_image paint(lt_gfx *gfx, int width, int height, lt_color (*color_at)(int x, int y))
{
    uint8_t *pixels = lt_alloc((size_t)width * (size_t)height, 4);
    if (!pixels)
        return (lt_image){ 0 };
    for (int i = 0; i < width * height * 4; i++)
        pixels[i] = (uint8_t)(color_at(i / 4 % width, i / 4 / width) >> (24 - i % 4 * 8));
    lt_image image = lt_image_create(gfx, width, height, pixels);
    lt_free(pixels);
    return image;
}

static bool setup(lt_app *app, void *user)
{
    art *pictures = user;
    pictures->sheet = paint(lt_app_gfx(app), 4 * CELL, CELL, sheet_pixel);
    pictures->hills = paint(lt_app_gfx(app), HILLS_WIDTH, HILLS_HEIGHT, hills_pixel);
    return pictures->sheet.id && pictures->hills.id;
}

int main(int argc, char **argv)
{
    art pictures = { 0 };
    lt_game game = { .title = "Sprites",
                     .state_size = sizeof(world),
                     .update = update,
                     .draw = draw,
                     .user = &pictures,
                     .setup = setup,
                     .cue = cue,
                     .size = { WIDTH, HEIGHT },
                     .pixel_art = true };
    return lt_run(&game, argc, argv);
}
