/* A game of the platformer with no window, on one of its levels or on a map drawn as text. */
#ifndef LATIDO_TESTS_PLATFORMER_SUPPORT_H
#define LATIDO_TESTS_PLATFORMER_SUPPORT_H

#include "support/test.h"

#include "load.h"
#include "rules.h"

#include <latido/sim.h>

/* Buttons, as bits. */
enum {
    LEFT = 1 << LT_LEFT,
    RIGHT = 1 << LT_RIGHT,
    UP = 1 << LT_UP,
    DOWN = 1 << LT_DOWN,
    CONFIRM = 1 << LT_CONFIRM,
    PAUSE = 1 << LT_PAUSE,
    JUMP = 1 << ACTION_JUMP
};

typedef struct game {
    campaign campaign;
    stage stages[MAX_LEVELS];
    lt_start_option option;
    lt_sim *sim;
    const world *world;
    const player *player;
    unsigned buttons;
    int cues[CUE_COUNT]; /* how many of each so far */
} game;

static inline void step_with(game *g, const lt_tick_input *input)
{
    if (!lt_sim_step(g->sim, input))
        fail_msg("%s", lt_error());
    size_t count = 0;
    const lt_cue *cues = lt_sim_cues(g->sim, &count);
    for (size_t i = 0; i < count; i++)
        if (cues[i].id >= 0)
            g->cues[cues[i].id]++;
}

static inline void hold(game *g, unsigned buttons, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        lt_tick_input input = { 0 };
        for (int i = 0; i <= ACTION_JUMP; i++) {
            bool is = buttons >> i & 1, was = g->buttons >> i & 1;
            input.actions[0][i] = (lt_action_state){ is ? 255 : 0, is, is && !was, was && !is };
        }
        g->buttons = buttons;
        step_with(g, &input);
    }
}

/* Leaves the title, and lets the player settle on the floor. `second` may be NULL. */
static inline game *start_game(const char *first, const char *second, bool is_demo)
{
    game *g = calloc(1, sizeof *g);
    assert_non_null(g);
    g->campaign.count = second ? 2 : 1;
    for (int i = 0; i < g->campaign.count; i++)
        if (!load_level(&g->stages[i], &g->campaign.levels[i], i ? second : first))
            fail_msg("%s", lt_error());
    g->option = (lt_start_option){ .name = "demo", .number = is_demo };
    g->sim = lt_sim_create(&(lt_sim_desc){ .name = "platformer",
                                           .state_size = sizeof(world),
                                           .update = follow_edits,
                                           .scenes = rule_scenes,
                                           .scene_count = SCENE_COUNT,
                                           .options = &g->option,
                                           .option_count = 1,
                                           .level = &g->campaign,
                                           .check_sync = true });
    assert_non_null(g->sim);
    g->world = lt_sim_state(g->sim);
    g->player = &g->world->player;
    hold(g, CONFIRM, 1);
    hold(g, 0, 2);
    return g;
}

static inline void end_game(game *g)
{
    lt_sim_destroy(g->sim);
    for (int i = 0; i < g->campaign.count; i++)
        free_level(&g->stages[i], &g->campaign.levels[i]);
    free(g);
}

/* The player's feet, in cells. */
static inline lt_vec2 feet(const game *g)
{
    return lt_scale2(foot_of(g->player->body.box), 1 / CELL);
}

/* Holds the buttons until a condition is true, which must take under ten seconds. */
#define hold_until(g, buttons, condition)                        \
    for (int waited = 0; !(condition); waited++) {               \
        if (waited > 10 * TICKS_PER_SECOND)                      \
            fail_msg("stuck at (%g, %g)", feet(g).x, feet(g).y); \
        hold(g, buttons, 1);                                     \
    }

#endif
