/* Sprite sheets and their animation. This is only arithmetic, and is part of the core: the rules
 * can pick a collision mask by the same cell that draw shows. */
#ifndef LATIDO_SHEET_H
#define LATIDO_SHEET_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An image cut into equal cells, numbered from 0 along each row. Sizes are pixels. */
typedef struct lt_sheet {
    int cell_width, cell_height;
    int columns;         /* 0 means one long row */
    int margin, spacing; /* around the cells, and between them */
} lt_sheet;

/* A cell's rectangle, for a sprite's source. */
LT_API lt_rect lt_sheet_cell(const lt_sheet *sheet, int cell);

typedef enum lt_animation_mode {
    LT_ANIMATION_LOOP,
    LT_ANIMATION_ONCE,     /* stays on the last cell */
    LT_ANIMATION_PING_PONG /* there and back */
} lt_animation_mode;

typedef struct lt_animation {
    int first_cell, cell_count;
    int ticks_per_cell; /* 0 means 1 */
    lt_animation_mode mode;
} lt_animation;

/* The cell to show this many ticks after the animation began; before then, the first. */
LT_API int lt_animation_cell(const lt_animation *animation, int64_t ticks);

#ifdef __cplusplus
}
#endif

#endif
