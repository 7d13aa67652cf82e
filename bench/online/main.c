/* Measures online play. The method and the figures are in docs/benchmarks/online.md. */
#include "bench.h"

#include <latido/base.h>

#include <string.h>

static void log_errors(void *user, lt_log_level level, const char *message)
{
    (void)user;
    if (level == LT_LOG_ERROR)
        fprintf(stderr, "%s\n", message);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        bool (*run)(void);
    } parts[] = { { "links", bench_links },
                  { "matches", bench_matches },
                  { "rollback", bench_rollback } };

    lt_set_log(log_errors, NULL);
    bool met = true, any = false;
    for (size_t i = 0; argc <= 2 && i < sizeof parts / sizeof *parts; i++) {
        if (argc == 1 || strcmp(argv[1], parts[i].name) == 0) {
            met &= parts[i].run();
            any = true;
        }
    }
    if (!any)
        fputs("usage: bench-online [links | matches | rollback]\n", stderr);
    return !any ? 2 : !met;
}
