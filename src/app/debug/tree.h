/* F2: the state's fields and their values, as a tree over the game. */
#ifndef LATIDO_APP_DEBUG_TREE_H
#define LATIDO_APP_DEBUG_TREE_H

#include "layout/layout.h"

#include <latido/frame.h>
#include <latido/sim.h>

#include <SDL3/SDL.h>

/* The layout that the state is in now. With none, its fields have no names. */
typedef struct lti_fields {
    const lti_layout *layout;
    size_t size;
} lti_fields;

enum {
    LTI_MAX_FOLDS = 256,
    LTI_MAX_TREE_ROWS = 256
};

typedef struct lti_tree {
    bool shown;
    int first_row;
    uint64_t folds[LTI_MAX_FOLDS]; /* hashes of the paths that a click has turned the other way */
    int fold_count;

    /* As last drawn, in the window's own coordinates. */
    float left, top, row_height;
    uint64_t rows[LTI_MAX_TREE_ROWS];
    int row_count;
} lti_tree;

/* True if it was a click, a turn of the wheel or a page key that the tree has used. */
bool lti_tree_handle_event(lti_tree *tree, const SDL_Event *event);

/* In an overlay frame, of which a unit is `window_units` of the window's own. */
void lti_tree_draw(lti_tree *tree, lt_frame *frame, float window_units, const lti_fields *fields,
                   const lt_sim *sim);

#endif
