/* Key names and pasting, on X11. layouts.sh runs it on an X server of its own, with the layout
 * set, and gives it pairs of a control and its name. Control 0 stands for the clipboard. */
#include <latido/latido.h>

#include <stdlib.h>
#include <string.h>

static bool check(lt_app *app, void *user)
{
    for (char **pair = user; pair[0] && pair[1]; pair += 2) {
        lt_control key = (lt_control)strtol(pair[0], NULL, 10);
        const char *name = key ? lt_app_control_name(app, 0, key) : lt_app_clipboard(app);
        if (strcmp(name, pair[1]) != 0)
            return lt_fail("key %s is named %s, not %s", pair[0], name, pair[1]);
    }
    return true;
}

static void quit(void *state, lt_tick *tick)
{
    (void)state;
    lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

int main(int argc, char **argv)
{
    const lt_game game = { .update = quit, .setup = check, .user = argv + 1, .size = { 8, 8 } };
    return argc > 1 ? lt_run(&game, 0, NULL) : 2;
}
