/* Draws the arena, between two ticks. */
#include "view.h"

#define GRID_STEP 100.0f
#define SPECK_ZOOM 0.2f /* from further off than this, an enemy is a speck of light */
#define SPECK_SIZE 2.2f /* on the screen */
#define FEWEST_SPECKS 12000.0f
#define STARS 160
#define MIDDLE ((lt_vec2){ 0.5f, 0.5f })

/* Lights go under the crafts in one pass of the enemies. */
enum {
    LAYER_GROUND,
    LAYER_LIGHTS,
    LAYER_CRAFTS,
    LAYER_FIRE,
    LAYER_SCREEN
};

/* What every part of the picture needs. */
typedef struct scene {
    lt_frame *frame;
    const swarm_world *before, *now;
    const lt_image *images;
    float alpha, zoom;
    lt_filter filter;
} scene;

lt_rect pickup_source(int kind, int64_t ticks)
{
    static const lt_sheet sheet = { .cell_width = 16, .cell_height = 16, .columns = 4 };
    lt_animation glint = { .first_cell = kind * 4, .cell_count = 4, .ticks_per_cell = 6 };
    return lt_sheet_cell(&sheet, lt_animation_cell(&glint, ticks));
}

static void draw_light(const scene *s, lt_vec2 at, float size, lt_color color)
{
    lt_frame_set_layer(s->frame, LAYER_LIGHTS);
    lt_frame_set_blend(s->frame, LT_BLEND_ADD);
    lt_draw_sprite(s->frame, &(lt_sprite){ .image = s->images[IMAGE_GLOW],
                                           .at = at,
                                           .origin = MIDDLE,
                                           .size = { size, size },
                                           .tint = color });
}

static void draw_solid(const scene *s, lt_sprite sprite)
{
    sprite.origin = MIDDLE;
    sprite.filter = s->filter;
    lt_frame_set_layer(s->frame, LAYER_CRAFTS);
    lt_frame_set_blend(s->frame, LT_BLEND_NORMAL);
    lt_draw_sprite(s->frame, &sprite);
}

/* The sky is so far off that zooming does not change it. Stars are drawn one by one, which costs a
 * machine with no graphics card far less than more backdrops would. */
static void draw_sky(const scene *s, lt_camera camera)
{
    camera.at = lt_lerp2(s->before->ship.at, s->now->ship.at, s->alpha);
    camera.zoom = 1;
    lt_frame_set_camera(s->frame, &camera);
    lt_draw_backdrop(s->frame, &(lt_backdrop){ .image = s->images[IMAGE_NEBULA],
                                               .parallax = { 0.1f, 0.1f },
                                               .scale = 4,
                                               .repeat_x = true,
                                               .repeat_y = true });
    lt_frame_set_camera(s->frame, NULL);
    lt_random sky = lt_random_seed(1); /* the same stars in every frame */
    for (int star = 0; star < STARS; star++) {
        float nearness = lt_random_float(&sky, 0.15f, 0.55f), size = 1 + 6 * nearness;
        float x = lt_random_float(&sky, 0, SCREEN_WIDTH) + camera.at.x * nearness;
        float y = lt_random_float(&sky, 0, SCREEN_HEIGHT) + camera.at.y * nearness;
        lt_draw_sprite(s->frame,
                       &(lt_sprite){ .image = s->images[IMAGE_GLOW],
                                     .at = { SCREEN_WIDTH - fmodf(x, SCREEN_WIDTH),
                                             SCREEN_HEIGHT - fmodf(y, SCREEN_HEIGHT) },
                                     .origin = MIDDLE,
                                     .size = { size, size },
                                     .tint = lt_color_fade(TEXT_COLOR, 1.4f * nearness) });
    }
}

static void draw_ground(const scene *s)
{
    float side = s->now->side, width = 1 / s->zoom;
    lt_color color = lt_color_fade(craft_color(SHIP), 0.09f * s->zoom);
    for (int line = 1; s->zoom > SPECK_ZOOM && (float)line * GRID_STEP < side; line++) {
        lt_draw_rect(s->frame, (lt_rect){ (float)line * GRID_STEP, 0, width, side }, color);
        lt_draw_rect(s->frame, (lt_rect){ 0, (float)line * GRID_STEP, side, width }, color);
    }
    for (int ring = 1; ring <= 3; ring++) {
        float out = width * (float)(ring * ring);
        lt_draw_border(s->frame, (lt_rect){ -out, -out, side + 2 * out, side + 2 * out }, out, out,
                       lt_color_fade(craft_color(SHIP), 0.6f / (float)(ring * ring)));
    }
}

static void draw_enemy(const scene *s, uint32_t slot, lt_vec2 at)
{
    const swarm_enemy *was = &s->before->enemies[slot], *enemy = &s->now->enemies[slot];
    float arrived = fminf(1, (float)enemy->age / WARP_TICKS);
    float size = enemy->kind == BRUTE ? 56.0f : 34.0f;
    bool hit = enemy->health < was->health;
    float light = hit ? 1 : 0.8f - 0.55f * arrived;
    draw_light(s, at, size * (2 - arrived), lt_color_fade(craft_color(enemy->kind), light));
    draw_solid(s, (lt_sprite){ .image = s->images[enemy->kind],
                               .at = at,
                               .source = craft_source(enemy_cell(s->now, slot)),
                               .tint = lt_color_fade(LT_WHITE, arrived),
                               .flash = hit ? LT_WHITE : 0 });
}

/* How many slots to draw as specks. A machine that cannot draw a whole crowd quickly gets a sample
 * of it, which grows again while frames are short. */
static uint32_t choose_sample(const scene *s, lt_rect view)
{
    swarm_game *game = lt_frame_user(s->frame);
    float dt = lt_frame_dt(s->frame); /* 0 under a menu, however long the frames are */
    float change = dt == 0 ? 1 : dt < 1 / 25.0f ? 1.03f : 0.9f;
    if (!lt_app_window(game->app)) /* a screenshot is in no hurry */
        return s->now->slots;
    game->specks = lt_clamp(game->specks * change, FEWEST_SPECKS, MAX_ENEMIES);
    float side = s->now->side, in_view = fminf(1, view.width / side) * fminf(1, view.height / side);
    return (uint32_t)fminf((float)s->now->slots, game->specks / in_view);
}

static void draw_enemies(const scene *s)
{
    lt_rect view = lt_frame_view(s->frame);
    lt_vec2 middle = { view.x + view.width / 2, view.y + view.height / 2 };
    bool distant = s->zoom < SPECK_ZOOM;
    uint32_t end = distant ? choose_sample(s, view) : s->now->slots;
    /* Specks are faint where there are many, since their light adds up. */
    float light = (0.25f + 6 * s->zoom) * sqrtf((float)s->now->slots / (float)end);
    float size = fmaxf(CELL_SIZE, SPECK_SIZE / s->zoom);
    for (uint32_t slot = 0; slot < end; slot++) {
        const swarm_enemy *was = &s->before->enemies[slot], *enemy = &s->now->enemies[slot];
        if (!enemy->kind || fabsf(enemy->at.x - middle.x) > view.width / 2 + 2 * CELL_SIZE ||
            fabsf(enemy->at.y - middle.y) > view.height / 2 + 2 * CELL_SIZE)
            continue;
        bool is_new = !was->kind || enemy->age < was->age;
        lt_vec2 at = is_new ? enemy->at : lt_lerp2(was->at, enemy->at, s->alpha);
        if (distant)
            draw_light(s, at, size, lt_color_fade(craft_color(enemy->kind), light));
        else
            draw_enemy(s, slot, at);
    }
}

/* Near its end, whatever runs out blinks. */
static bool blinks_off(int32_t ticks_left)
{
    return ticks_left < 2 * SECOND && ticks_left / 8 % 2;
}

static void draw_pickups(const scene *s)
{
    const swarm_pickups *before = &s->before->pickups, *now = &s->now->pickups;
    for (uint32_t i = 0; i < lt_pool_end(now->pool); i++) {
        const swarm_pickup *pickup = &now->items[i];
        lt_entity_change change = lt_pool_change(before->pool, now->pool, i);
        if (change == LT_ENTITY_ABSENT || blinks_off(pickup->ticks_left))
            continue;
        lt_vec2 at = change == LT_ENTITY_CONTINUED
                         ? lt_lerp2(before->items[i].at, pickup->at, s->alpha)
                         : pickup->at;
        draw_light(s, at, 44, lt_color_fade(LT_WHITE, 0.35f));
        draw_solid(s, (lt_sprite){ .image = s->images[IMAGE_PICKUPS],
                                   .at = at,
                                   .source = pickup_source(pickup->kind, s->now->ticks) });
    }
}

static void draw_ship(const scene *s)
{
    const swarm_ship *ship = &s->now->ship;
    if (!ship_is_flying(ship))
        return;
    lt_vec2 at = lt_lerp2(s->before->ship.at, ship->at, s->alpha);
    draw_light(s, at, fmaxf(60, 24 / s->zoom), lt_color_fade(craft_color(SHIP), 0.4f));
    draw_solid(s, (lt_sprite){ .image = s->images[SHIP],
                               .at = at,
                               .source = craft_source(ship_cell(s->now)) });
    if (s->zoom < SPECK_ZOOM)
        lt_draw_ring(s->frame, at, 5 / s->zoom, 1 / s->zoom, LT_WHITE);
    if (ship->shield > 0 && !blinks_off(ship->shield)) {
        lt_draw_circle(s->frame, at, 17, lt_color_fade(craft_color(SHIP), 0.15f));
        lt_draw_ring(s->frame, at, 17, 1, craft_color(SHIP));
    }
}

/* `tail` is a shot's length, in ticks of flight. */
static void draw_shots(const scene *s, const swarm_shots *before, const swarm_shots *now,
                       lt_color color, float width, float tail)
{
    for (uint32_t i = 0; i < lt_pool_end(now->pool); i++) {
        const swarm_shot *shot = &now->items[i];
        lt_entity_change change = lt_pool_change(before->pool, now->pool, i);
        if (change == LT_ENTITY_ABSENT)
            continue;
        lt_vec2 at = change == LT_ENTITY_CONTINUED
                         ? lt_lerp2(before->items[i].at, shot->at, s->alpha)
                         : shot->at;
        lt_vec2 from = lt_sub2(at, lt_scale2(shot->move, tail));
        draw_light(s, at, 20, lt_color_fade(color, 0.7f));
        lt_frame_set_layer(s->frame, LAYER_FIRE);
        lt_draw_line(s->frame, from, at, width, color);
        lt_draw_line(s->frame, from, at, width / 2, LT_WHITE);
    }
}

static void draw_explosions(const scene *s)
{
    static const lt_sheet sheet = { .cell_width = 32, .cell_height = 32 };
    static const lt_animation burn = { .cell_count = 8, .ticks_per_cell = 3 };
    lt_frame_set_layer(s->frame, LAYER_FIRE);
    lt_frame_set_blend(s->frame, LT_BLEND_ADD);
    for (int i = 0; i < MAX_BLASTS; i++) {
        const swarm_blast *blast = &s->now->blasts[i];
        int64_t age = s->now->ticks - blast->tick;
        if (blast->tick == 0 || age >= (int64_t)burn.cell_count * burn.ticks_per_cell)
            continue;
        lt_draw_sprite(s->frame,
                       &(lt_sprite){ .image = s->images[IMAGE_BLAST],
                                     .at = blast->at,
                                     .origin = MIDDLE,
                                     .source = lt_sheet_cell(&sheet, lt_animation_cell(&burn, age)),
                                     .scale = blast->craft == SHIP || blast->craft == BRUTE ? 2 : 1,
                                     .flip = (unsigned)i % 8,
                                     .filter = s->filter });
    }
    if (s->now->shock > 0 && s->before->shock >= s->now->shock) {
        float left = lt_lerp((float)s->before->shock, (float)s->now->shock, s->alpha);
        lt_color color = lt_color_fade(craft_color(SHIP), left / SHOCK_TICKS);
        lt_draw_ring(s->frame, s->now->shock_at, shock_radius(left), 22,
                     lt_color_fade(color, 0.4f));
        lt_draw_ring(s->frame, s->now->shock_at, shock_radius(left), 3, color);
    }
    lt_draw_particles(s->frame, 0);
}

static void draw_bright_things(const scene *s)
{
    draw_pickups(s);
    draw_ship(s);
    draw_shots(s, &s->before->bolts, &s->now->bolts, craft_color(SHIP), 2.5f, 1);
    draw_shots(s, &s->before->shots, &s->now->shots, SHOT_COLOR, 2 * SHOT_RADIUS, 0.2f);
    draw_explosions(s);
}

void arena_draw(const swarm_world *before, const swarm_world *now, lt_frame *frame)
{
    const swarm_game *game = lt_frame_user(frame);
    lt_camera camera = lt_camera_lerp(&before->camera, &now->camera, lt_alpha(frame));
    scene s = { .frame = frame,
                .before = before,
                .now = now,
                .images = game->images,
                .alpha = lt_alpha(frame),
                .zoom = camera.zoom,
                .filter = camera.zoom < 1 ? LT_FILTER_SMOOTH : LT_FILTER_SHARP };
    draw_sky(&s, camera);
    lt_frame_set_camera(frame, &camera);
    draw_ground(&s);
    draw_enemies(&s);
    draw_bright_things(&s);

    lt_frame_set_camera(frame, NULL);
    lt_frame_set_layer(frame, LAYER_SCREEN);
    if (bloom_begin(frame, camera)) {
        s.filter = LT_FILTER_SMOOTH;
        if (s.zoom >= SPECK_ZOOM)
            draw_enemies(&s);
        draw_bright_things(&s);
        bloom_end(frame);
    }
    lt_frame_set_blend(frame, LT_BLEND_NORMAL);
}
