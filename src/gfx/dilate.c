/* Each pixel asks its neighbours which ink is nearest to them, in a sweep down and then one up. The
 * cost follows the area, however wide the outline is. */
#include "gfx/dilate.h"

#include <math.h>

typedef struct field {
    const uint8_t *coverage;
    lti_nearest_ink *nearest;
    int width, height;
    bool square;
} field;

static void consider(const field *f, int x, int y, lti_nearest_ink ink)
{
    float across = fabsf((float)(x - ink.x)), down = fabsf((float)(y - ink.y));
    ink.gap = f->square ? fmaxf(across, down) : sqrtf(across * across + down * down);
    ink.gap += 1 - (float)f->coverage[ink.y * f->width + ink.x] / 255;
    if (ink.gap < f->nearest[y * f->width + x].gap)
        f->nearest[y * f->width + x] = ink;
}

static void ask(const field *f, int x, int y, int other_x, int other_y)
{
    if (other_x < 0 || other_x >= f->width || other_y < 0 || other_y >= f->height)
        return;
    lti_nearest_ink other = f->nearest[other_y * f->width + other_x];
    if (other.gap < f->nearest[y * f->width + x].gap)
        consider(f, x, y, other);
}

static void sweep_row(const field *f, int y, int last_y)
{
    for (int x = 0; x < f->width; x++) {
        for (int other_x = x - 1; other_x <= x + 1; other_x++)
            ask(f, x, y, other_x, last_y);
        ask(f, x, y, x - 1, y);
    }
    for (int x = f->width - 1; x >= 0; x--)
        ask(f, x, y, x + 1, y);
}

void lti_measure_gaps(const uint8_t *coverage, int width, int height, bool square,
                      lti_nearest_ink *nearest)
{
    const field f = { coverage, nearest, width, height, square };
    for (int i = 0; i < width * height; i++)
        nearest[i] = (lti_nearest_ink){ (int16_t)(i % width), (int16_t)(i / width),
                                        coverage[i] ? 1 - (float)coverage[i] / 255 : INFINITY };
    for (int y = 0; y < height; y++)
        sweep_row(&f, y, y - 1);
    for (int y = height - 1; y >= 0; y--)
        sweep_row(&f, y, y + 1);
}
