/* A frame's quads. They lie in runs, which wait until their pass is closed; then they are sorted by
 * layer and join the queue. The device gets the whole queue at once. */
#ifndef LATIDO_GFX_BATCH_H
#define LATIDO_GFX_BATCH_H

#include "gfx/device/device.h"

typedef struct lti_batch {
    lti_quad *quads;
    size_t quad_count, quad_capacity;
    lti_run *runs;
    size_t run_count, run_capacity;
    lti_run *open;     /* the last run, while the frame's settings are still its own */
    uint64_t *waiting; /* a layer and a run's index in each; an inner pass's are last */
    size_t waiting_count, waiting_capacity;
    uint32_t *order; /* the runs of the passes that are closed */
    size_t order_count, order_capacity;
    lti_quad spare;
} lti_batch;

void lti_batch_free(lti_batch *batch);

/* Opens a run with these settings, with room for at least one quad. */
bool lti_batch_open(lti_batch *batch, const lti_run *settings, int layer);

/* Closes the pass that is made of the waiting runs from `first` on. */
void lti_batch_close(lti_batch *batch, size_t first);

/* Empties a batch that has nothing waiting. The queue is good until a run is opened. */
lti_queue lti_batch_take(lti_batch *batch);

static inline const lti_run *lti_batch_waiting(const lti_batch *batch, size_t index)
{
    return &batch->runs[(uint32_t)batch->waiting[index]];
}

/* Room to make a quad in, which is not added yet: the open run's next, or else the spare. */
static inline lti_quad *lti_batch_peek(lti_batch *batch)
{
    return batch->open && batch->quad_count < batch->quad_capacity
               ? &batch->quads[batch->quad_count]
               : &batch->spare;
}

/* The next quad of the open run, for which there must be room. A frame's quads can fill megabytes,
 * and the processor's own fetching stops at the end of each page of memory. */
static inline lti_quad *lti_batch_add(lti_batch *batch)
{
    const size_t ahead = 48;
    lti_quad *quad = &batch->quads[batch->quad_count++];
    if (batch->quad_count + ahead < batch->quad_capacity)
        lti_prefetch(quad + ahead);
    return quad;
}

#endif
