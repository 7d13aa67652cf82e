/* What lies over the arena during play: the score, the stocks, the radar and a wave's banner. */
#include "view.h"

#define MARGIN 10.0f
#define RADAR_SIZE 72.0f

enum {
    RADAR_BLIPS = 1500 /* a larger crowd is shown by a sample */
};

static void draw_scores(const swarm_state *swarm, lt_frame *frame)
{
    const swarm_world *world = &swarm->world;
    lt_text_style large = { .size = 18, .color = TEXT_COLOR };
    lt_text_style small = { .size = 9, .color = swarm->new_record ? ACCENT_COLOR : DIM_COLOR };
    lt_draw_gradient(frame, (lt_rect){ 0, 0, SCREEN_WIDTH, 56 }, lt_color_fade(SPACE_COLOR, 0.85f),
                     lt_color_fade(SPACE_COLOR, 0));
    lt_draw_textf(frame, &large, (lt_vec2){ MARGIN, 6 }, "%07d", world->score);
    lt_draw_textf(frame, &small, (lt_vec2){ MARGIN, 27 }, "BEST %07d", swarm->high_score);

    large.align = small.align = LT_ALIGN_RIGHT;
    small.color = DIM_COLOR;
    lt_draw_textf(frame, &large, (lt_vec2){ SCREEN_WIDTH - MARGIN, 6 }, "WAVE %d", world->wave);
    lt_draw_textf(frame, &small, (lt_vec2){ SCREEN_WIDTH - MARGIN, 27 }, "%u ENEMIES",
                  world->alive);
    if (swarm->demo)
        lt_draw_text(frame, &small, (lt_vec2){ SCREEN_WIDTH - MARGIN, 39 }, "DEMO");
}

static void draw_row(lt_frame *frame, lt_sprite icon, int count, float step)
{
    icon.origin = (lt_vec2){ 0.5f, 0.5f };
    icon.filter = LT_FILTER_SHARP;
    for (int i = 0; i < count; i++) {
        lt_draw_sprite(frame, &icon);
        icon.at.x += step;
    }
}

static void draw_stocks(const swarm_ship *ship, lt_frame *frame)
{
    const swarm_game *game = lt_frame_user(frame);
    draw_row(frame,
             (lt_sprite){ .image = game->images[SHIP],
                          .at = { 2 * MARGIN, SCREEN_HEIGHT - 2 * MARGIN },
                          .source = craft_source(DIRECTIONS * 3 / 4) },
             ship->lives, 22);
    draw_row(frame,
             (lt_sprite){ .image = game->images[IMAGE_PICKUPS],
                          .at = { 2 * MARGIN, SCREEN_HEIGHT - 4.4f * MARGIN },
                          .source = pickup_source(PICKUP_BOMB, 0) },
             ship->bombs, 22);
}

static void draw_blip(lt_frame *frame, lt_rect radar, lt_vec2 part, float size, lt_color color)
{
    lt_draw_rect(frame,
                 (lt_rect){ radar.x + part.x * radar.width - size / 2,
                            radar.y + part.y * radar.height - size / 2, size, size },
                 color);
}

static void draw_radar(const swarm_world *world, lt_frame *frame)
{
    lt_rect radar = { SCREEN_WIDTH - MARGIN - RADAR_SIZE, SCREEN_HEIGHT - MARGIN - RADAR_SIZE,
                      RADAR_SIZE, RADAR_SIZE };
    lt_draw_rounded(frame, radar, 3, lt_color_fade(SPACE_COLOR, 0.85f));
    lt_frame_set_clip(frame, &radar);
    for (uint32_t slot = 0; slot < world->slots && slot < RADAR_BLIPS; slot++) {
        const swarm_enemy *enemy = &world->enemies[slot];
        if (enemy->kind)
            draw_blip(frame, radar, lt_scale2(enemy->at, 1 / world->side),
                      world->alive > WAVE_SLOTS ? 1.0f : 1.5f, craft_color(enemy->kind));
    }
    draw_blip(frame, radar, lt_scale2(world->ship.at, 1 / world->side), 3, LT_WHITE);
    lt_frame_set_clip(frame, NULL);
    lt_draw_border(frame, radar, 3, 1, lt_color_fade(craft_color(SHIP), 0.5f));
}

static void draw_banner(const swarm_world *world, lt_frame *frame)
{
    float left = 1 - (float)world->wave_ticks / BANNER_TICKS;
    if (world->wave == 0 || left <= 0)
        return;
    lt_text_style style = { .size = 30,
                            .color = lt_color_fade(ACCENT_COLOR, fminf(1, 3 * left)),
                            .align = LT_ALIGN_CENTER };
    lt_draw_glow(frame, (lt_rect){ SCREEN_WIDTH / 2 - 60, 78, 120, 20 }, 10, 30,
                 lt_color_fade(SPACE_COLOR, fminf(0.7f, 3 * left)));
    lt_draw_textf(frame, &style, (lt_vec2){ SCREEN_WIDTH / 2, 70 }, "WAVE %d", world->wave);
}

void hud_draw(const swarm_state *swarm, lt_frame *frame)
{
    draw_scores(swarm, frame);
    draw_stocks(&swarm->world.ship, frame);
    draw_radar(&swarm->world, frame);
    if (lt_frame_top_scene(frame) == SCENE_PLAY)
        draw_banner(&swarm->world, frame);
}
