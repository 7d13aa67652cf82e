#include "gfx/batch.h"

#include "gfx/slots.h"

void lti_batch_free(lti_batch *batch)
{
    lt_free(batch->quads);
    lt_free(batch->runs);
    lt_free(batch->waiting);
    lt_free(batch->order);
    *batch = (lti_batch){ 0 };
}

/* Closing cannot fail, because the room for it is taken here. */
static bool make_room_for_a_run(lti_batch *batch)
{
    size_t count = batch->run_count + 1;
    if (count <= batch->run_capacity)
        return true;
    uint64_t *waiting =
        lti_array_grow(batch->waiting, &batch->waiting_capacity, count * 4 + 32, sizeof *waiting);
    if (!waiting)
        return false;
    batch->waiting = waiting;
    uint32_t *order =
        lti_array_grow(batch->order, &batch->order_capacity, count * 2 + 16, sizeof *order);
    if (!order)
        return false;
    batch->order = order;
    lti_run *runs = lti_array_grow(batch->runs, &batch->run_capacity, count, sizeof *runs);
    if (runs)
        batch->runs = runs;
    return runs != NULL;
}

/* A run ends where the next begins, so adding a quad need not count it. */
static void end_last_run(lti_batch *batch)
{
    batch->open = NULL;
    if (batch->run_count > 0) {
        lti_run *last = &batch->runs[batch->run_count - 1];
        last->count = (uint32_t)batch->quad_count - last->first;
    }
}

bool lti_batch_open(lti_batch *batch, const lti_run *settings, int layer)
{
    end_last_run(batch);
    if (batch->quad_count == batch->quad_capacity) {
        lti_quad *quads = lti_array_grow(batch->quads, &batch->quad_capacity, batch->quad_count + 1,
                                         sizeof *quads);
        if (!quads)
            return false;
        batch->quads = quads;
    }
    if (!make_room_for_a_run(batch))
        return false;
    batch->waiting[batch->waiting_count++] =
        (uint64_t)((uint32_t)layer ^ 0x80000000u) << 32 | batch->run_count;
    batch->open = &batch->runs[batch->run_count++];
    *batch->open = *settings;
    batch->open->first = (uint32_t)batch->quad_count;
    return true;
}

/* By radix, so it is stable, and it skips the bytes in which no two layers differ. It needs as much
 * room again after the keys. */
static const uint64_t *sort_by_layer(uint64_t *keys, size_t count)
{
    uint64_t *spare = keys + count, differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= keys[i] ^ keys[0];
    for (int shift = 32; shift < 64; shift += 8) {
        if (!(differing >> shift & 255))
            continue;
        size_t start[257] = { 0 };
        for (size_t i = 0; i < count; i++)
            start[(keys[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            start[digit + 1] += start[digit];
        for (size_t i = 0; i < count; i++)
            spare[start[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

void lti_batch_close(lti_batch *batch, size_t first)
{
    batch->open = NULL;
    if (first >= batch->waiting_count)
        return;
    size_t count = batch->waiting_count - first;
    const uint64_t *sorted = sort_by_layer(batch->waiting + first, count);
    for (size_t i = 0; i < count; i++)
        batch->order[batch->order_count++] = (uint32_t)sorted[i];
    batch->waiting_count = first;
}

lti_queue lti_batch_take(lti_batch *batch)
{
    end_last_run(batch);
    lti_queue queue = { .quads = batch->quads,
                        .runs = batch->runs,
                        .order = batch->order,
                        .quad_count = batch->quad_count,
                        .run_count = batch->order_count };
    batch->quad_count = batch->run_count = batch->order_count = 0;
    return queue;
}
