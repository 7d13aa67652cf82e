#include "support/test.h"

#include "net/invite.h"

#include <latido/net.h>

static const char clean[] = "127.0.0.1:7777/01AB-CDEF-GHJK-XYZ9";

TEST(an_invite_survives_being_typed_or_pasted)
{
    static const char *const forms[] = {
        clean,
        "127.0.0.1:7777/01ab-cdef-ghjk-xyz9",
        "  127.0.0.1 : 7777 / 01AB CDEF GHJK XYZ9\r\n",
        "127.0.0.1:7777/OlABCDEFGHJKXYZ9",
        "127.0.0.1:7777/oIAB-CDEF-\nGHJK-XYZ9",
        "\uFEFF127.0.0.1:7777/01AB\u00A0CDEF\u200BGHJK-XYZ9",
        "invite: 127.0.0.1:7777/01AB-CDEF-GHJK-XYZ9",
        "http://127.0.0.1:8000/pong.html?a=b#127.0.0.1:7777/01AB-CDEF-GHJK-XYZ9",
        "http://127.0.0.1:8000/#watch=127.0.0.1:7777/01AB-CDEF-GHJK-XYZ9",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        lti_invite invite;
        char text[LTI_INVITE_BYTES];
        assert_true(lti_invite_parse(forms[i], &invite));
        assert_true(lti_invite_format(&invite, "", text));
        assert_string_equal(text, clean);
    }
}

TEST(every_bit_of_the_code_is_in_the_text)
{
    for (int bit = 0; bit < 80; bit++) {
        lti_invite invite = { { "127.0.0.1", 1 }, { 0 } }, read;
        char text[LTI_INVITE_BYTES];
        invite.code[bit / 8] = (uint8_t)(1 << bit % 8);
        assert_true(lti_invite_format(&invite, "", text));
        assert_true(lti_invite_parse(text, &read));
        assert_memory_equal(read.code, invite.code, LTI_CODE_BYTES);
    }
}

TEST(a_link_has_its_code_in_the_fragment)
{
    lti_invite invite;
    char text[LTI_INVITE_BYTES];
    assert_true(lti_invite_parse(clean, &invite));
    assert_true(lti_invite_format(&invite, "http://127.0.0.1/pong.html#old", text));
    assert_string_equal(text, "http://127.0.0.1/pong.html#127.0.0.1:7777/01AB-CDEF-GHJK-XYZ9");
    assert_false(lti_invite_format(&invite, "http://127.0.0.1/\ninvite: other", text));
}

TEST(a_bad_invite_is_refused_with_what_is_wrong)
{
    static const char *const cases[][2] = {
        { "", "no code" },
        { "127.0.0.1:7777", "no code" },
        { "127.0.0.1/01AB-CDEF-GHJK-XYZ9", "port" },
        { "7777/01AB-CDEF-GHJK-XYZ9", "address" },
        { "127.0.0.1:0/01AB-CDEF-GHJK-XYZ9", "port" },
        { "127.0.0.1:65536/01AB-CDEF-GHJK-XYZ9", "65535" },
        { "127.0.0.1:4294967297/01AB-CDEF-GHJK-XYZ9", "65535" },
        { "[::1]:7777/01AB-CDEF-GHJK-XYZ9", "IPv4" },
        { "127.0.0.1:7777/01AB-CDEF-GHJK-XYZ", "15 characters" },
        { "127.0.0.1:7777/01AB-CDEF-GHJK-XYZ99", "17 characters" },
        { "127.0.0.1:7777/01AB-CUEF-GHJK-XYZ9", "character 6" },
    };
    lt_transport transport;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(lt_net_join(cases[i][0], NULL, &transport));
        assert_contains(lt_error(), cases[i][1]);
        assert_null(strstr(lt_error(), "GHJK"));
    }
    static char endless[100000];
    memset(endless, 'a', sizeof endless - 1);
    assert_false(lt_net_join(endless, NULL, &transport));
    assert_contains(lt_error(), "too long");
}

TEST(a_host_says_why_it_cannot_listen)
{
    lt_transport first, second;
    assert_false(lt_net_host("127.0.0.1:seven", NULL, &first));
    assert_contains(lt_error(), "[ADDRESS:]PORT");
    assert_false(lt_net_host("127.0.0.1:0", &(lt_net_desc){ .relay = "7777" }, &first));
    assert_contains(lt_error(), "a relay is given as ADDRESS:PORT");
    assert_false(lt_net_host("127.0.0.1:0", &(lt_net_desc){ .timeout_seconds = NAN }, &first));
    assert_contains(lt_error(), "timeout_seconds");

    assert_true(lt_net_host("127.0.0.1:0", NULL, &first));
    char address[32];
    const char *invite = lt_net_invite(&first);
    snprintf(address, sizeof address, "%.*s", (int)strcspn(invite, "/"), invite);
    assert_false(lt_net_host(address, NULL, &second));
    assert_contains(lt_error(), address);
    assert_contains(lt_error(), "another program is using that port");

    assert_true(lt_net_host("127.0.0.1:0", NULL, &second));
    assert_string_not_equal(strchr(invite, '/'), strchr(lt_net_invite(&second), '/'));
    first.destroy(first.user);
    second.destroy(second.user);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_invite_survives_being_typed_or_pasted),
        cmocka_unit_test(every_bit_of_the_code_is_in_the_text),
        cmocka_unit_test(a_link_has_its_code_in_the_fragment),
        cmocka_unit_test(a_bad_invite_is_refused_with_what_is_wrong),
        cmocka_unit_test(a_host_says_why_it_cannot_listen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
