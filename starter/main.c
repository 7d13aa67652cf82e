#include "game.h"

int main(int argc, char **argv)
{
    view v = { 0 };
    lt_game game = {
        .title = "Coins",
        .state_size = sizeof(world),
        .start = start,
        .update = update,
        .draw = draw,
        .user = &v,
        .setup = load,
        .cue = play_cue,
        .size = { WIDTH, HEIGHT },
        .background = LT_RGB(14, 17, 24),
        .online = true, /* keeps --host and --join when it ships */
    };
#ifdef SHIPPING
    game.shipping = true; /* removes the debug keys and flags */
#endif
    return lt_run(&game, argc, argv);
}
