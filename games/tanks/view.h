/* What Tanks looks and sounds like. The view reads the state and never changes it. */
#ifndef TANKS_VIEW_H
#define TANKS_VIEW_H

#include "rules.h"

#include <latido/latido.h>

#define WIDTH (COLUMNS * CELL)
#define HEIGHT ((ROWS + 1) * CELL) /* the last row has the scores */
#define NIGHT LT_RGB(16, 19, 28)
#define WOOD LT_RGB(176, 124, 68)
#define FIELD ((lt_rect){ 106, 280, WIDTH - 212, 44 }) /* where an invite is typed */

enum {
    SPARKS,
    TRACKS
}; /* groups of particles */

/* The game's user data. */
typedef struct outside {
    lt_sound sounds[CUE_MENU + 1];
    const lt_input *input;
    int64_t tracked_tick;
    char problem[200]; /* why the last try to host or join failed */
} outside;

static inline lt_color tank_color(int who)
{
    static const lt_color colors[TANKS] = { LT_RGB(72, 190, 255), LT_RGB(255, 96, 120),
                                            LT_RGB(120, 222, 110), LT_RGB(255, 204, 72) };
    return colors[who];
}

/* view.c */
void arena_draw(const void *before, const void *now, lt_frame *frame);
void title_draw(const void *before, const void *now, lt_frame *frame);
void join_draw(const void *before, const void *now, lt_frame *frame);
void play_draw(const void *before, const void *now, lt_frame *frame);
void pause_draw(const void *before, const void *now, lt_frame *frame);

/* effects.c */
void effects_load(lt_app *app, outside *out);
void effects_play(lt_app *app, const outside *out, const lt_cue *cue);
void effects_leave_tracks(lt_app *app, outside *out);

#endif
