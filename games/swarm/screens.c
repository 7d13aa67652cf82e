/* Draws each scene. Under another menu, a scene leaves out its own. */
#include "view.h"

#include <string.h>

#define CENTER (SCREEN_WIDTH / 2)
#define PADDING 12.0f

static void write_centered(lt_frame *frame, float y, float size, lt_color color, const char *text)
{
    lt_text_style style = {
        .size = size, .color = color, .align = LT_ALIGN_CENTER, .anchor = LT_ANCHOR_MIDDLE
    };
    lt_draw_text(frame, &style, (lt_vec2){ CENTER, y }, text);
}

/* Dims what is behind a menu and marks its chosen line. False if the menu is covered. */
static bool begin_menu(const swarm_state *swarm, lt_frame *frame, float dimming)
{
    int scene = lt_frame_scene(frame);
    if (scene != lt_frame_top_scene(frame))
        return false;
    lt_draw_rect(frame, lt_frame_view(frame), lt_color_fade(SPACE_COLOR, dimming));
    lt_rect box = menu_line_box(scene, swarm->lines[scene]);
    /* By the tick, since a menu holds the view's time. */
    float pulse = 0.2f + 0.06f * (float)sin(5.0 * (double)lt_frame_tick(frame) / SECOND);
    lt_draw_rounded(frame, box, 5, lt_color_fade(craft_color(SHIP), pulse));
    lt_draw_border(frame, box, 5, 1, craft_color(SHIP));
    return true;
}

/* Text in a line of the scene's menu. `across` runs from 0 at its left to 1 at its right. */
static void write_in_line(const swarm_state *swarm, lt_frame *frame, int line, float across,
                          lt_align align, const char *text)
{
    int scene = lt_frame_scene(frame);
    lt_rect box = menu_line_box(scene, line);
    lt_text_style style = { .size = box.height * 0.54f,
                            .color = line == swarm->lines[scene] ? LT_WHITE : DIM_COLOR,
                            .align = align,
                            .anchor = LT_ANCHOR_MIDDLE };
    lt_vec2 at = { box.x + PADDING + across * (box.width - 2 * PADDING), box.y + box.height / 2 };
    lt_draw_text(frame, &style, at, text);
}

static void write_short_menu(const swarm_state *swarm, lt_frame *frame, const char *play,
                             const char *leave)
{
    write_in_line(swarm, frame, LINE_PLAY, 0.5f, LT_ALIGN_CENTER, play);
    write_in_line(swarm, frame, LINE_OPTIONS, 0.5f, LT_ALIGN_CENTER, "Options");
    write_in_line(swarm, frame, LINE_LEAVE, 0.5f, LT_ALIGN_CENTER, leave);
}

/* Adds the names of an action's controls on one device to a text. */
static void name_controls(lt_app *app, int action, lt_device device, int most, char *text,
                          size_t size)
{
    for (int i = 0; i < most; i++) {
        lt_control control = lt_input_binding(lt_app_input(app), 0, action, device, i);
        size_t used = strlen(text);
        if (control)
            snprintf(text + used, size - used, "%s%s", i ? ", " : "",
                     lt_app_control_name(app, 0, control));
    }
}

void loading_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    const swarm_game *game = lt_frame_user(frame);
    lt_rect bar = { CENTER - 100, 190, 200, 6 };
    write_centered(frame, 168, 14, DIM_COLOR, "Loading");
    lt_draw_rounded(frame, bar, 3, lt_color_fade(DIM_COLOR, 0.25f));
    bar.width *= lt_assets_progress(lt_app_assets(game->app)).fraction;
    lt_draw_rounded(frame, bar, 3, ACCENT_COLOR);
}

/* How to play, with the player's own bindings on the device that they touched last. */
static void write_hints(lt_app *app, lt_frame *frame)
{
    static const char *const words[SHIP_ACTIONS] = {
        "Move ", " ", " ", " ", "   Shoot ", " ", " ", " ", " or ", "\nBomb ", "   Whole arena "
    };
    lt_device device = lt_input_last_device(lt_app_input(app), 0);
    char text[512] = "";
    /* A stick's four names would not fit, and the controls menu has them. */
    for (int i = device == LT_DEVICE_PAD ? ACTION_BOMB - ACTION_UP : 0; i < SHIP_ACTIONS; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s", words[i]);
        name_controls(app, ACTION_UP + i, device, 1, text, sizeof text);
    }
    write_centered(frame, 326, 10, TEXT_COLOR, text);
}

void title_draw(const void *before, const void *now, lt_frame *frame)
{
    const swarm_state *was = before, *swarm = now;
    const swarm_game *game = lt_frame_user(frame);
    arena_draw(&was->world, &swarm->world, frame);
    if (!begin_menu(swarm, frame, 0.6f))
        return;
    lt_draw_glow(frame, (lt_rect){ CENTER - 120, 92, 240, 16 }, 8, 70,
                 lt_color_fade(craft_color(DRONE), 0.25f));
    lt_draw_sprite(frame, &(lt_sprite){ .image = game->images[IMAGE_LOGO],
                                        .at = { CENTER, 100 },
                                        .origin = { 0.5f, 0.5f },
                                        .filter = LT_FILTER_SHARP });
    char text[32];
    snprintf(text, sizeof text, "BEST %07d", swarm->high_score);
    write_centered(frame, 152, 12, ACCENT_COLOR, text);
    write_short_menu(swarm, frame, "Play", "Quit");
    write_hints(game->app, frame);
}

void play_draw(const void *before, const void *now, lt_frame *frame)
{
    const swarm_state *was = before, *swarm = now;
    arena_draw(&was->world, &swarm->world, frame);
    hud_draw(swarm, frame);
    if (lt_frame_top_scene(frame) == SCENE_PLAY) /* an effect would bend a menu too */
        shock_wave_draw(&was->world, &swarm->world, frame);
}

void pause_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    if (!begin_menu(now, frame, 0.7f))
        return;
    write_centered(frame, 124, 30, TEXT_COLOR, "PAUSED");
    write_short_menu(now, frame, "Resume", "Back to title");
}

void over_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    const swarm_state *swarm = now;
    if (!begin_menu(swarm, frame, fminf(0.7f, (float)swarm->over_ticks / SECOND)))
        return;
    char text[64];
    snprintf(text, sizeof text, "%d points, wave %d", swarm->world.score, swarm->world.wave);
    write_centered(frame, 108, 34, craft_color(DRONE), "GAME OVER");
    write_centered(frame, 146, 14, TEXT_COLOR, text);
    if (swarm->new_record)
        write_centered(frame, 168, 12, ACCENT_COLOR, "A new high score!");
    write_short_menu(swarm, frame, "Play again", "Back to title");
}

lt_rect slider_box(int line)
{
    lt_rect box = menu_line_box(SCENE_OPTIONS, line);
    float width = SLIDER_STEP * VOLUME_STEPS;
    return (lt_rect){ box.x + box.width - PADDING - width, box.y + 7, width, box.height - 14 };
}

static void draw_slider(lt_frame *frame, int line, int value)
{
    lt_rect box = slider_box(line);
    for (int step = 0; step < VOLUME_STEPS; step++) {
        float x = box.x + SLIDER_STEP * (float)step + 3;
        lt_draw_rounded(frame, (lt_rect){ x, box.y, SLIDER_STEP - 3, box.height }, 2,
                        step < value ? ACCENT_COLOR : lt_color_fade(DIM_COLOR, 0.25f));
    }
}

void options_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    static const char *const labels[OPTIONS_LINES] = { "Volume",     "Music",       "Effects",
                                                       "Fullscreen", "Frame limit", "Controls",
                                                       "Back" };
    const swarm_game *game = lt_frame_user(frame);
    if (!begin_menu(now, frame, 0.85f))
        return;
    write_centered(frame, 64, 24, TEXT_COLOR, "OPTIONS");
    for (int line = 0; line < OPTIONS_LINES; line++)
        write_in_line(now, frame, line, 0, LT_ALIGN_LEFT, labels[line]);
    for (int line = SETTING_VOLUME; line <= SETTING_EFFECTS; line++)
        draw_slider(frame, line, game->settings[line]);
    write_in_line(now, frame, SETTING_FULLSCREEN, 1, LT_ALIGN_RIGHT,
                  lt_app_fullscreen(game->app) ? "On" : "Off");

    double fps = lt_app_fps(game->app);
    char rate[32];
    snprintf(rate, sizeof rate, "%g fps", fps);
    const char *limit = fps == LT_FPS_VSYNC ? "Vsync" : fps == LT_FPS_UNLIMITED ? "None" : rate;
    write_in_line(now, frame, SETTING_FRAME_LIMIT, 1, LT_ALIGN_RIGHT, limit);
    write_centered(frame, 326, 10, DIM_COLOR, "Left and right change a setting");
}

void controls_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    const swarm_state *swarm = now;
    const swarm_game *game = lt_frame_user(frame);
    if (!begin_menu(swarm, frame, 0.85f))
        return;
    write_centered(frame, 38, 24, TEXT_COLOR, "CONTROLS");
    for (int line = 0; line < SHIP_ACTIONS; line++) {
        int action = ACTION_UP + line;
        char keys[96] = "", buttons[96] = "";
        if (swarm->rebind_ticks > 0 && line == swarm->lines[SCENE_CONTROLS]) {
            snprintf(keys, sizeof keys, "Press a key or button... %d",
                     (swarm->rebind_ticks + SECOND - 1) / SECOND);
        } else {
            name_controls(game->app, action, LT_DEVICE_KEYBOARD, 2, keys, sizeof keys);
            name_controls(game->app, action, LT_DEVICE_PAD, 2, buttons, sizeof buttons);
        }
        write_in_line(swarm, frame, line, 0, LT_ALIGN_LEFT,
                      lt_input_action_name(lt_app_input(game->app), action));
        write_in_line(swarm, frame, line, 0.24f, LT_ALIGN_LEFT, keys);
        write_in_line(swarm, frame, line, 0.6f, LT_ALIGN_LEFT, buttons);
    }
    write_in_line(swarm, frame, LINE_RESET, 0, LT_ALIGN_LEFT, "Reset all");
    write_in_line(swarm, frame, LINE_CONTROLS_BACK, 0, LT_ALIGN_LEFT, "Back");
    write_centered(frame, 334, 10, DIM_COLOR,
                   swarm->rebind_ticks > 0 ? "Escape or Start keeps it as it is"
                                           : "Choose an action to change its key or button");
}
