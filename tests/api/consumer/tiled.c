/* Writes a map and reads it back, which takes the map libraries. */
#include <latido/tiled.h>

int main(void)
{
    static const char text[] =
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
        "<layer name='ground' width='1' height='1'><data encoding='csv'>0</data></layer></map>";
    lt_map *map = lt_file_write("one.tmx", text, sizeof text - 1) ? lt_map_load("one.tmx") : NULL;
    if (!map) {
        fprintf(stderr, "%s\n", lt_error());
        return 1;
    }
    bool found = lt_map_find_layer(map, "ground") != NULL;
    lt_map_destroy(map);
    return !found;
}
