/* Swarm, a twin-stick shooter. Start reading at game.c. */
#include "view.h"

int main(int argc, char **argv)
{
    swarm_game user = { 0 };
    lt_game game = swarm_describe(&user);
    return lt_run(&game, argc, argv);
}
