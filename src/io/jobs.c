#include "io/jobs.h"

#include <SDL3/SDL.h>

enum {
    MAX_THREADS = 4, /* more would only outrun the uploads */
    LARGE_BLOCK = 1 << 20,
    MAX_WAITING_SIZE = 64 << 20 /* sixteen pictures of 1024 by 1024 */
};

typedef struct queue {
    lti_job *first, *last;
} queue;

struct lti_jobs {
    SDL_Thread *threads[MAX_THREADS];
    int thread_count;
    bool may_start_threads;
    SDL_Mutex *lock; /* guards what follows; without threads it is NULL, which SDL ignores */
    SDL_Condition *work_to_do, *job_finished;
    queue pending, finished;
    size_t waiting_size;
    void *litter; /* blocks to free, each starting with a pointer to the next */
    int running;
    bool quitting;
};

static void push(queue *list, lti_job *job)
{
    job->next = NULL;
    *(list->first ? &list->last->next : &list->first) = job;
    list->last = job;
}

static lti_job *pop(queue *list)
{
    lti_job *job = list->first;
    if (job)
        list->first = job->next;
    return job;
}

/* The lock is held before and after, but not while the job runs. */
static void run_next(lti_jobs *jobs)
{
    lti_job *job = pop(&jobs->pending);
    jobs->running++;
    SDL_UnlockMutex(jobs->lock);
    job->result_size = job->run(job);
    SDL_LockMutex(jobs->lock);
    jobs->running--;
    jobs->waiting_size += job->result_size;
    push(&jobs->finished, job);
    SDL_SignalCondition(jobs->job_finished);
}

static void free_litter(lti_jobs *jobs)
{
    void *block = jobs->litter;
    jobs->litter = *(void **)block;
    SDL_UnlockMutex(jobs->lock);
    lt_free(block);
    SDL_LockMutex(jobs->lock);
}

static int SDLCALL work(void *user)
{
    lti_jobs *jobs = user;
    SDL_LockMutex(jobs->lock);
    while (!jobs->quitting || jobs->litter) {
        if (jobs->litter)
            free_litter(jobs);
        else if (jobs->pending.first && jobs->waiting_size < MAX_WAITING_SIZE)
            run_next(jobs);
        else
            SDL_WaitCondition(jobs->work_to_do, jobs->lock);
    }
    SDL_UnlockMutex(jobs->lock);
    return 0;
}

/* Leaves a core to the game. Whatever fails here, the jobs still run, on the caller's thread. */
static void start_threads(lti_jobs *jobs)
{
    jobs->may_start_threads = false;
    jobs->lock = SDL_CreateMutex();
    jobs->work_to_do = SDL_CreateCondition();
    jobs->job_finished = SDL_CreateCondition();
    if (!jobs->lock || !jobs->work_to_do || !jobs->job_finished)
        return;
    int wanted = SDL_clamp(SDL_GetNumLogicalCPUCores() - 1, 1, MAX_THREADS);
    while (jobs->thread_count < wanted) {
        SDL_Thread *thread = SDL_CreateThread(work, "latido loader", jobs);
        if (!thread)
            return;
        jobs->threads[jobs->thread_count++] = thread;
    }
}

lti_jobs *lti_jobs_create(bool use_threads)
{
    lti_jobs *jobs = lt_alloc(1, sizeof *jobs);
    if (jobs)
        jobs->may_start_threads = use_threads;
    return jobs;
}

void lti_jobs_destroy(lti_jobs *jobs)
{
    if (!jobs)
        return;
    SDL_LockMutex(jobs->lock);
    jobs->quitting = true;
    SDL_BroadcastCondition(jobs->work_to_do);
    SDL_UnlockMutex(jobs->lock);
    for (int i = 0; i < jobs->thread_count; i++)
        SDL_WaitThread(jobs->threads[i], NULL);
    SDL_DestroyCondition(jobs->work_to_do);
    SDL_DestroyCondition(jobs->job_finished);
    SDL_DestroyMutex(jobs->lock);
    lt_free(jobs);
}

void lti_jobs_submit(lti_jobs *jobs, lti_job *job)
{
    if (jobs->may_start_threads)
        start_threads(jobs);
    SDL_LockMutex(jobs->lock);
    push(&jobs->pending, job);
    SDL_UnlockMutex(jobs->lock);
    SDL_SignalCondition(jobs->work_to_do);
}

lti_job *lti_jobs_take(lti_jobs *jobs)
{
    SDL_LockMutex(jobs->lock);
    bool was_full = jobs->waiting_size >= MAX_WAITING_SIZE;
    lti_job *job = pop(&jobs->finished);
    if (job)
        jobs->waiting_size -= job->result_size;
    SDL_UnlockMutex(jobs->lock);
    if (was_full)
        SDL_BroadcastCondition(jobs->work_to_do);
    return job;
}

lti_job *lti_jobs_finish_one(lti_jobs *jobs)
{
    SDL_LockMutex(jobs->lock);
    if (!jobs->finished.first && jobs->pending.first)
        run_next(jobs);
    while (!jobs->finished.first && jobs->running > 0)
        SDL_WaitCondition(jobs->job_finished, jobs->lock);
    SDL_UnlockMutex(jobs->lock);
    return lti_jobs_take(jobs);
}

void lti_jobs_free_block(lti_jobs *jobs, void *block, size_t size)
{
    if (!block || size < LARGE_BLOCK || jobs->thread_count == 0) {
        lt_free(block);
        return;
    }
    SDL_LockMutex(jobs->lock);
    *(void **)block = jobs->litter;
    jobs->litter = block;
    SDL_UnlockMutex(jobs->lock);
    SDL_SignalCondition(jobs->work_to_do);
}

bool lti_jobs_have_threads(const lti_jobs *jobs)
{
    return jobs->thread_count > 0;
}
