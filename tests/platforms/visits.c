/* Counts its runs: prints the count at the start, and saves it at the end. */
#include <latido/latido.h>

static bool count_visit(lt_app *app, void *user)
{
    int32_t *visits = user;
    lt_saves_read_into(lt_app_saves(app), "visits", 1, visits, sizeof *visits);
    printf("visit %d\n", (int)++*visits);
    return true;
}

static void save_count(lt_app *app, void *user)
{
    lt_saves_write(lt_app_saves(app), "visits", 1, user, sizeof(int32_t));
}

static void rest(void *state, lt_tick *tick)
{
    (void)state;
    (void)tick;
}

int main(int argc, char **argv)
{
    int32_t visits = 0;
    lt_game game = { .title = "Visits",
                     .update = rest,
                     .user = &visits,
                     .setup = count_visit,
                     .cleanup = save_count };
    return lt_run(&game, argc, argv);
}
