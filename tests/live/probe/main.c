/* A game that says what it holds, for the tests to edit while it runs. */
#include "rules.h"

#include <latido/latido.h>

typedef struct view {
    int frames;
    const char *(*word)(void);
} view;

static const int level[] = { 10 };
static int frames, setups;
static int *frames_at;

static const char *word(void)
{
    return "old";
}

static bool setup(lt_app *app, void *user)
{
    view *v = user;
    v->word = word;
    frames_at = &frames;
    setups++;
    puts("setup");
    return lt_app_set_level(app, level, 0);
}

static void report(lt_app *app, void *user)
{
    view *v = user;
    const world *w = lt_sim_state(lt_app_sim(app));
    uint32_t revision = lt_assets_revision(lt_app_assets(app), "assets/game/note.txt");
    ++*frames_at;
    if (++v->frames % 4 != 0 || w->ticks == 0)
        return;
    bool whole = w->ticks == lt_sim_ticks(lt_app_sim(app)) && frames == v->frames && setups == 1;
    printf("state %s speed=%d first=%d enemy=%g,%g word=%s note=%u ticks=%d\n",
           whole ? "whole" : "BROKEN", (int)w->speed, (int)w->first_speed,
           (double)w->enemies[17].at.x, (double)w->enemies[17].at.y, v->word(), (unsigned)revision,
           (int)w->ticks);
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    static int seen;
    if (seen != *(const int *)lt_frame_level(frame))
        printf("level %d\n", seen = *(const int *)lt_frame_level(frame));
    /* draw */
}

static void cleanup(lt_app *app, void *user)
{
    (void)app;
    (void)user;
    puts("cleanup");
}

int main(int argc, char **argv)
{
    view v = { 0 };
    /* main */
    lt_game game = { .state_size = sizeof(world),
                     .update = step,
                     .draw = draw,
                     .user = &v,
                     .setup = setup,
                     .frame = report,
                     .cleanup = cleanup,
                     .size = { 16, 16 } };
    return lt_run(&game, argc, argv);
}
