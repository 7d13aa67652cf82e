/* The sync check, on planted faults. Built without optimisation, where padding leaks most. */
#include "sim/playing.h"

#include <latido/loop.h>

typedef struct padded {
    uint8_t kind;
    double x;
} padded;

typedef struct world {
    int64_t steady[3];
    int64_t faulty;
    padded thing;
} world;

/* The number of ticks that pass the check, up to 100. */
static int passes(lt_update_fn start, lt_update_fn update)
{
    lt_sim *sim = lt_sim_create(&(lt_sim_desc){
        .state_size = sizeof(world), .start = start, .update = update, .check_sync = true });
    int ticks = 0;
    while (sim && ticks < 100 && lt_sim_step(sim, NULL))
        ticks++;
    lt_sim_destroy(sim);
    return ticks;
}

static void static_counter(void *state, lt_tick *tick)
{
    static int64_t counter;
    if (lt_tick_number(tick) >= 17)
        ((world *)state)->faulty = ++counter;
}

static void clock_read(void *state, lt_tick *tick)
{
    int64_t then = lt_now_ns();
    while (lt_now_ns() == then)
        continue;
    if (lt_tick_number(tick) == 40)
        ((world *)state)->faulty = then;
}

static int calls_to_go;

static void once_only(void *state, lt_tick *tick)
{
    (void)tick;
    ((world *)state)->faulty += --calls_to_go == 0;
}

static void impure_cue(void *state, lt_tick *tick)
{
    static int32_t counter;
    (void)state;
    lt_emit(tick, (lt_cue){ .value = counter++ });
}

static void impure_roll(void *state, lt_tick *tick)
{
    static int counter;
    (void)state;
    if (counter++ % 2)
        lt_random_bits(lt_tick_random(tick));
}

TEST(impure_rules_are_named_by_tick_and_byte_offset)
{
    assert_int_equal(passes(NULL, static_counter), 17);
    assert_contains(lt_error(), "tick 17 from one snapshot differ in byte offset 24 of the state");
    assert_int_equal(passes(NULL, clock_read), 40);
    assert_contains(lt_error(), "tick 40 from one snapshot differ in byte offset 2");
    assert_int_equal(passes(NULL, impure_cue), 0);
    assert_contains(lt_error(), "the cues");
    assert_int_equal(passes(NULL, impure_roll), 0);
    assert_contains(lt_error(), "the random generator");
    calls_to_go = 1;
    assert_int_equal(passes(once_only, digest_start), 0);
    assert_contains(lt_error(), "runs of start");
}

TEST(a_fault_that_strikes_once_is_not_taken_for_padding)
{
    for (int call = 10; call < 16; call++) {
        calls_to_go = call;
        assert_true(passes(NULL, once_only) < 100);
        assert_contains(lt_error(), "not pure");
    }
}

static int64_t changed_by_draw;

static void read_what_draw_wrote(void *state, lt_tick *tick)
{
    const lt_message *message = lt_tick_message(tick, 1);
    ((world *)state)->steady[0] += message ? *(const int64_t *)message->data : 0;
    ((world *)state)->faulty = changed_by_draw;
}

TEST(what_changes_only_between_ticks_such_as_a_coarse_clock_is_found_a_tick_later)
{
    lt_sim *sim = create((lt_sim_desc){
        .state_size = sizeof(world), .update = read_what_draw_wrote, .check_sync = true });
    bool ok = true;
    for (int64_t tick = 0; ok && tick < 100; tick++) {
        if (tick % 3)
            lt_sim_send(sim, &(lt_message){ 1, 0, &tick, sizeof tick, 0 });
        ok = lt_sim_step(sim, NULL);
        changed_by_draw += tick == 8;
    }
    assert_contains(lt_error(), "tick 8 from one snapshot differ in byte offset 24 of the state");
    assert_int_equal(lt_sim_ticks(sim), 10);
    assert_int_equal(((const world *)lt_sim_state(sim))->steady[0], 1 + 2 + 4 + 5 + 7 + 8);
    lt_sim_destroy(sim);
}

/* Not under the address sanitizer, which moves locals off the call stack. */
__attribute__((no_sanitize_address)) static void copy_padding(void *state, lt_tick *tick)
{
    padded thing;
    thing.kind = 1;
    thing.x = (double)lt_tick_number(tick);
    memcpy(&((world *)state)->thing, &thing, sizeof thing);
}

TEST(padding_is_explained_once_and_is_no_failure)
{
    const log_probe *log = watch_log();
    assert_int_equal(passes(NULL, copy_padding), 100);
    assert_int_equal(log->count, 1);
    assert_contains(log->last, "byte offset 33 of the state: struct padding");
}

/* Leaves saved registers, return addresses and stack addresses under its caller. */
__attribute__((no_sanitize_address)) static void litter(lt_tick *tick)
{
    __builtin_unwind_init();
    lt_stick(tick, 0);
}

__attribute__((no_sanitize_address)) static void copy_litter(void *state)
{
    uint8_t never_set[256];
    uint8_t *volatile unseen = never_set;
    memcpy(state, unseen, sizeof never_set);
}

static void copy_what_a_call_left(void *state, lt_tick *tick)
{
    litter(tick);
    copy_litter(state);
}

static bool step_from_deeper(lt_sim *sim)
{
    volatile bool room[200] = { false };
    room[0] = lt_sim_step(sim, NULL);
    return room[0];
}

TEST(padding_that_holds_registers_and_addresses_is_no_failure_either)
{
    watch_log();
    lt_sim *sim = create(
        (lt_sim_desc){ .state_size = 256, .update = copy_what_a_call_left, .check_sync = true });
    for (int tick = 0; tick < 30; tick++) {
        if (!(tick % 5 ? lt_sim_step(sim, NULL) : step_from_deeper(sim)))
            fail_msg("%s", lt_error());
    }
    lt_sim_destroy(sim);
}

static void leave_garbage(int byte)
{
    volatile uint8_t garbage[16384];
    for (size_t i = 0; i < sizeof garbage; i++)
        garbage[i] = (uint8_t)byte;
}

TEST(what_drawing_leaves_on_the_stack_does_not_reach_the_hash_through_padding)
{
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        lt_sim *sim = create((lt_sim_desc){ .state_size = sizeof(world), .update = copy_padding });
        leave_garbage(run + 1);
        assert_true(lt_sim_step(sim, NULL));
        hashes[run] = lt_sim_hash(sim);
        lt_sim_destroy(sim);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(checking_changes_neither_the_state_nor_the_cues)
{
    lt_sim_desc desc = digest_game();
    lt_sim *plain = create(desc);
    desc.check_sync = true;
    lt_sim *checked = create(desc);
    play(plain, 500, 1, NULL);
    play(checked, 500, 1, NULL);
    assert_int_equal(lt_sim_hash(plain), lt_sim_hash(checked));
    assert_int_equal(count_cues(checked), 1);
    lt_sim_destroy(plain);
    lt_sim_destroy(checked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impure_rules_are_named_by_tick_and_byte_offset),
        cmocka_unit_test(a_fault_that_strikes_once_is_not_taken_for_padding),
        cmocka_unit_test(
            what_changes_only_between_ticks_such_as_a_coarse_clock_is_found_a_tick_later),
        cmocka_unit_test(padding_that_holds_registers_and_addresses_is_no_failure_either),
        cmocka_unit_test(padding_is_explained_once_and_is_no_failure),
        cmocka_unit_test(what_drawing_leaves_on_the_stack_does_not_reach_the_hash_through_padding),
        cmocka_unit_test(checking_changes_neither_the_state_nor_the_cues),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
