/* The course of a game: its scenes, lives, countdown and camera. */
#include "rules.h"

#include <string.h>

enum {
    COINS_FOR_A_LIFE = 50,
    POINTS_PER_SECOND_LEFT = 10,
    TALLY_DELAY_TICKS = 60,
    FREEZE_TICKS = 20,     /* a death holds still this long, so that its cause can be seen */
    MENU_DELAY_TICKS = 45, /* a last jump must not skip the screen that follows */
    DEMO_DELAY_TICKS = 240
};

#define HAZARD_MERCY 3.0f /* a graze is forgiven */
#define LOOK_AHEAD 0.4f   /* the camera aims at where the player will be in this many seconds */

static const lt_vec2 screen = { SCREEN_WIDTH, SCREEN_HEIGHT };

const level *current_level(const world *w, const lt_tick *tick)
{
    const campaign *c = lt_tick_level(tick);
    return &c->levels[w->level];
}

lt_terrain terrain_of(const world *w, const level *l)
{
    return (lt_terrain){ l->grid, w->platforms, (size_t)l->platforms.count };
}

void move_body(const world *w, const level *l, lt_mover *body, lt_vec2 move)
{
    lt_terrain terrain = terrain_of(w, l);
    (l->is_v1 ? lt_mover_move_v1 : lt_mover_move)(body, &terrain, move);
}

void emit(lt_tick *tick, cue_id id, lt_vec2 at)
{
    lt_emit(tick, (lt_cue){ .id = (int32_t)id, .at = at });
}

void award_coin(world *w, lt_tick *tick, lt_vec2 at, int points)
{
    w->score += points;
    emit(tick, CUE_COIN, at);
    if (++w->coins % COINS_FOR_A_LIFE == 0) {
        w->lives++;
        emit(tick, CUE_EXTRA_LIFE, at);
    }
}

static bool is_demo(const lt_tick *tick)
{
    return lt_option(tick, "demo") != 0;
}

static void set_phase(world *w, phase next)
{
    w->phase = (int32_t)next;
    w->phase_ticks = 0;
}

/* Coins that were taken stay taken; all else starts again. */
static void begin_life(world *w, lt_tick *tick)
{
    const level *l = current_level(w, tick);
    set_phase(w, PHASE_RUNNING);
    w->ticks_left = l->seconds * TICKS_PER_SECOND;
    w->level_ticks = 0;
    w->pilot = (pilot){ 0 };
    place_player(&w->player, l->start);
    reset_things(w, l);
    w->camera = (lt_camera){ .at = l->start };
    lt_camera_confine(&w->camera, screen, l->bounds);
    lt_consume_press(tick, 0, ACTION_JUMP); /* the same key leaves the title */
    lt_cut(tick);
}

static void restock(world *w, const level *l)
{
    w->coins_left = l->coins.count;
    memset(w->is_taken, 0, sizeof w->is_taken);
    memset(w->is_used, 0, sizeof w->is_used);
}

static void begin_level(world *w, lt_tick *tick, int index)
{
    w->level = index;
    restock(w, current_level(w, tick));
    begin_life(w, tick);
}

/* The state knows coins, enemies and platforms by their places in lists that an edit reorders, so
 * they start again. The player stays, on top of any ground that has been painted there. */
static void take_edited_level(world *w, lt_tick *tick)
{
    const level *l = current_level(w, tick);
    restock(w, l);
    reset_things(w, l);
    move_platforms(w, l);
    lt_terrain terrain = terrain_of(w, l);
    lt_rect *box = &w->player.body.box;
    while (box->y > l->bounds.y - CELL && lt_terrain_overlap(&terrain, *box))
        box->y -= 1;
    lt_camera_confine(&w->camera, screen, l->bounds);
    lt_cut(tick);
}

void follow_edits(void *state, lt_tick *tick)
{
    world *w = state;
    size_t count = 0;
    const lt_message *messages = lt_tick_messages(tick, &count);
    for (size_t i = 0; i < count; i++)
        if (messages[i].id == MESSAGE_EDITED && messages[i].value == w->level)
            take_edited_level(w, tick);
}

static void begin_game(void *state, lt_tick *tick)
{
    world *w = state;
    w->lives = FIRST_LIVES;
    w->coins = w->score = 0;
    begin_level(w, tick, 0);
}

static controls read_controls(world *w, lt_tick *tick)
{
    if (is_demo(tick))
        return steer_demo(w, current_level(w, tick));
    /* Each axis by itself, so that holding up as well does not slow a run. */
    return (controls){ { lt_axis(tick, 0, LT_LEFT, LT_RIGHT), lt_axis(tick, 0, LT_UP, LT_DOWN) },
                       lt_pressed_within(tick, 0, ACTION_JUMP, BUFFER_TICKS),
                       lt_held(tick, 0, ACTION_JUMP) };
}

static void follow_player(world *w, const level *l, float dt)
{
    lt_vec2 target = middle_of(w->player.body.box);
    target.x += w->player.velocity.x * LOOK_AHEAD;
    /* Slack keeps small steps and jumps from moving the whole picture. */
    lt_camera_follow(&w->camera, target, (lt_vec2){ 12, 28 }, 0.15f, dt);
    lt_camera_confine(&w->camera, screen, l->bounds);
}

/* A map with no goal is won with its last coin, or if it has none, where its ground ends. */
static bool has_finished(const world *w, const level *l)
{
    lt_rect box = w->player.body.box;
    if (l->goals.count > 0)
        return thing_in(l->goals, box) != NULL;
    if (l->coins.count > 0)
        return w->coins_left == 0;
    return box.x + box.width > l->finish_x - 1;
}

static bool is_doomed(const world *w, const level *l)
{
    const lt_mover *body = &w->player.body;
    return w->ticks_left == 0 || body->crushed || body->box.y > l->bounds.y + l->bounds.height ||
           thing_in(l->hazards, shrunk(body->box, HAZARD_MERCY));
}

static void run_level(world *w, lt_tick *tick)
{
    const level *l = current_level(w, tick);
    controls c = read_controls(w, tick);
    float feet_before = foot_of(w->player.body.box).y;
    move_platforms(w, l);
    move_player(w, tick, c);
    move_enemies(w, tick);
    bump_blocks(w, tick);
    take_coins(w, tick);
    follow_player(w, l, lt_dt(tick));

    lt_vec2 at = middle_of(w->player.body.box);
    w->ticks_left--;
    if (w->ticks_left % TICKS_PER_SECOND == 0 && w->ticks_left <= HURRY_SECONDS * TICKS_PER_SECOND)
        emit(tick, CUE_HURRY, at);
    if (has_finished(w, l)) {
        set_phase(w, PHASE_CLEARED);
        lt_emit(tick, (lt_cue){ .id = CUE_CLEAR, .value = w->level, .at = at });
    } else if (!meet_enemies(w, tick, c, feet_before) || is_doomed(w, l)) {
        set_phase(w, PHASE_DYING);
        w->lives--;
        bounce_player(&w->player, (controls){ 0 });
        lt_camera_shake(&w->camera, 4, 0.3f);
        emit(tick, CUE_DIE, at);
        lt_emit(tick, (lt_cue){ .id = LT_CUE_RUMBLE, .strength = 0.7f, .seconds = 0.25f });
    }
}

static void run_dying(world *w, lt_tick *tick)
{
    if (w->phase_ticks > FREEZE_TICKS)
        drop_player(&w->player, lt_dt(tick));
    if (w->phase_ticks < DYING_TICKS)
        return;
    if (w->lives > 0)
        begin_life(w, tick);
    else
        lt_scene_switch(tick, SCENE_GAME_OVER);
}

/* Turns the seconds that are left into points, at a pace that ends before the level does. */
static void tally(world *w, lt_tick *tick)
{
    int seconds = (w->ticks_left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    int ticks_to_go = CLEARED_TICKS - TALLY_DELAY_TICKS - w->phase_ticks;
    int counted = ticks_to_go > 0 ? (seconds + ticks_to_go - 1) / ticks_to_go : seconds;
    w->score += counted * POINTS_PER_SECOND_LEFT;
    w->ticks_left = (seconds - counted) * TICKS_PER_SECOND;
    if (counted > 0 && w->phase_ticks % 4 == 0)
        emit(tick, CUE_TALLY, w->camera.at);
}

static void run_cleared(world *w, lt_tick *tick)
{
    const campaign *c = lt_tick_level(tick);
    move_platforms(w, current_level(w, tick));
    move_player(w, tick, (controls){ 0 });
    move_enemies(w, tick);
    if (w->phase_ticks > TALLY_DELAY_TICKS)
        tally(w, tick);
    if (w->phase_ticks < CLEARED_TICKS)
        return;
    if (w->level + 1 < c->count)
        begin_level(w, tick, w->level + 1);
    else
        lt_scene_switch(tick, SCENE_WIN);
}

static bool wants_pause(const lt_tick *tick)
{
    bool is_away =
        lt_tick_message(tick, LT_MESSAGE_FOCUS_LOST) || lt_tick_message(tick, LT_MESSAGE_PAD_LOST);
    return lt_pressed(tick, 0, LT_PAUSE) || lt_pressed(tick, 0, LT_BACK) ||
           (is_away && !is_demo(tick));
}

static void update_play(void *state, lt_tick *tick)
{
    world *w = state;
    if (wants_pause(tick)) {
        emit(tick, CUE_MENU, w->camera.at);
        lt_scene_push(tick, SCENE_PAUSE);
        return;
    }
    w->level_ticks++;
    w->phase_ticks++;
    lt_camera_update(&w->camera, lt_dt(tick));
    if (w->phase == PHASE_RUNNING)
        run_level(w, tick);
    else if (w->phase == PHASE_DYING)
        run_dying(w, tick);
    else
        run_cleared(w, tick);
}

static void update_pause(void *state, lt_tick *tick)
{
    const world *w = state;
    lt_set_view_speed(tick, 0);
    lt_set_view_speed(tick, 0); /* sparks and animated tiles wait too */
    if (lt_pressed(tick, 0, LT_BACK)) {
        lt_scene_switch(tick, SCENE_TITLE);
    } else if (lt_pressed(tick, 0, LT_PAUSE) || lt_pressed(tick, 0, LT_CONFIRM)) {
        lt_consume_press(tick, 0, ACTION_JUMP);
        emit(tick, CUE_MENU, w->camera.at);
        lt_scene_pop(tick);
    }
}

/* Somebody who names a level wants to try it, not to see the title first. */
static void update_title(void *state, lt_tick *tick)
{
    world *w = state;
    bool is_trial = lt_tick_number(tick) == 0 && lt_option_text(tick, "level");
    move_enemies(w, tick);
    if (is_demo(tick) || is_trial || lt_pressed(tick, 0, LT_CONFIRM)) {
        emit(tick, CUE_MENU, w->camera.at);
        lt_scene_switch(tick, SCENE_PLAY);
    } else if (lt_pressed(tick, 0, LT_BACK)) {
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
    }
}

static void enter_ending(void *state, lt_tick *tick)
{
    world *w = state;
    w->phase_ticks = 0;
    emit(tick, w->lives > 0 ? CUE_WIN : CUE_GAME_OVER, w->camera.at);
}

static void update_ending(void *state, lt_tick *tick)
{
    world *w = state;
    bool is_done = lt_pressed(tick, 0, LT_CONFIRM) || lt_pressed(tick, 0, LT_BACK);
    w->phase_ticks++;
    if (is_demo(tick) ? w->phase_ticks > DEMO_DELAY_TICKS
                      : is_done && w->phase_ticks > MENU_DELAY_TICKS)
        lt_scene_switch(tick, SCENE_TITLE);
}

const lt_scene rule_scenes[SCENE_COUNT] = {
    [SCENE_TITLE] = { .enter = begin_game, .update = update_title },
    [SCENE_PLAY] = { .enter = begin_game, .update = update_play },
    [SCENE_PAUSE] = { .update = update_pause, .see_through = true },
    [SCENE_GAME_OVER] = { .enter = enter_ending, .update = update_ending },
    [SCENE_WIN] = { .enter = enter_ending, .update = update_ending },
};
