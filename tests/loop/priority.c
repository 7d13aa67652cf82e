/* What a loop asks of Linux's scheduler. */
#include "support/test.h"

#include <latido/loop.h>

#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

typedef struct rank {
    int64_t nice, slice_ns;
} rank;

static rank own_rank(void)
{
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t slice_ns, deadline_ns, period_ns;
    } now = { 0 };
    syscall(SYS_sched_getattr, 0, &now, sizeof now, 0);
    return (rank){ now.nice, (int64_t)now.slice_ns };
}

static bool has_rank(rank expected)
{
    rank now = own_rank();
    return now.nice == expected.nice && now.slice_ns == expected.slice_ns;
}

static lt_loop *running(lt_loop_desc desc)
{
    lt_loop *loop = lt_loop_create(&desc);
    lt_loop_begin_frame(loop);
    lt_loop_begin_frame(loop);
    return loop;
}

static void *check_rank(void *expected)
{
    return has_rank(*(rank *)expected) ? expected : NULL;
}

static void assert_in_child(bool (*check)(rank), rank plain)
{
    pid_t child = fork();
    if (child == 0)
        _exit(!check(plain));
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

/* Kernels before 6.12 report no slice. */
static rank plain_rank_or_skip(void)
{
    rank plain = own_rank();
    if (plain.nice != 0 || plain.slice_ns == 0)
        skip();
    return plain;
}

TEST(the_loop_s_thread_is_favoured_alone_and_only_while_the_loop_lives)
{
    rank plain = plain_rank_or_skip();
    lt_loop *loop = running((lt_loop_desc){ .fps = 1000 });
    assert_true(own_rank().slice_ns < plain.slice_ns);

    pthread_t worker;
    void *was_plain = NULL;
    assert_int_equal(pthread_create(&worker, NULL, check_rank, &plain), 0);
    pthread_join(worker, &was_plain);
    assert_non_null(was_plain);
    assert_in_child(has_rank, plain);

    lt_loop_destroy(running((lt_loop_desc){ .fps = 1000 }));
    assert_true(own_rank().slice_ns < plain.slice_ns);
    lt_loop_destroy(loop);
    assert_true(has_rank(plain));
}

TEST(a_loop_that_declines_or_is_in_no_hurry_asks_for_nothing)
{
    const lt_loop_desc descs[] = { { .fps = 1000, .normal_priority = true },
                                   { .fps = 1000, .sleep_only = true },
                                   { .fps = 0 } };
    rank plain = own_rank();
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        lt_loop *loop = running(descs[i]);
        assert_true(has_rank(plain));
        lt_loop_destroy(loop);
    }
}

static bool gets_the_slice_without_privileges(rank plain)
{
    setrlimit(RLIMIT_NICE, &(struct rlimit){ 0, 0 });
    if (geteuid() == 0 && setuid(NOBODY) != 0)
        return true; /* a container that has no other user */
    lt_loop *loop = running((lt_loop_desc){ .fps = 1000 });
    rank raised = own_rank();
    lt_loop_destroy(loop);
    return raised.nice == 0 && raised.slice_ns < plain.slice_ns && has_rank(plain);
}

static bool keeps_the_user_s_choice(rank plain)
{
    setpriority(PRIO_PROCESS, 0, 5);
    lt_loop *loop = running((lt_loop_desc){ .fps = 1000 });
    bool kept = has_rank((rank){ 5, plain.slice_ns });
    lt_loop_destroy(loop);
    return kept;
}

TEST(a_refusal_is_harmless_and_a_niced_game_stays_so)
{
    rank plain = plain_rank_or_skip();
    assert_in_child(gets_the_slice_without_privileges, plain);
    assert_in_child(keeps_the_user_s_choice, plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_s_thread_is_favoured_alone_and_only_while_the_loop_lives),
        cmocka_unit_test(a_loop_that_declines_or_is_in_no_hurry_asks_for_nothing),
        cmocka_unit_test(a_refusal_is_harmless_and_a_niced_game_stays_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
