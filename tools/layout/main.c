/* latido-layout program|module FILE STEM [TYPE]
 *
 * Reads a linked game's debug information, so that the running game needs no library for that.
 * With TYPE it writes STEM.layout, and for a module STEM.symbols too. */
#include "program.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_SIZE = 4096
};

static bool finish(FILE *file, const char *path, bool whole)
{
    bool written = !ferror(file);
    written &= fclose(file) == 0;
    if (whole && !written)
        lt_fail("%s: %s", path, strerror(errno));
    if (!whole || !written)
        remove(path);
    return whole && written;
}

static bool make_layout(const program *p, const char *stem, const char *type, FILE *warnings)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s.layout", stem);
    remove(path); /* one from when a type was named must not stay */
    if (!type)
        return true;
    FILE *file = lt_file_open(path, "wb");
    return file && finish(file, path, write_layout(p, type, file, warnings));
}

static bool make_symbols(const program *p, const char *stem)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s.symbols", stem);
    FILE *file = lt_file_open(path, "wb");
    if (file)
        write_symbols(p, file);
    return file && finish(file, path, true);
}

int main(int argc, char **argv)
{
    bool is_module = argc > 1 && strcmp(argv[1], "module") == 0;
    if (argc < 4 || argc > 5 || (!is_module && strcmp(argv[1], "program") != 0)) {
        fputs("Usage: latido-layout program|module FILE STEM [TYPE]\n", stderr);
        return 2;
    }
    program p;
    bool ok = program_open(&p, argv[2]);
    if (!ok && !is_module) { /* a program may be stripped on purpose, and works without */
        lt_log(LT_LOG_WARNING, "the state's fields have no names: %s", lt_error());
        ok = make_layout(&p, argv[3], NULL, NULL);
    } else if (ok) { /* a module's warnings are left to the game that loads it */
        ok = make_layout(&p, argv[3], argv[4], is_module ? NULL : stderr) &&
             (!is_module || make_symbols(&p, argv[3]));
    }
    if (!ok)
        lt_log(LT_LOG_ERROR, "%s", lt_error());
    program_close(&p);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
