/* What is kept between runs: the settings and the high score. */
#include "view.h"

#define SETTINGS_SAVE "settings"
#define SCORE_SAVE "high-score"

static const double frame_limits[] = { LT_FPS_VSYNC, 30, 60, 120, 144, 240, LT_FPS_UNLIMITED };

enum {
    SAVE_VERSION = 1,
    FRAME_LIMITS = sizeof frame_limits / sizeof *frame_limits
};

/* Each setting is a number below `choices`. */
static const struct {
    int choices;
    uint8_t preset;
} ranges[SETTING_COUNT] = {
    [SETTING_VOLUME] = { VOLUME_STEPS + 1, 9 },  [SETTING_MUSIC] = { VOLUME_STEPS + 1, 9 },
    [SETTING_EFFECTS] = { VOLUME_STEPS + 1, 9 }, [SETTING_FULLSCREEN] = { 2, 0 },
    [SETTING_FRAME_LIMIT] = { FRAME_LIMITS, 0 },
};

static void apply(swarm_game *game, int setting)
{
    static const lt_volume_group groups[] = { [SETTING_VOLUME] = LT_VOLUME_MASTER,
                                              [SETTING_MUSIC] = LT_VOLUME_MUSIC,
                                              [SETTING_EFFECTS] = LT_VOLUME_EFFECTS };
    uint8_t value = game->settings[setting];
    float part = (float)value / VOLUME_STEPS;
    if (setting == SETTING_FULLSCREEN)
        lt_app_set_fullscreen(game->app, value);
    else if (setting == SETTING_FRAME_LIMIT)
        lt_app_set_fps(game->app, frame_limits[value]);
    else /* squared, so that the steps sound even */
        lt_audio_set_volume(lt_app_audio(game->app), groups[setting], part * part);
}

/* The runtime keeps a replay or a demo from writing. */
static void save(swarm_game *game, const char *name, const void *bytes, size_t size)
{
    if (!lt_saves_write(lt_app_saves(game->app), name, SAVE_VERSION, bytes, size))
        lt_log(LT_LOG_WARNING, "%s", lt_error());
}

bool settings_load(swarm_game *game)
{
    lt_saves *saves = lt_app_saves(game->app);
    bool found = lt_saves_read_into(saves, SETTINGS_SAVE, SAVE_VERSION, game->settings,
                                    sizeof game->settings);
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        if (!found || game->settings[setting] >= ranges[setting].choices)
            game->settings[setting] = ranges[setting].preset;
        apply(game, setting);
    }
    /* As an option, the score goes into a recording, which then outlives it. */
    lt_saves_read_into(saves, SCORE_SAVE, SAVE_VERSION, &game->saved_score,
                       sizeof game->saved_score);
    return lt_app_set_option(game->app, "high-score", game->saved_score);
}

void save_high_score(swarm_game *game, int32_t score)
{
    if (score <= game->saved_score)
        return;
    int32_t stored = 0; /* another window or tab may have done better since */
    lt_saves_read_into(lt_app_saves(game->app), SCORE_SAVE, SAVE_VERSION, &stored, sizeof stored);
    game->saved_score = score;
    if (score > stored)
        save(game, SCORE_SAVE, &score, sizeof score);
}

static void change(swarm_game *game, int setting, int value)
{
    game->settings[setting] = (uint8_t)value;
    apply(game, setting);
    save(game, SETTINGS_SAVE, game->settings, sizeof game->settings);
}

/* A click just left of a volume's bar silences it. One on its name changes nothing. */
static void click_volume(swarm_game *game, int setting, float x)
{
    float steps = ceilf((x - slider_box(setting).x) / SLIDER_STEP);
    if (steps >= -1)
        change(game, setting, (int)lt_clamp(steps, 0, VOLUME_STEPS));
}

/* Left and right stop at the ends of a volume. All else goes round. */
static void adjust(swarm_game *game, int setting, int steps)
{
    int choices = ranges[setting].choices, value = game->settings[setting] + (steps ? steps : 1);
    if (steps != 0 && setting <= SETTING_EFFECTS)
        value = value < 0 ? 0 : value < choices ? value : choices - 1;
    change(game, setting, (value % choices + choices) % choices);
}

void settings_cue(swarm_game *game, const lt_cue *cue)
{
    if (cue->id == CUE_RECORD)
        save_high_score(game, cue->value);
    else if (cue->id == CUE_ADJUST && cue->value <= SETTING_EFFECTS && cue->at.x > 0)
        click_volume(game, cue->value, cue->at.x);
    else if (cue->id == CUE_ADJUST)
        adjust(game, cue->value, (int)cue->strength);
}

void settings_frame(swarm_game *game)
{
#ifdef __EMSCRIPTEN__
    /* A phone drops a tab with no warning, and a save there waits for no disk. */
    const swarm_state *confirmed = lt_timeline_confirmed_state(lt_app_timeline(game->app));
    save_high_score(game, confirmed->high_score);
#endif
    /* F11 and the window's own button change fullscreen too. */
    if (lt_app_fullscreen(game->app) != (game->settings[SETTING_FULLSCREEN] != 0))
        adjust(game, SETTING_FULLSCREEN, 0);
}
