/* Draws the level and all that is in it, between two ticks. */
#include "view.h"

#define STRIDE_LENGTH 9.0f /* units climbed with each hand */
#define BUMP_HEIGHT 6.0f

/* Units a second at which the run plays as it is timed in its sheet. */
#define RUN_CYCLE_SPEED 112

/* One frame's worth of what every function here needs. */
typedef struct scene {
    lt_frame *frame;
    const world *before, *now;
    const level *level;
    const stage *stage;
    const lt_map_art *art;
    role of_layer; /* of the one being drawn */
} scene;

void draw_icon(lt_frame *frame, int sprite, lt_rect box, bool mirrored)
{
    static const lt_sheet sheet = { .cell_width = 16, .cell_height = 16 };
    const resources *r = lt_frame_user(frame);
    lt_draw_sprite(frame, &(lt_sprite){ .image = r->sprites,
                                        .at = { box.x, box.y },
                                        .source = lt_sheet_cell(&sheet, sprite),
                                        .size = { box.width, box.height },
                                        .flip = mirrored ? LT_FLIP_X : 0 });
}

void draw_hero(lt_frame *frame, int index, lt_vec2 foot, lt_vec2 size, bool mirrored)
{
    const resources *r = lt_frame_user(frame);
    const lt_flipbook_key *feet = lt_flipbook_slice_at(r->hero, "feet", index);
    lt_vec2 origin = { 0.5f, 1 };
    if (feet && feet->has_pivot) {
        lt_vec2 whole = r->hero->frames[index].size;
        origin = (lt_vec2){ feet->pivot.x / whole.x, feet->pivot.y / whole.y };
    }
    origin.x = mirrored ? 1 - origin.x : origin.x;
    lt_draw_flipbook(frame, r->hero, index,
                     &(lt_sprite){ .image = r->hero_image,
                                   .at = foot,
                                   .origin = origin,
                                   .size = size,
                                   .flip = mirrored ? LT_FLIP_X : 0 });
}

/* What moves or vanishes is left out of the map's picture, and drawn from the state instead. */
static bool is_alive(role r)
{
    return r == ROLE_MOVING || r == ROLE_BONUS || r == ROLE_COIN || r == ROLE_ENEMY ||
           r == ROLE_START;
}

static lt_map_cell keep_still_cells(void *user, const lt_map_layer *layer, int column, int row,
                                    lt_map_cell cell)
{
    const scene *s = user;
    (void)layer, (void)column, (void)row;
    return is_alive(tile_role(s->stage, lt_map_find_tile(s->stage->map, cell), s->of_layer)) ? 0
                                                                                             : cell;
}

static bool keep_still_objects(void *user, const lt_map_layer *layer, const lt_map_object *object)
{
    const scene *s = user;
    (void)layer;
    return !is_alive(object_role(object, s->of_layer));
}

/* The map is in pixels and the rules are in units, so it gets a camera of its own. */
static void draw_layers(scene *s, lt_camera camera, bool in_front)
{
    float scale = s->stage->scale;
    camera.at = lt_scale2(camera.at, 1 / scale);
    camera.shake = lt_scale2(camera.shake, 1 / scale);
    camera.zoom = scale;
    lt_frame_set_camera(s->frame, &camera);
    const lt_map_filter filter = { keep_still_cells, keep_still_objects, s };
    for (size_t i = 0; i < s->stage->map->layer_count; i++) {
        s->of_layer = layer_role(s->stage->map->layers[i]);
        if ((s->of_layer == ROLE_FOREGROUND) == in_front)
            lt_draw_map_layer(s->frame, s->art, s->stage->map->layers[i], &filter);
    }
}

static lt_rect between(const scene *s, lt_rect before, lt_rect now)
{
    now.x = lt_lerp(before.x, now.x, lt_alpha(s->frame));
    now.y = lt_lerp(before.y, now.y, lt_alpha(s->frame));
    return now;
}

/* A shape in the editor has no picture, so it gets a plain one. */
static void draw_slab(const scene *s, lt_map_cell picture, lt_rect box, lt_color tint)
{
    if (picture)
        lt_draw_map_tile(s->frame, s->art, picture, box, tint);
    else
        lt_draw_rounded(s->frame, box, 2, tint == LT_WHITE ? LT_ORANGE : tint);
}

static void draw_blocks(const scene *s)
{
    const level *l = s->level;
    for (int i = 0; i < l->platforms.count; i++)
        if (l->platforms.items[i].role == ROLE_MOVING)
            draw_slab(s, l->platforms.items[i].picture,
                      between(s, s->before->platforms[i].box, s->now->platforms[i].box), LT_WHITE);
    for (int i = 0; i < l->bonuses.count; i++) {
        const thing *block = &l->bonuses.items[i];
        float left = fmaxf((float)s->now->bump_ticks[i] - lt_alpha(s->frame), 0) / BUMP_TICKS;
        lt_rect box = block->box;
        box.y -= BUMP_HEIGHT * lt_sin(left * LT_PI);
        if (s->now->is_used[i] && block->used_picture)
            draw_slab(s, block->used_picture, box, LT_WHITE);
        else
            draw_slab(s, block->picture, box, s->now->is_used[i] ? LT_GRAY : LT_WHITE);
    }
}

static void draw_prizes(const scene *s)
{
    const level *l = s->level;
    for (int i = 0; i < l->coins.count; i++) {
        const thing *coin = &l->coins.items[i];
        if (s->now->is_taken[i])
            continue;
        if (coin->picture)
            lt_draw_map_tile(s->frame, s->art, coin->picture, coin->box, LT_WHITE);
        else
            draw_icon(s->frame, SPRITE_COIN, coin->box, false);
    }
    for (int i = 0; i < l->goals.count; i++)
        if (!l->goals.items[i].picture)
            draw_icon(s->frame, SPRITE_FLAG,
                      standing_at(foot_of(l->goals.items[i].box), CELL, CELL), false);
}

static void draw_enemies(const scene *s)
{
    int step = (int)(fmod(lt_frame_seconds(s->frame), 1) * 6) % 2;
    for (int i = 0; i < s->level->enemies.count; i++) {
        const enemy *e = &s->now->enemies[i];
        if (e->dead_ticks >= SQUASHED_TICKS)
            continue;
        lt_vec2 foot = foot_of(between(s, s->before->enemies[i].body.box, e->body.box));
        lt_rect box = e->dead_ticks ? standing_at(foot, 1.25f * CELL, 0.4f * CELL)
                                    : standing_at(foot, CELL, CELL);
        lt_map_cell picture = s->level->enemies.items[i].picture;
        bool faces_right = e->velocity.x > 0;
        if (picture)
            lt_draw_map_tile(s->frame, s->art, picture ^ (faces_right ? LT_MAP_FLIP_X : 0), box, 0);
        else
            draw_icon(s->frame, SPRITE_ENEMY + step, box, faces_right);
    }
}

static int player_frame(const lt_flipbook *hero, const world *w)
{
    const player *p = &w->player;
    const char *tag = w->phase == PHASE_CLEARED ? "cheer" : "stand";
    if (w->phase == PHASE_DYING)
        tag = "hurt";
    else if (p->is_climbing)
        tag = "climb";
    else if (!p->body.on_floor && p->air_ticks > 1)
        tag = p->velocity.y < 0 ? "jump" : "fall";
    else if (p->velocity.x != 0) /* timed by distance, so that the feet do not skate */
        return lt_flipbook_frame_at(hero, "run", (int64_t)p->stride, RUN_CYCLE_SPEED);
    return lt_flipbook_frame_at(hero, tag, w->phase_ticks, TICKS_PER_SECOND);
}

static void draw_player(const scene *s)
{
    const player *p = &s->now->player;
    lt_vec2 foot = foot_of(between(s, s->before->player.body.box, p->body.box));
    /* The box rests on a slope by its corner, which would leave the feet in the air. */
    if (p->body.on_floor && p->body.floor.normal.y < 0)
        foot.y -= 0.8f * PLAYER_WIDTH / 2 * fabsf(p->body.floor.normal.x) / p->body.floor.normal.y;
    /* Stretched by speed and squashed by landing, as a rubber ball is. */
    bool has_landed = p->has_just_landed || s->before->player.has_just_landed;
    float stretch = has_landed ? 0.8f : 1 + fabsf(p->velocity.y) / 2000;
    bool mirrored = p->is_climbing ? (int)(p->stride / STRIDE_LENGTH) % 2 : p->faces_left;
    const resources *r = lt_frame_user(s->frame);
    draw_hero(s->frame, player_frame(r->hero, s->now), foot,
              (lt_vec2){ CELL / stretch, CELL * stretch }, mirrored);
}

void draw_world(const void *before, const void *now, lt_frame *frame)
{
    const resources *r = lt_frame_user(frame);
    scene s = { .frame = frame, .before = before, .now = now };
    s.stage = &r->stages[s.now->level];
    s.level = &r->campaign.levels[s.now->level];
    s.art = r->art[s.now->level];
    lt_camera camera = lt_camera_lerp(&s.before->camera, &s.now->camera, lt_alpha(frame));

    if (s.stage->map->background)
        lt_draw_rect(frame, lt_frame_view(frame), s.stage->map->background);
    draw_layers(&s, camera, false);
    lt_frame_set_camera(frame, &camera);
    draw_blocks(&s);
    draw_prizes(&s);
    draw_enemies(&s);
    draw_player(&s);
    lt_draw_particles(frame, 0);
    draw_layers(&s, camera, true);
}

void show_cue(lt_gfx *gfx, const lt_cue *cue)
{
    static const lt_burst bursts[CUE_COUNT] = {
        [CUE_JUMP] = { .count = 4, .speed = 30, .life_seconds = 0.3f, .size = 2.5f },
        [CUE_LAND] = { .count = 8,
                       .speed = 45,
                       .angle = -LT_PI / 2,
                       .spread = LT_PI,
                       .life_seconds = 0.35f,
                       .size = 3,
                       .drag = 4 },
        [CUE_COIN] = { .count = 10,
                       .speed = 70,
                       .life_seconds = 0.5f,
                       .size = 3,
                       .color = GOLD,
                       .drag = 3 },
        [CUE_STOMP] = { .count = 12,
                        .speed = 90,
                        .life_seconds = 0.5f,
                        .size = 3,
                        .color = LT_PURPLE,
                        .gravity.y = 250 },
        [CUE_DIE] = { .count = 24,
                      .speed = 120,
                      .life_seconds = 0.7f,
                      .size = 3,
                      .color = LT_RED,
                      .gravity.y = 200 },
        [CUE_CLEAR] = { .count = 90,
                        .speed = 240,
                        .angle = -LT_PI / 2,
                        .spread = 1.4f,
                        .life_seconds = 2,
                        .size = 3,
                        .end_size = 2,
                        .color = GOLD,
                        .end_color = LT_RGBA(255, 90, 140, 0),
                        .gravity.y = 160,
                        .drag = 1,
                        .spin = 8 },
    };
    lt_burst burst = bursts[cue->id];
    burst.at = cue->at;
    lt_particles_emit(gfx, &burst);
}
