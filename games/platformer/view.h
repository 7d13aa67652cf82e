/* What is seen and heard. It reads the state, and never changes it. */
#ifndef PLATFORMER_VIEW_H
#define PLATFORMER_VIEW_H

#include "load.h"
#include "rules.h"

#include <latido/app.h>
#include <latido/aseprite.h>
#include <latido/gfx.h>

#define GOLD LT_RGB(255, 221, 87)

/* The cells of sprites.png. */
typedef enum sprite_id {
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
    lt_flipbook *hero;
    lt_image sprites, hero_image;
    lt_sound sounds[CUE_COUNT], music[MAX_LEVELS];
} resources;

/* view.c */
void draw_world(const void *before, const void *now, lt_frame *frame);
void draw_icon(lt_frame *frame, int sprite, lt_rect box, bool mirrored);
void draw_hero(lt_frame *frame, int index, lt_vec2 foot, lt_vec2 size, bool mirrored);
void show_cue(lt_gfx *gfx, const lt_cue *cue);

/* screens.c */
void draw_title(const void *before, const void *now, lt_frame *frame);
void draw_play(const void *before, const void *now, lt_frame *frame);
void draw_pause(const void *before, const void *now, lt_frame *frame);
void draw_ending(const void *before, const void *now, lt_frame *frame);

/* campaign.c. Loads the levels and gives them to the rules. */
bool load_campaign(lt_app *app, resources *r);

/* Takes in the maps that have been saved since the last frame. */
void refresh_campaign(lt_app *app, resources *r);
void free_campaign(resources *r);

/* sound.c */
bool make_sounds(lt_audio *audio, resources *r);

#endif
