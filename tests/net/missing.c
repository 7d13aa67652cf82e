#include "support/test.h"

#include <latido/net.h>

TEST(a_build_without_the_libraries_names_them)
{
    lt_transport transport;
    assert_false(lt_net_host("127.0.0.1:0", NULL, &transport));
    assert_contains(lt_error(), "ENet and libsodium");
    assert_false(lt_net_join("127.0.0.1:1/0000-0000-0000-0000", NULL, &transport));
    assert_contains(lt_error(), "ENet and libsodium");
    assert_null(transport.poll);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(
        a_build_without_the_libraries_names_them) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
