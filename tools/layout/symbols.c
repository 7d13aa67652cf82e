/* Writes what a running game needs to know of a module: where its functions and static variables
 * are, what shape its data has, and which line each instruction came from. */
#include "program.h"

#include <inttypes.h>
#include <string.h>

enum {
    MAX_SOURCE_SIZE = 64 << 20
};

typedef struct lister {
    const program *program;
    FILE *out;
    const char *unit;
    const char *source_path; /* of the last file read */
    char *source;
} lister;

/* From a function's name to the brace that closes it. */
static uint64_t hash_text(lister *l, Dwarf_Die *function)
{
    const char *path = dwarf_decl_file(function);
    int line = 0;
    if (!path || dwarf_decl_line(function, &line) != 0)
        return 0;
    if (path != l->source_path) {
        lt_free(l->source);
        l->source = lt_file_read(path, MAX_SOURCE_SIZE, NULL);
        l->source_path = path;
    }
    const char *start = l->source;
    for (; start && line > 1; line--) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (!start)
        return 0;
    const char *end = start;
    for (int depth = 0; *end && !(*end == '}' && depth == 1); end++)
        depth += (*end == '{') - (*end == '}');
    return lt_hash(0, start, (size_t)(end - start));
}

/* These are taken anew from every build, so a change in them costs nothing. */
static bool describes_the_game(const program *p, Dwarf_Die type)
{
    static const char *const names[] = { "lt_game", "lt_scene", "lt_action", "lt_flag" };
    while (program_resolve(p, &type) && dwarf_tag(&type) == DW_TAG_array_type)
        die_type(&type, &type);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(die_name(&type), names[i]) == 0)
            return true;
    return false;
}

/* Those of main and setup reach the user data and the level data. */
static uint64_t shape_of_locals(const program *p, Dwarf_Die *function)
{
    uint64_t sum = 0;
    Dwarf_Die local, type;
    FOR_EACH_CHILD (function, local) {
        if (dwarf_tag(&local) == DW_TAG_variable && !dwarf_hasattr(&local, DW_AT_artificial) &&
            die_type(&local, &type) && !describes_the_game(p, type))
            sum += shape_of(p, type);
    }
    return sum;
}

/* A name that stays the same from one build to the next, and is unlike any other. */
static void write_name(const lister *l, Dwarf_Die *die, const char *scope)
{
    Dwarf_Attribute found;
    const char *linked = dwarf_formstring(dwarf_attr_integrate(die, DW_AT_linkage_name, &found));
    bool shared = dwarf_hasattr_integrate(die, DW_AT_external);
    fprintf(l->out, " %s/%s/%s/%s\n", shared ? "" : l->unit, shared ? "" : scope,
            linked ? linked : "", die_name(die));
}

static void write_function(lister *l, Dwarf_Die *function)
{
    Dwarf_Addr base = 0, start = 0, end = 0;
    bool first = true; /* a later range is a part that the compiler has moved out of the way */
    for (ptrdiff_t at = 0; (at = dwarf_ranges(function, at, &base, &start, &end)) > 0;) {
        fprintf(l->out, "%s %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64,
                first ? "function" : "part", (uint64_t)start, (uint64_t)(end - start),
                shape_of_locals(l->program, function), hash_text(l, function));
        write_name(l, function, "");
        first = false;
    }
}

static bool fixed_address(Dwarf_Die *variable, Dwarf_Addr *address)
{
    Dwarf_Attribute location, indexed;
    Dwarf_Op *operations = NULL;
    size_t count = 0;
    if (!dwarf_attr(variable, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &operations, &count) != 0 || count != 1)
        return false;
    *address = operations->number;
    if (operations->atom != DW_OP_addrx)
        return operations->atom == DW_OP_addr;
    return dwarf_getlocation_attr(&location, operations, &indexed) == 0 &&
           dwarf_formaddr(&indexed, address) == 0;
}

static bool is_constant(Dwarf_Die type)
{
    while (dwarf_tag(&type) != DW_TAG_const_type)
        if (is_pointer(&type) || !die_type(&type, &type))
            return false;
    return true;
}

static bool points_to_data(const program *p, Dwarf_Die type)
{
    Dwarf_Die inner, field;
    if (!program_resolve(p, &type))
        return false;
    if (is_pointer(&type))
        return !die_type(&type, &inner) || !program_resolve(p, &inner) ||
               dwarf_tag(&inner) != DW_TAG_subroutine_type;
    FOR_EACH_CHILD (&type, field)
        if (is_field(&field) && die_type(&field, &inner) && points_to_data(p, inner))
            return true;
    return die_type(&type, &inner) && points_to_data(p, inner);
}

static void write_variable(const lister *l, Dwarf_Die *variable, const char *scope)
{
    Dwarf_Addr address = 0;
    Dwarf_Word size = 0;
    Dwarf_Die type;
    if (!*die_name(variable) || !fixed_address(variable, &address) || address == 0 ||
        !die_type(variable, &type) || dwarf_aggregate_size(&type, &size) != 0)
        return;
    fprintf(l->out, "%s %" PRIx64 " %" PRIx64 " %" PRIx64 " %d",
            is_constant(type) ? "constant" : "variable", (uint64_t)address, (uint64_t)size,
            shape_of(l->program, type), points_to_data(l->program, type));
    write_name(l, variable, scope);
}

static void write_scope(lister *l, Dwarf_Die *scope, const char *name)
{
    Dwarf_Die die;
    FOR_EACH_CHILD (scope, die) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_variable)
            write_variable(l, &die, name);
        if (tag == DW_TAG_subprogram)
            write_function(l, &die);
        if (tag == DW_TAG_subprogram || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block)
            write_scope(l, &die, *die_name(&die) ? die_name(&die) : name);
    }
}

static void write_records(const program *p, FILE *out)
{
    for (size_t i = 0; i < p->types.count; i++) {
        Dwarf_Die named = p->types.items[i], type = named;
        if (program_resolve(p, &type) && is_record(&type) && dwarf_bytesize(&type) > 0)
            fprintf(out, "record 0 %x %" PRIx64 " 0 %s\n", (unsigned)dwarf_bytesize(&type),
                    shape_of(p, type), die_name(&named));
    }
}

static void write_lines(Dwarf_Die *unit, FILE *out)
{
    Dwarf_Lines *lines = NULL;
    size_t count = 0;
    const char *last = NULL;
    if (dwarf_getsrclines(unit, &lines, &count) != 0)
        return;
    for (size_t i = 0; i < count; i++) {
        Dwarf_Line *line = dwarf_onesrcline(lines, i);
        const char *file = dwarf_linesrc(line, NULL, NULL);
        Dwarf_Addr address = 0;
        int number = 0;
        bool ends = false;
        if (!file || dwarf_lineaddr(line, &address) != 0 || dwarf_lineno(line, &number) != 0 ||
            dwarf_lineendsequence(line, &ends) != 0 || ends || number == 0)
            continue;
        if (file != last)
            fprintf(out, "file %s\n", file);
        last = file;
        fprintf(out, "%" PRIx64 " %d\n", (uint64_t)address, number);
    }
}

void write_symbols(const program *p, FILE *out)
{
    lister l = { .program = p, .out = out };
    fprintf(out, "symbols 1\n");
    for (size_t i = 0; i < p->units.count; i++) {
        l.unit = die_name(&p->units.items[i]);
        write_scope(&l, &p->units.items[i], "");
    }
    lt_free(l.source);
    write_records(p, out);
    fprintf(out, "lines\n");
    for (size_t i = 0; i < p->units.count; i++)
        write_lines(&p->units.items[i], out);
}
