#include "app/debug/tree.h"

#include <latido/draw.h>
#include <latido/text.h>

#include <string.h>

#define MARGIN 10.0f
#define TEXT_SIZE 12.0f
#define ROW_HEIGHT 16.0f
#define COLUMN_WIDTH 7.2f /* of the default font at that size */
#define FOOT 52.0f        /* left for the bar that shows while time is stopped */
#define PANEL_COLOR LT_RGBA(10, 12, 18, 220)
#define NAME_COLOR LT_RGB(150, 200, 255)

enum {
    COLUMNS = 48,
    INLINE_FIELDS = 4, /* a point or a box reads best on one line */
    WHEEL_ROWS = 3
};

typedef struct painter {
    lti_tree *tree;
    lt_frame *frame;
    lt_vec2 at;
    const uint8_t *before;
    int row, room;
} painter;

static int find_fold(const lti_tree *tree, uint64_t path)
{
    for (int i = 0; i < tree->fold_count; i++)
        if (tree->folds[i] == path)
            return i;
    return -1;
}

static void turn_fold(lti_tree *tree, uint64_t path)
{
    int found = find_fold(tree, path);
    if (found >= 0)
        tree->folds[found] = tree->folds[--tree->fold_count];
    else if (tree->fold_count < LTI_MAX_FOLDS)
        tree->folds[tree->fold_count++] = path;
}

static void scroll(lti_tree *tree, int rows)
{
    tree->first_row = SDL_max(tree->first_row + rows, 0);
}

bool lti_tree_handle_event(lti_tree *tree, const SDL_Event *event)
{
    if (!tree->shown || tree->row_count == 0)
        return false;
    if (event->type == SDL_EVENT_KEY_DOWN && (event->key.scancode == SDL_SCANCODE_PAGEUP ||
                                              event->key.scancode == SDL_SCANCODE_PAGEDOWN)) {
        scroll(tree,
               event->key.scancode == SDL_SCANCODE_PAGEUP ? -tree->row_count : tree->row_count);
        return true;
    }
    if (event->type == SDL_EVENT_MOUSE_WHEEL && event->wheel.mouse_x >= tree->left) {
        scroll(tree, (int)SDL_roundf(-WHEEL_ROWS * event->wheel.y));
        return true;
    }
    if (event->type != SDL_EVENT_MOUSE_BUTTON_DOWN || event->button.x < tree->left)
        return false;
    float row = (event->button.y - tree->top) / tree->row_height;
    if (row >= 0 && row < (float)tree->row_count)
        turn_fold(tree, tree->rows[(int)row]);
    return row < (float)tree->row_count;
}

/* Only the outermost structs start open, so that the top of the state fits on a screen. */
static bool starts_open(lti_value value, int depth)
{
    if (value.type->kind != LTI_KIND_STRUCT || !value.name || depth > 0)
        return false;
    for (size_t i = 0; i < value.type->count; i++)
        if (!lti_is_leaf(value.type->members[i].type))
            return true;
    return value.type->count > INLINE_FIELDS;
}

static void draw_row(painter *p, lti_value value, int depth, bool open)
{
    char name[COLUMNS] = "", label[2 * COLUMNS], text[COLUMNS + 2] = "";
    lti_value_print_step(value, name, sizeof name);
    if (value.type->kind == LTI_KIND_ARRAY)
        snprintf(name + strlen(name), sizeof name - strlen(name), " (%llu)",
                 (unsigned long long)lti_value_count(value));
    const char *mark = lti_is_leaf(value.type) ? " " : open ? "-" : "+";
    snprintf(label, sizeof label, "%*s%s %s ", 2 * SDL_min(depth, 10), "", mark, name);
    size_t used = SDL_min(strlen(label), COLUMNS - 4), room = COLUMNS - used;
    if (!open)
        lti_value_print(value, text, room + 2);
    if (strlen(text) > room)
        memcpy(text + room - 3, "...", sizeof "...");

    size_t at = (size_t)(value.offset / 8), size = lti_value_size(value);
    bool changed = !open && size > 0 && memcmp(value.block + at, p->before + at, size) != 0;
    lt_text_style style = { .size = TEXT_SIZE, .color = NAME_COLOR };
    lt_draw_text(p->frame, &style, p->at, label);
    style.color = changed ? LT_YELLOW : LT_WHITE;
    lt_draw_text(p->frame, &style, (lt_vec2){ p->at.x + COLUMN_WIDTH * (float)used, p->at.y },
                 text);
    p->at.y += ROW_HEIGHT;
}

/* A path is a hash of names, so that what is open stays open when the fields change. */
static void draw_value(painter *p, lti_value value, int depth, uint64_t path)
{
    lti_tree *tree = p->tree;
    path = value.name && *value.name ? lt_hash(path, value.name, strlen(value.name))
                                     : lt_hash(path, &value.index, sizeof value.index);
    bool open =
        !lti_is_leaf(value.type) && starts_open(value, depth) != (find_fold(tree, path) >= 0);
    if (p->row++ >= tree->first_row) {
        tree->rows[tree->row_count++] = path;
        draw_row(p, value, depth, open);
    }
    for (size_t i = 0; open && i < lti_value_count(value) && tree->row_count < p->room; i++)
        draw_value(p, lti_value_child(value, i), depth + 1, path);
}

void lti_tree_draw(lti_tree *tree, lt_frame *frame, float window_units, const lti_fields *fields,
                   const lt_sim *sim)
{
    lt_vec2 size = lt_frame_size(frame);
    float width = COLUMNS * COLUMN_WIDTH + 2 * MARGIN;
    int room =
        SDL_clamp((int)((size.y - FOOT - 3 * MARGIN) / ROW_HEIGHT) - 1, 1, LTI_MAX_TREE_ROWS);
    float rows = fields->layout ? (float)tree->row_count + 1 : 2;
    lt_rect panel = { size.x - width - MARGIN, MARGIN, width, rows * ROW_HEIGHT + 2 * MARGIN };
    lt_draw_rounded(frame, panel, 6, PANEL_COLOR);

    lt_vec2 at = { panel.x + MARGIN, panel.y + MARGIN };
    lt_text_style style = { .size = TEXT_SIZE, .color = LT_GRAY };
    tree->row_count = 0;
    if (!fields->layout) {
        lt_draw_text(
            frame, &style, at,
            "To see the state here, name its type in CMake:\nlatido_live(game STATE type)");
        return;
    }
    lt_draw_textf(frame, &style, at, "%s, at tick %lld", fields->layout->name,
                  (long long)lt_sim_ticks(sim));
    at.y += ROW_HEIGHT;
    tree->left = panel.x * window_units;
    tree->top = at.y * window_units;
    tree->row_height = ROW_HEIGHT * window_units;

    painter p = { tree, frame, at, lt_sim_state_before(sim), 0, room };
    lti_value root = lti_layout_root(fields->layout, lt_sim_state(sim), fields->size);
    if (lti_is_leaf(root.type))
        draw_value(&p, root, 0, 0);
    for (size_t i = 0; i < lti_value_count(root) && tree->row_count < room; i++)
        draw_value(&p, lti_value_child(root, i), 0, 0);
    if (tree->row_count < room) /* scrolled past the end */
        tree->first_row = SDL_max(p.row - room, 0);
}
