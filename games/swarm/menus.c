/* Menus, for a pad, the keys or the mouse. Settings and bindings are outside the rules, so these
 * only ask for a change, by a cue: a replay then walks through them and changes nothing. */
#include "rules.h"

enum {
    REBIND_TICKS = 5 * SECOND /* a pad has no Escape key, so the wait ends by itself */
};

static const struct {
    int lines;
    float top, width, height; /* the last two are a line's */
} layouts[SCENE_COUNT] = {
    [SCENE_TITLE] = { SHORT_MENU_LINES, 184, 170, 26 },
    [SCENE_PAUSE] = { SHORT_MENU_LINES, 164, 170, 26 },
    [SCENE_OVER] = { SHORT_MENU_LINES, 196, 170, 26 },
    [SCENE_OPTIONS] = { OPTIONS_LINES, 100, 340, 26 },
    [SCENE_CONTROLS] = { CONTROLS_LINES, 66, 500, 19 },
};

lt_rect menu_line_box(int scene, int line)
{
    float width = layouts[scene].width, height = layouts[scene].height;
    return (lt_rect){ (SCREEN_WIDTH - width) / 2, layouts[scene].top + (float)line * height, width,
                      height };
}

void menu_open(swarm_state *swarm, int scene, lt_tick *tick)
{
    swarm->lines[scene] = 0;
    lt_scene_push(tick, scene);
}

static int line_under_mouse(int scene, const lt_tick *tick)
{
    for (int line = 0; line < layouts[scene].lines; line++) {
        if (lt_overlap(lt_shape_point(lt_mouse(tick)), lt_shape_box(menu_line_box(scene, line))))
            return line;
    }
    return NO_CHOICE;
}

static int steps(const lt_tick *tick, int back, int forth)
{
    return lt_pressed(tick, LT_ANY_PLAYER, forth) - lt_pressed(tick, LT_ANY_PLAYER, back);
}

int menu_run(swarm_state *swarm, int scene, lt_tick *tick)
{
    int count = layouts[scene].lines, pointed = line_under_mouse(scene, tick);
    int line = (swarm->lines[scene] + steps(tick, LT_UP, LT_DOWN) % count + count) % count;
    bool clicked = pointed != NO_CHOICE && pressed(tick, ACTION_CLICK);
    if (clicked || (pointed != NO_CHOICE && lt_length2(lt_mouse_motion(tick)) > 0))
        line = pointed;
    if (line != swarm->lines[scene])
        lt_emit(tick, (lt_cue){ .id = CUE_MENU });
    swarm->lines[scene] = line;
    if (!clicked && !pressed(tick, LT_CONFIRM))
        return NO_CHOICE;
    lt_emit(tick, (lt_cue){ .id = CUE_CHOOSE });
    return line;
}

void options_update(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    lt_set_view_speed(tick, 0);
    int choice = menu_run(swarm, SCENE_OPTIONS, tick), line = swarm->lines[SCENE_OPTIONS];
    int change = steps(tick, LT_LEFT, LT_RIGHT);
    bool clicked = pressed(tick, ACTION_CLICK) && line_under_mouse(SCENE_OPTIONS, tick) == line;
    if (line < SETTING_COUNT && change != 0)
        lt_emit(tick, (lt_cue){ .id = CUE_MENU });
    if (line < SETTING_COUNT && (change != 0 || choice == line))
        lt_emit(tick, (lt_cue){ .id = CUE_ADJUST,
                                .value = line,
                                .at = clicked ? lt_mouse(tick) : (lt_vec2){ 0, 0 },
                                .strength = (float)change,
                                .irreversible = true });
    else if (choice == LINE_CONTROLS)
        menu_open(swarm, SCENE_CONTROLS, tick);
    else if (choice == LINE_OPTIONS_BACK || pressed(tick, LT_BACK))
        lt_scene_pop(tick);
}

void controls_update(void *state, lt_tick *tick)
{
    swarm_state *swarm = state;
    lt_set_view_speed(tick, 0);
    if (swarm->rebind_ticks > 0) {
        swarm->rebind_ticks = lt_tick_message(tick, MESSAGE_REBOUND) ? 0 : swarm->rebind_ticks - 1;
        return;
    }
    int choice = menu_run(swarm, SCENE_CONTROLS, tick);
    if (choice == LINE_CONTROLS_BACK || pressed(tick, LT_BACK)) {
        lt_scene_pop(tick);
    } else if (choice == LINE_RESET) {
        lt_emit(tick, (lt_cue){ .id = CUE_RESET_BINDINGS, .irreversible = true });
    } else if (choice != NO_CHOICE) {
        swarm->rebind_ticks = REBIND_TICKS;
        lt_emit(tick, (lt_cue){ .id = CUE_REBIND, .value = ACTION_UP + choice });
    }
}
