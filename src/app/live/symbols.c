/* Reads the .symbols file that latido-layout wrote for a module. Numbers but LINE are hexadecimal.
 *
 *     symbols 1
 *     KIND ADDRESS SIZE SHAPE DETAIL NAME    for each lti_symbol
 *     lines
 *     file PATH                              for the lines below
 *     ADDRESS LINE                           where the instructions of a line begin */
#include "app/live/module.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_SIZE = 256 << 20
};

static bool read_symbol(char *line, lti_symbol *symbol)
{
    static const char *const kinds[] = { "function ", "part ", "constant ", "variable ",
                                         "record " };
    for (lti_symbol_kind kind = 0; kind <= LTI_SYMBOL_RECORD; kind++) {
        if (strncmp(line, kinds[kind], strlen(kinds[kind])) != 0)
            continue;
        symbol->kind = kind;
        symbol->address = (uintptr_t)strtoull(line + strlen(kinds[kind]), &line, 16);
        symbol->size = (size_t)strtoull(line, &line, 16);
        symbol->shape = strtoull(line, &line, 16);
        symbol->detail = strtoull(line, &line, 16);
        symbol->name = line + 1;
        return *line == ' ';
    }
    return false;
}

/* The system puts a module where it likes, and main tells where that was. */
static bool place_in_memory(lti_module *module)
{
    const lti_symbol *entry =
        lti_symbol_in(module, &(lti_symbol){ .kind = LTI_SYMBOL_FUNCTION, .name = "///main" });
    if (!entry)
        return false;
    module->shift = (uintptr_t)module->main - entry->address;
    module->low = UINTPTR_MAX;
    for (size_t i = 0; i < module->symbol_count; i++) {
        lti_symbol *symbol = &module->symbols[i];
        if (symbol->kind == LTI_SYMBOL_RECORD || symbol->address == 0)
            continue;
        symbol->address += module->shift;
        module->low = SDL_min(module->low, symbol->address);
        module->high = SDL_max(module->high, symbol->address + symbol->size);
    }
    return true;
}

bool lti_symbols_read(lti_module *module, const char *path)
{
    static const char heading[] = "symbols 1\n", divider[] = "\nlines\n";
    module->text = lt_file_read(path, MAX_FILE_SIZE, NULL);
    if (!module->text)
        return false;
    char *last = strstr(module->text, divider);
    bool ok = last && strncmp(module->text, heading, strlen(heading)) == 0;
    size_t count = 0;
    for (const char *at = module->text; ok && at < last; at++)
        count += *at == '\n';
    if (!(module->symbols = lt_alloc(count + 1, sizeof *module->symbols)))
        return false;
    for (char *line = ok ? module->text + strlen(heading) : NULL, *end; ok && line < last;
         line = end + 1) {
        end = strchr(line, '\n');
        *end = '\0';
        ok = read_symbol(line, &module->symbols[module->symbol_count++]);
    }
    module->lines = ok ? last + strlen(divider) : NULL;
    return (ok && place_in_memory(module)) ||
           lt_fail("%s: damaged, or from another release of Latido; build the game again", path);
}

const lti_symbol *lti_symbol_at(const lti_module *module, uintptr_t address)
{
    if (address < module->low || address >= module->high)
        return NULL;
    for (size_t i = 0; i < module->symbol_count; i++)
        if (address - module->symbols[i].address < module->symbols[i].size)
            return &module->symbols[i];
    return NULL;
}

const lti_symbol *lti_symbol_in(const lti_module *other, const lti_symbol *symbol)
{
    for (size_t i = 0; i < other->symbol_count; i++)
        if (other->symbols[i].kind == symbol->kind &&
            strcmp(other->symbols[i].name, symbol->name) == 0)
            return &other->symbols[i];
    return NULL;
}

bool lti_symbols_locate(const lti_module *module, uintptr_t address, char *text, size_t room)
{
    const lti_symbol *function = lti_symbol_at(module, address);
    if (!function)
        return false;
    const char *file = "", *best_file = "";
    uintptr_t best = 0;
    long best_line = 0;
    for (const char *line = module->lines, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (strncmp(line, "file ", strlen("file ")) == 0) {
            file = line + strlen("file ");
            continue;
        }
        char *rest = NULL;
        uintptr_t start = (uintptr_t)strtoull(line, &rest, 16) + module->shift;
        if (start <= address && start >= best) {
            best = start;
            best_file = file;
            best_line = strtol(rest, NULL, 10);
        }
    }
    size_t used = strlen(text);
    const char *slash = strrchr(function->name, '/');
    snprintf(text + used, room - used, "\n  in %s, at %.*s:%ld", slash ? slash + 1 : function->name,
             (int)strcspn(best_file, "\n"), best_file, best_line);
    return true;
}
