/* Turns the crafts' pictures into collision masks. */
#include "level.h"

enum {
    SHEET_WIDTH = SHEET_COLUMNS * CELL_SIZE,
    SHEET_HEIGHT = CELL_COUNT / SHEET_COLUMNS * CELL_SIZE,
    PIXEL_BYTES = 4
};

void level_init(swarm_level *level)
{
    *level = (swarm_level){ 0 };
    for (int heading = 0; heading < HEADINGS; heading++)
        level->forward[heading] = lt_direction2((float)heading * (2 * LT_PI / HEADINGS));
}

static float reach_of(const lt_mask *mask)
{
    lt_rect box = lt_mask_bounds(mask, cell_corner((lt_vec2){ 0, 0 }));
    float reach = fmaxf(fmaxf(-box.x, box.x + box.width), fmaxf(-box.y, box.y + box.height));
    return reach + 0.5f; /* a mask is placed at the nearest whole pixel */
}

bool level_add_craft(swarm_level *level, int craft, const uint8_t *pixels, int width, int height)
{
    if (width != SHEET_WIDTH || height != SHEET_HEIGHT)
        return lt_fail("a craft's sheet must be %d by %d pixels, not %d by %d", SHEET_WIDTH,
                       SHEET_HEIGHT, width, height);
    for (int cell = 0; cell < CELL_COUNT; cell++) {
        lt_rect source = craft_source(cell);
        size_t x = (size_t)source.x, y = (size_t)source.y;
        lt_mask *mask =
            lt_mask_create(&(lt_mask_desc){ .pixels = pixels + (y * SHEET_WIDTH + x) * PIXEL_BYTES,
                                            .width = CELL_SIZE,
                                            .height = CELL_SIZE,
                                            .pitch = (size_t)SHEET_WIDTH * PIXEL_BYTES });
        if (!mask)
            return false;
        level->masks[craft][cell] = mask;
        level->reach[craft] = fmaxf(level->reach[craft], reach_of(mask));
        level->hash = lt_mask_hash(level->hash, mask);
    }
    return true;
}

void level_free(swarm_level *level)
{
    for (int craft = 0; craft < CRAFT_COUNT; craft++) {
        for (int cell = 0; cell < CELL_COUNT; cell++)
            lt_mask_destroy(level->masks[craft][cell]);
    }
}
