/* Counts its runs in a save, and prints the count. */
#include <latido/latido.h>

static bool count_visit(lt_app *app, void *user)
{
    (void)user;
    int32_t visits = 0;
    lt_saves_read_into(lt_app_saves(app), "visits", 1, &visits, sizeof visits);
    visits++;
    printf("visit %d\n", (int)visits);
    return lt_saves_write(lt_app_saves(app), "visits", 1, &visits, sizeof visits);
}

static void quit(void *state, lt_tick *tick)
{
    (void)state;
    lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

int main(int argc, char **argv)
{
    lt_game game = { .title = "Visits", .update = quit, .setup = count_visit };
    return lt_run(&game, argc, argv);
}
