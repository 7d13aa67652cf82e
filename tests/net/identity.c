/* How a host knows a guest who has started the game again. */
#include "support/test.h"

#include "app/online/online.h"

#define CODE "/R784-8FXD-FNTC-2G9X"

static uint64_t identity_for(const char *invite)
{
    FILE *lock = NULL;
    uint64_t identity = lti_online_identity(invite, &lock);
    assert_non_null(lock);
    fclose(lock);
    return identity;
}

TEST(a_player_is_the_same_whatever_else_was_running_and_by_any_address)
{
    FILE *elsewhere = NULL;
    uint64_t other = lti_online_identity("127.0.0.1:7777/7K2M-Q9XD-40HB-WN3R", &elsewhere);
    uint64_t first = identity_for("127.0.0.1:7777" CODE);
    fclose(elsewhere);
    assert_int_not_equal(first, other);
    assert_int_equal(identity_for("127.0.0.1:7777" CODE), first);
    assert_int_equal(identity_for("localhost:8888" CODE), first);
}

TEST(two_windows_in_one_match_are_two_players)
{
    FILE *lock = NULL;
    uint64_t first = lti_online_identity("127.0.0.1:7777" CODE, &lock);
    assert_int_not_equal(identity_for("127.0.0.1:7777" CODE), first);
    fclose(lock);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_is_the_same_whatever_else_was_running_and_by_any_address),
        cmocka_unit_test(two_windows_in_one_match_are_two_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
