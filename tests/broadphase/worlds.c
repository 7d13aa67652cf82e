#include "worlds.h"

#include <float.h>

enum {
    SCATTERED,
    TILES, /* whole numbers, so that many edges touch and many sizes are zero */
    EVERY_SCALE,
    ROW,
    COLUMN,
    TALL,
    FAR_CROWDS,
    POINTS_AND_BOXES,
    HEAP,
    TINY,
    UNSOUND,
    ARRANGEMENTS
};

/* Draws its numbers one a statement, so that every compiler makes the same box. */
static lt_rect random_box(lt_random *random, float side, float max_size)
{
    lt_rect box;
    box.x = lt_random_float(random, -side, side);
    box.y = lt_random_float(random, -side, side);
    box.width = lt_random_float(random, 0, max_size);
    box.height = lt_random_float(random, 0, max_size);
    return box;
}

static lt_rect spoil(lt_random *random, lt_rect box)
{
    static const float values[] = { NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX,
                                    -1,  0,        -0.0f,     1e30f,   FLT_TRUE_MIN };
    float *fields[] = { &box.x, &box.y, &box.width, &box.height };
    for (int i = 0; i < 4; i++)
        if (lt_random_int(random, 0, 9) == 0)
            *fields[i] = values[lt_random_int(random, 0, 9)];
    return box;
}

static lt_rect arranged_box(lt_random *random, uint32_t arrangement, uint32_t count)
{
    float side = 12 * sqrtf((float)count), along = 8 * (float)count / side;
    lt_rect box = random_box(random, side, 32);
    int32_t roll = lt_random_int(random, 0, 15);
    float scale = (float)(1 << roll) / 256;
    switch (arrangement) {
    case TILES:
        return (lt_rect){ floorf(box.x / 16), floorf(box.y / 16), floorf(box.width / 9),
                          floorf(box.height / 9) };
    case EVERY_SCALE:
        return (lt_rect){ box.x * 4, box.y * 4, box.width * scale, box.height * scale };
    case ROW:
        return (lt_rect){ box.x * along, 0, box.width, 16 };
    case COLUMN:
        return (lt_rect){ 0, box.y * along, 16, box.height };
    case TALL:
        return roll > 2 ? box
                        : (lt_rect){ box.x, box.y - 1e4f * (float)roll, 4, 1e5f * box.height };
    case FAR_CROWDS:
        return (lt_rect){ box.x + 1e8f * (float)(roll & 1), box.y - 3e6f * (float)(roll & 6),
                          box.width, box.height };
    case POINTS_AND_BOXES:
        return roll > 3 ? (lt_rect){ box.x, box.y, 0, 0 } : box;
    case HEAP:
        return roll > 1 ? box : (lt_rect){ 5, 5, 16, 16 };
    case TINY:
        return (lt_rect){ box.x * 1e-41f, box.y * 1e-41f, box.width * 1e-41f, box.height * 1e-41f };
    case UNSOUND:
        return spoil(random, box);
    default:
        return box;
    }
}

static lt_layers random_layers(lt_random *random, uint32_t style)
{
    static const lt_layers shooter[] = { { 1, 0 }, { 1, 0 },   { 2, 1 }, { 4, 9 },
                                         { 8, 0 }, { 16, 17 }, { 0, 1 }, { 0, 0 } };
    if (style == 1)
        return shooter[lt_random_int(random, 0, 7)];
    /* Teams that each seek all the others need more groups than there are. */
    uint32_t on = 1u << lt_random_int(random, 20, 31);
    return (lt_layers){ on, style == 2 ? ~on : lt_random_bits(random) };
}

void world_make(world *self, uint32_t seed)
{
    static const int32_t most[] = { 12, 200, 500, 900, WORLD_MAX_BOXES };
    self->random = lt_random_seed(seed);
    self->count = (uint32_t)lt_random_int(&self->random, most[seed % 5] / 2, most[seed % 5]);
    self->layered = seed % 4 != 0;
    for (uint32_t i = 0; i < self->count; i++) {
        self->boxes[i] = arranged_box(&self->random, seed % ARRANGEMENTS, self->count);
        self->layers[i] = self->layered ? random_layers(&self->random, seed % 4)
                                        : (lt_layers){ LT_ALL_LAYERS, LT_ALL_LAYERS };
    }
}

bool world_build(const world *self, lt_broadphase *broadphase)
{
    return lt_broadphase_build(broadphase, self->boxes, self->layered ? self->layers : NULL,
                               self->count);
}

static lt_rect any_box(world *self)
{
    return self->boxes[lt_random_int(&self->random, 0, (int32_t)self->count - 1)];
}

lt_rect world_region(world *self)
{
    lt_rect a = any_box(self), b = any_box(self);
    switch (lt_random_int(&self->random, 0, 3)) {
    case 0:
        return a;
    case 1:
        return (lt_rect){ a.x + a.width / 2, a.y + a.height / 2, 0, 0 };
    case 2:
        return (lt_rect){ a.x, a.y, fabsf(b.x - a.x), fabsf(b.y - a.y) };
    default:
        return (lt_rect){ a.x - 50, -1e20f, 100, 2e20f };
    }
}

void world_ray(world *self, lt_vec2 *from, lt_vec2 *move)
{
    lt_rect a = any_box(self), b = any_box(self);
    *from = (lt_vec2){ a.x, a.y };
    if (lt_random_int(&self->random, 0, 1))
        *from = (lt_vec2){ a.x + a.width / 2, a.y + a.height / 2 };
    *move = (lt_vec2){ b.x - from->x, b.y - from->y };
    int32_t roll = lt_random_int(&self->random, 0, 7);
    if (roll == 0 || roll == 1)
        move->x = 0;
    if (roll == 1 || roll == 2)
        move->y = 0;
    if (roll == 3)
        *move = lt_scale2(*move, 1e12f);
}
