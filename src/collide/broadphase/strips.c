/* Chooses the strips from a sample of the boxes. Any choice gives the right pairs; a good one makes
 * them cheap. It uses medians, which a few huge or distant boxes do not move. */
#include "collide/broadphase/index.h"

#define FEW_BOXES 200 /* up to here one strip is quicker than choosing */
#define SAMPLES 48
#define BOXES_HIGH 5 /* lower strips repeat more boxes; higher ones test more that are apart */

static void sort_sample(double *values, int count)
{
    for (int i = 1; i < count; i++) {
        double value = values[i];
        int at = i;
        for (; at > 0 && values[at - 1] > value; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
}

/* The length that the values would cover without the empty stretches between their crowds. */
static double occupied_length(double *values)
{
    enum {
        STRIDE = 4 /* gaps this many samples wide vary less, and see past a few equal values */
    };
    sort_sample(values, SAMPLES);
    for (int i = 0; i < SAMPLES - STRIDE; i++)
        values[i] = values[i + STRIDE] - values[i];
    sort_sample(values, SAMPLES - STRIDE);
    return values[(SAMPLES - STRIDE) / 2] * SAMPLES / STRIDE;
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

lti_strips lti_strips_choose(const lt_rect *boxes, const lti_sort_item *items, uint32_t count,
                             double *spread)
{
    lti_strips strips = { 0, 1 };
    *spread = 0;
    if (count <= FEW_BOXES)
        return strips;

    double lefts[SAMPLES], tops[SAMPLES], heights[SAMPLES];
    lt_random random = { 0 }; /* a fixed stride could fall in step with a pattern in the input */
    for (int i = 0; i < SAMPLES; i++) {
        lt_rect box = boxes[items[(uint64_t)lt_random_bits(&random) * count >> 32].index];
        lefts[i] = box.x;
        tops[i] = box.y;
        heights[i] = box.height;
    }
    sort_sample(heights, SAMPLES);
    sort_sample(tops, SAMPLES);
    double extent = tops[SAMPLES - 1] - tops[0];
    double across = occupied_length(lefts), down = occupied_length(tops);

    /* Boxes that are tiny for their spacing get strips by their spacing. */
    double spacing = larger((across < down ? across : down) / sqrt(count), down / count);
    double height = larger(BOXES_HIGH * heights[SAMPLES / 2], spacing);
    height = height > 0 ? height : 1;
    strips.per_unit = 1 / height;
    while (strips.count * height < extent && strips.count < LTI_MAX_STRIPS &&
           strips.count * 2 <= count / LTI_BOXES_PER_STRIP)
        strips.count *= 2;
    *spread = down;
    return strips;
}

lti_strips lti_strips_coarsen(lti_strips strips, double spread)
{
    strips.count /= 2;
    if (strips.count < spread * strips.per_unit)
        strips.per_unit /= 2;
    return strips;
}
