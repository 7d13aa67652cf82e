/* Chooses the strips and the roughness of the sort from a sample of the boxes. Any choice gives the
 * right pairs; a good one makes them cheap. It uses medians, which a few huge or distant boxes do
 * not move. */
#include "collide/broadphase/index.h"

#define FEW_BOXES 200 /* up to here one strip is quicker than choosing */
#define SAMPLES 48
#define BOXES_HIGH 5 /* lower strips repeat more boxes; higher ones test more that are apart */
#define SORT_STEPS_PER_BOX 4 /* so a rough sort costs a sweep a quarter more tests, at worst */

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

lti_plan lti_plan_choose(const lt_rect *boxes, const lti_sort_item *items, uint32_t count)
{
    lti_strips strips = { 0, 1 };
    if (count <= FEW_BOXES)
        return (lti_plan){ .strips = strips };

    double lefts[SAMPLES], tops[SAMPLES], widths[SAMPLES], heights[SAMPLES];
    lt_random random = { 0 }; /* a fixed stride could fall in step with a pattern in the input */
    for (int i = 0; i < SAMPLES; i++) {
        lt_rect box = boxes[items[(uint64_t)lt_random_bits(&random) * count >> 32].index];
        lefts[i] = box.x;
        tops[i] = box.y;
        widths[i] = box.width;
        heights[i] = box.height;
    }
    sort_sample(widths, SAMPLES);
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
    /* By the narrower boxes, since they lose most by it. */
    return (lti_plan){ strips, down, widths[SAMPLES / 8] / SORT_STEPS_PER_BOX };
}

void lti_plan_coarsen(lti_plan *plan)
{
    plan->strips.count /= 2;
    if (plan->strips.count < plan->occupied_height * plan->strips.per_unit)
        plan->strips.per_unit /= 2;
}
