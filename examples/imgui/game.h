/* What the game (main.c) and its panel of sliders (panel.cpp) share. */
#ifndef IMGUI_EXAMPLE_GAME_H
#define IMGUI_EXAMPLE_GAME_H

#include <latido/latido.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    BALL_COUNT = 24
};

enum {
    MESSAGE_TUNE, /* its data is a whole `tuning` */
    MESSAGE_THROW
};

LT_STATE_BEGIN

typedef struct tuning {
    float gravity, wind, bounce;
} tuning;

/* The tuning is part of the state, so a rewind or a replay moves the sliders too. */
typedef struct world {
    tuning tuning;
    struct {
        lt_vec2 at, velocity;
    } balls[BALL_COUNT];
} world;

LT_STATE_END

/* The game's user data. */
typedef struct panel {
    tuning shown;
    bool is_unsent;
    int64_t sent_at; /* the tick that the last message was for */
} panel;

/* An lt_game's hooks. */
bool panel_setup(lt_app *app, void *user);
bool panel_event(lt_app *app, void *user, const union SDL_Event *event);
void panel_frame(lt_app *app, void *user);
void panel_cleanup(lt_app *app, void *user);

/* Last in the game's draw. */
void panel_draw(lt_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
