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
    bool quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) {
        fputs("usage: bench-online [--quick]\n", stderr);
        return 2;
    }
    lt_set_log(log_errors, NULL);
    bool met = bench_links();
    met &= bench_matches(quick ? 200 : 1000);
    met &= bench_crowds();
    met &= bench_rollback();
    return !met;
}
