/* What is seen and heard. It reads the state, and never changes it. */
#ifndef PLATFORMER_VIEW_H
#define PLATFORMER_VIEW_H

#include "load.h"
#include "rules.h"

#include <latido/app.h>
#include <latido/gfx.h>

#define GOLD LT_RGB(255, 221, 87)

/* The cells of sprites.png. */
typedef enum sprite_id {
    SPRITE_STAND,
    SPRITE_RUN, /* and three more */
    SPRITE_JUMP = SPRITE_RUN + 4,
    SPRITE_FALL,
    SPRITE_CLIMB,
    SPRITE_HURT,
    SPRITE_CHEER,
    SPRITE_ENEMY, /* and one more */
    SPRITE_COIN = SPRITE_ENEMY + 2,
    SPRITE_HEART,
    SPRITE_CLOCK,
    SPRITE_FLAG
} sprite_id;

/* All that is not state: the game's user pointer. */
typedef struct resources {
    campaign campaign;
    stage stages[MAX_LEVELS];
    lt_map_art *art[MAX_LEVELS];
    lt_image sprites;
    lt_sound sounds[CUE_COUNT], music[MAX_LEVELS];
} resources;

/* view.c */
void draw_world(const void *before, const void *now, lt_frame *frame);
void draw_icon(lt_frame *frame, int sprite, lt_rect box, bool mirrored);
void show_cue(lt_gfx *gfx, const lt_cue *cue);

/* screens.c */
void draw_title(const void *before, const void *now, lt_frame *frame);
void draw_play(const void *before, const void *now, lt_frame *frame);
void draw_pause(const void *before, const void *now, lt_frame *frame);
void draw_ending(const void *before, const void *now, lt_frame *frame);

/* sound.c */
bool make_sounds(lt_audio *audio, resources *r);

#endif
