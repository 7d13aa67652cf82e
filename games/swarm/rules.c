/* From the title to a game, a pause, the last life and back. */
#include "rules.h"

enum {
    MOURNING_TICKS = SECOND / 2, /* keys still held from the fight must not work the menu */
    DEMO_REST_TICKS = 3 * SECOND
};

void swarm_start(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    swarm->demo = lt_option(tick, "demo") != 0;
    swarm->high_score = (int32_t)lt_option(tick, "high-score");
}

/* No tick runs while files load (see media.c), so the rules cannot tell how long it took. */
void loading_update(void *state, lt_tick *tick)
{
    const swarm_state *swarm = state;
    lt_scene_switch(tick, swarm->demo ? SCENE_PLAY : SCENE_TITLE);
}

void title_enter(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    swarm->lines[SCENE_TITLE] = LINE_PLAY;
    world_start(&swarm->world, true, tick);
}

void title_update(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    swarm_controls controls = pilot_controls(&swarm->world);
    swarm->world.ship.lives = FIRST_LIVES;
    world_update(&swarm->world, &controls, tick);

    int choice = menu_run(swarm, SCENE_TITLE, tick);
    if (choice == LINE_PLAY)
        lt_scene_switch(tick, SCENE_PLAY);
    else if (choice == LINE_OPTIONS)
        menu_open(swarm, SCENE_OPTIONS, tick);
    else if (choice == LINE_LEAVE)
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
    else if (pressed(tick, LT_BACK))
        swarm->lines[SCENE_TITLE] = LINE_LEAVE;
}

void play_enter(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    swarm->new_record = false;
    swarm->over_ticks = 0;
    world_start(&swarm->world, false, tick);
}

static lt_vec2 stick(const lt_tick *tick, int left, int right, int up, int down)
{
    lt_vec2 way = { lt_axis(tick, LT_ANY_PLAYER, left, right),
                    lt_axis(tick, LT_ANY_PLAYER, up, down) };
    return lt_length2(way) > 1 ? lt_normalize2(way) : way;
}

/* The aiming keys and stick also fire. Without them, the ship faces the mouse or where it flies. */
static swarm_controls player_controls(swarm_state *swarm, const lt_tick *tick)
{
    const swarm_world *world = &swarm->world;
    swarm_controls controls = {
        .move = stick(tick, ACTION_LEFT, ACTION_RIGHT, ACTION_UP, ACTION_DOWN),
        .aim = stick(tick, ACTION_AIM_LEFT, ACTION_AIM_RIGHT, ACTION_AIM_UP, ACTION_AIM_DOWN),
        .fire = lt_held(tick, LT_ANY_PLAYER, ACTION_FIRE),
        .bomb = pressed(tick, ACTION_BOMB),
        .overview = lt_held(tick, LT_ANY_PLAYER, ACTION_OVERVIEW),
    };
    if (lt_length2(lt_mouse_motion(tick)) > 0 || pressed(tick, ACTION_CLICK))
        swarm->mouse_aims = true;
    if (lt_length2(controls.aim) > 0) {
        swarm->mouse_aims = false;
        controls.fire = true;
    } else if (swarm->mouse_aims) {
        lt_vec2 target = lt_camera_to_world(&world->camera, SCREEN, lt_mouse(tick));
        controls.aim = lt_sub2(target, world->ship.at);
    } else {
        controls.aim = controls.move;
    }
    return controls;
}

static void report_record(const swarm_state *swarm, lt_tick *tick)
{
    if (swarm->new_record)
        lt_emit(tick,
                (lt_cue){ .id = CUE_RECORD, .value = swarm->high_score, .irreversible = true });
}

void play_update(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    swarm_world *world = &swarm->world;
    swarm_controls controls = swarm->demo ? pilot_controls(world) : player_controls(swarm, tick);
    world_update(world, &controls, tick);
    if (!swarm->demo && world->score > swarm->high_score) {
        swarm->high_score = world->score;
        swarm->new_record = true;
    }

    bool called_away = !swarm->demo && (lt_tick_message(tick, LT_MESSAGE_FOCUS_LOST) ||
                                        lt_tick_message(tick, LT_MESSAGE_PAD_LOST));
    if (world->ship.lives == 0 && world->ship.wrecked == 0) {
        report_record(swarm, tick);
        lt_emit(tick, (lt_cue){ .id = CUE_OVER, .at = world->ship.at });
        menu_open(swarm, SCENE_OVER, tick);
    } else if (called_away || pressed(tick, LT_PAUSE) || pressed(tick, LT_BACK)) {
        report_record(swarm, tick);
        menu_open(swarm, SCENE_PAUSE, tick);
    }
}

void pause_update(void *state, lt_tick *tick)
{
    lt_set_view_speed(tick, 0); /* the sparks wait too */
    int choice = menu_run(state, SCENE_PAUSE, tick);
    if (choice == LINE_OPTIONS)
        menu_open(state, SCENE_OPTIONS, tick);
    else if (choice == LINE_LEAVE)
        lt_scene_switch(tick, SCENE_TITLE);
    else if (choice == LINE_PLAY || pressed(tick, LT_PAUSE) || pressed(tick, LT_BACK))
        lt_scene_pop(tick);
}

void over_update(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    world_update(&swarm->world, &(swarm_controls){ 0 }, tick);
    if (++swarm->over_ticks < MOURNING_TICKS)
        return;
    int choice = menu_run(swarm, SCENE_OVER, tick);
    if (choice == LINE_PLAY || (swarm->demo && swarm->over_ticks > DEMO_REST_TICKS))
        lt_scene_switch(tick, SCENE_PLAY);
    else if (choice == LINE_OPTIONS)
        menu_open(swarm, SCENE_OPTIONS, tick);
    else if (choice == LINE_LEAVE || pressed(tick, LT_BACK))
        lt_scene_switch(tick, SCENE_TITLE);
}
