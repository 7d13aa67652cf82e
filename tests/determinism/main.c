/* determinism RECORDING [GOLDEN]: prints each module's hash, or compares them with a file of them.
 */
#include "script.h"

#include <inttypes.h>

static const struct {
    const char *name;
    bool (*run)(script *run);
} modules[] = {
    { "math", run_math },     { "motion", run_motion },
    { "pool", run_pool },     { "loop", run_loop },
    { "shapes", run_shapes }, { "masks", run_masks },
    { "mover", run_mover },   { "broadphase", run_broadphase },
    { "space", run_space },   { "input", run_input },
    { "sim", run_sim },       { "pong", run_pong },
};

enum {
    MODULE_COUNT = sizeof modules / sizeof *modules,
    MAX_GOLDEN_BYTES = 4096
};

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fputs("usage: determinism RECORDING [GOLDEN]\n", stderr);
        return 2;
    }
    char *golden = argc == 3 ? lt_file_read(argv[2], MAX_GOLDEN_BYTES, NULL) : NULL;
    if (argc == 3 && !golden) {
        fprintf(stderr, "%s\n", lt_error());
        return 1;
    }

    int failed = 0;
    for (size_t i = 0; i < MODULE_COUNT; i++) {
        script run = { .random = lt_random_seed(1), .recording = argv[1] };
        bool ran = modules[i].run(&run);
        char line[64];
        snprintf(line, sizeof line, "%016" PRIx64 " %s", run.hash, modules[i].name);
        if (!ran) {
            fprintf(stderr, "%s: %s\n", modules[i].name, lt_error());
            failed++;
        } else if (!golden) {
            puts(line);
        } else if (!strstr(golden, line)) {
            fprintf(stderr, "%s is not the golden hash\n", line);
            failed++;
        }
    }
    if (golden)
        printf("%d passed, %d failed\n", MODULE_COUNT - failed, failed);
    if (golden && failed)
        fputs("If the results were meant to change, run: make golden\n", stderr);
    lt_free(golden);
    return failed != 0;
}
