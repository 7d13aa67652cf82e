#include "io/jobs.h"
#include "support/test.h"

#include <SDL3/SDL.h>
#include <stdatomic.h>

enum {
    COUNT = 500
};

typedef struct counted_job {
    lti_job job;
    int runs;
    SDL_ThreadID thread;
    size_t size;
    atomic_int *started;
} counted_job;

static size_t run(lti_job *job)
{
    counted_job *self = (counted_job *)job;
    self->runs++;
    self->thread = SDL_GetCurrentThreadID();
    ++*self->started;
    return self->size;
}

static lti_jobs *submit_all(counted_job list[COUNT], bool threads, size_t size, atomic_int *started)
{
    lti_jobs *jobs = lti_jobs_create(threads);
    for (int i = 0; i < COUNT; i++) {
        list[i] = (counted_job){ .job.run = run, .size = size, .started = started };
        lti_jobs_submit(jobs, &list[i].job);
    }
    return jobs;
}

TEST(every_job_runs_once_on_another_thread)
{
    counted_job list[COUNT];
    atomic_int started = 0;
    lti_jobs *jobs = submit_all(list, true, 0, &started);
    for (int taken = 0; taken < COUNT;) {
        counted_job *done = (counted_job *)lti_jobs_take(jobs);
        taken += done != NULL;
        assert_true(!done || (done->runs == 1 && done->thread != SDL_GetCurrentThreadID()));
    }
    assert_null(lti_jobs_finish_one(jobs));
    lti_jobs_destroy(jobs);
    assert_int_equal(started, COUNT);
}

TEST(workers_rest_while_their_results_pile_up)
{
    counted_job list[COUNT];
    atomic_int started = 0;
    lti_jobs *jobs = submit_all(list, true, 16 << 20, &started);
    for (int taken = 0; taken < COUNT; taken += lti_jobs_take(jobs) != NULL) {
        while (started < SDL_min(taken + 4, COUNT))
            SDL_DelayNS(1000);
        assert_true(started <= taken + 4 + 3); /* four wait, and three more may have begun */
    }
    lti_jobs_destroy(jobs);
}

TEST(without_threads_jobs_run_in_order_and_only_when_asked)
{
    counted_job list[COUNT];
    atomic_int started = 0;
    lti_jobs *jobs = submit_all(list, false, 16 << 20, &started);
    assert_null(lti_jobs_take(jobs));
    for (int i = 0; i < 10; i++)
        assert_ptr_equal(lti_jobs_finish_one(jobs), &list[i]);
    lti_jobs_destroy(jobs);
    assert_int_equal(started, 10);
}

typedef struct free_probe {
    SDL_ThreadID main_thread;
    atomic_int elsewhere;
} free_probe;

static void *watch_frees(void *user, void *block, size_t size)
{
    free_probe *probe = user;
    if (size)
        return realloc(block, size);
    probe->elsewhere += SDL_GetCurrentThreadID() != probe->main_thread;
    free(block);
    return NULL;
}

TEST(large_blocks_are_freed_by_a_worker_before_it_ends)
{
    free_probe probe = { .main_thread = SDL_GetCurrentThreadID() };
    lt_set_allocator(watch_frees, &probe);
    counted_job list[COUNT];
    atomic_int started = 0;
    lti_jobs *jobs = submit_all(list, true, 0, &started);
    for (size_t size = 1; size <= 4 << 20; size *= 2)
        lti_jobs_free_block(jobs, lt_alloc(size, 1), size);
    lti_jobs_destroy(jobs);
    lt_set_allocator(NULL, NULL);
    assert_int_equal(probe.elsewhere, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_job_runs_once_on_another_thread),
        cmocka_unit_test(workers_rest_while_their_results_pile_up),
        cmocka_unit_test(large_blocks_are_freed_by_a_worker_before_it_ends),
        cmocka_unit_test(without_threads_jobs_run_in_order_and_only_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
