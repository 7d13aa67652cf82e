/* What every test program includes: cmocka, and the checks that it lacks. */
#ifndef LATIDO_TESTS_TEST_H
#define LATIDO_TESTS_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* main returns this when the test needs LATIDO_TEST_DATA and it is not set. */
#define TEST_SKIPPED 77

/* Defines a test that takes no fixture. */
#define TEST(name) static void name(__attribute__((unused)) void **fixture)

/* cmocka's checks jump out when they fail, but do not tell the static analyser so. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(c) ((c) ? (void)0 : abort())
#define assert_non_null(p) ((p) ? (void)0 : abort())
#endif

#define assert_near(value, expected, tolerance) \
    check_near((double)(value), (double)(expected), (double)(tolerance), __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_near(double value, double expected, double tolerance, const char *file,
                              int line)
{
    if (!(fabs(value - expected) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", value, tolerance, expected);
        _fail(file, line);
    }
}

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}

#endif
