/* What Pong looks and sounds like. The view reads the state and never changes it. */
#ifndef PONG_VIEW_H
#define PONG_VIEW_H

#include "rules.h"

#include <latido/latido.h>

#define COURT_COLOR LT_RGB(11, 14, 26)

static inline lt_color side_color(int side)
{
    return side == LEFT ? LT_RGB(72, 214, 255) : LT_RGB(255, 104, 150);
}

/* view.c */
void title_draw(const void *before, const void *now, lt_frame *frame);
void play_draw(const void *before, const void *now, lt_frame *frame);
void pause_draw(const void *before, const void *now, lt_frame *frame);
void over_draw(const void *before, const void *now, lt_frame *frame);

/* effects.c: the game's user data, and the hooks that use it. */
typedef struct pong_effects {
    lt_sound sounds[CUE_CHOOSE + 1];
    lt_sound chord[2]; /* the notes over CUE_WIN's */
    lt_voice fanfare[3];
    bool shares_keys; /* the arrows are player 0's too */
} pong_effects;

bool effects_setup(lt_app *app, void *user);
void effects_cue(lt_app *app, void *user, const lt_cue *cue);
void effects_take_back(lt_app *app, void *user, const lt_cue *cue);

#endif
