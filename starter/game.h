/* What the rules (rules.c) and the view (view.c) share. */
#ifndef GAME_H
#define GAME_H

#include <latido/latido.h>

#define WIDTH 640.0f
#define HEIGHT 360.0f
#define PLAYER_SIDE 24.0f
#define COIN_RADIUS 12.0f

/* What the rules ask the view to do. */
enum {
    CUE_COIN
};

/* The whole state of a run. It holds no pointers, and the macros make padding an error. */
LT_STATE_BEGIN
typedef struct world {
    lt_vec2 player, coin;
    int32_t score;
} world;
LT_STATE_END

void start(void *state, lt_tick *tick);
void update(void *state, lt_tick *tick);

/* Pictures and sounds, which the rules never see. */
typedef struct view {
    lt_image coin;
    lt_sound chime;
} view;

bool load(lt_app *app, void *user);
void play_cue(lt_app *app, void *user, const lt_cue *cue);
void draw(const void *before, const void *now, lt_frame *frame);

#endif
