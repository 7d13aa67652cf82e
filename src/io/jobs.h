/* Work done on other threads and handed back to one. Jobs start in the order they were given. */
#ifndef LATIDO_IO_JOBS_H
#define LATIDO_IO_JOBS_H

#include <latido/base.h>

/* Embedded in the caller's own struct. The queue has it from submit until take returns it. */
typedef struct lti_job {
    /* Returns how many bytes its result holds. Workers rest while too many wait to be taken. */
    size_t (*run)(struct lti_job *job);
    size_t result_size;
    struct lti_job *next;
} lti_job;

typedef struct lti_jobs lti_jobs;

/* Threads start with the first job, if they are wanted and the system has them. */
lti_jobs *lti_jobs_create(bool use_threads);

/* Waits for the jobs that are running. The others never run. */
void lti_jobs_destroy(lti_jobs *jobs);

void lti_jobs_submit(lti_jobs *jobs, lti_job *job);

/* A finished job, or NULL if there is none yet. */
lti_job *lti_jobs_take(lti_jobs *jobs);

/* A finished job, running one here or waiting if need be. NULL only when none is left. */
lti_job *lti_jobs_finish_one(lti_jobs *jobs);

/* lt_free() for a block of `size` bytes. A large one takes a millisecond or more to give back to
 * the system, so a worker does that. */
void lti_jobs_free_block(lti_jobs *jobs, void *block, size_t size);

/* If not, jobs run only inside lti_jobs_finish_one. */
bool lti_jobs_have_threads(const lti_jobs *jobs);

#endif
