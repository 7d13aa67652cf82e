/* The host's two calls, made without `latido dev`. */
#include "base/probes.h"

#include <latido/live.h>

TEST(the_host_says_what_should_run_it)
{
    const log_probe *log = watch_log();
    assert_int_equal(lt_live_run(&(lt_game){ 0 }, 0, NULL), 1);
    assert_contains(log->last, "call lt_run");
    assert_non_null(freopen("/dev/null", "r", stdin));
    assert_int_equal(lt_live_main(0, NULL), 1);
    assert_contains(log->last, "`latido dev` is what runs this program");
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(the_host_says_what_should_run_it) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
