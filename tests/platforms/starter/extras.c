/* What scripts/check-starter.sh adds to its copy of the starter: a map, a shader and a cursor. */
#include "game.h"

#include <latido/tiled.h>

bool load_extras(lt_app *app, void *user);
void draw_extras(const void *before, const void *now, lt_frame *frame);

static lt_map_art *art;
static lt_shader green;

bool load_extras(lt_app *app, void *user)
{
    lt_map *map = lt_map_load("assets/game/zstd.tmx");
    art = map ? lt_map_art_create(lt_app_gfx(app), map) : NULL;
    if (!art)
        return false;
    printf("map %016llx\n", (unsigned long long)map->hash);
    fflush(stdout);
    green = lt_assets_shader(lt_app_assets(app), "assets/game/green.glsl");
    return lt_app_set_cursor(app, "assets/game/coin.png", 12, 12) && load(app, user);
}

/* Everything that is drawn turns pure green, and the rest black. */
void draw_extras(const void *before, const void *now, lt_frame *frame)
{
    lt_draw_map(frame, art, NULL);
    draw(before, now, frame);
    lt_frame_add_effect(frame, green);
}
