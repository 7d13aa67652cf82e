/* Writes the layout of the state's type, and finds its pointers and padding. */
#include "program.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum {
    PATH_SIZE = 256,
    MAX_WARNINGS = 20
};

typedef struct writer {
    const program *program;
    FILE *out, *warnings;
    int warning_count;
    die_list written; /* a type's number is its place here */
} writer;

/* Where a type was first met: the field as C would spell it, and its declaration. */
typedef struct place {
    char path[PATH_SIZE];
    Dwarf_Die die;
} place;

static place place_of(const place *outer, Dwarf_Die *field)
{
    place inner = { .die = *field };
    const char *name = die_name(field);
    snprintf(inner.path, sizeof inner.path, "%.190s%s%.60s", outer->path,
             *outer->path && *name ? "." : "", name);
    return inner;
}

LT_PRINTF(3, 4) static void warn(writer *w, Dwarf_Die *die, const char *format, ...)
{
    if (w->warning_count++ >= MAX_WARNINGS)
        return;
    char text[2 * PATH_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    fprintf(w->out, "warning %s\n", text);
    int line = 0;
    dwarf_decl_line(die, &line);
    const char *file = dwarf_decl_file(die);
    if (w->warnings)
        fprintf(w->warnings, "%s:%d: warning: %s\n", file ? file : "latido", line, text);
}

static uint64_t size_of(Dwarf_Die *type)
{
    Dwarf_Word size = 0;
    return dwarf_aggregate_size(type, &size) == 0 ? size : 0;
}

static bool type_of(const writer *w, Dwarf_Die *die, Dwarf_Die *type)
{
    return die_type(die, type) && program_resolve(w->program, type);
}

static int number_it(writer *w, Dwarf_Die *type)
{
    die_list_add(&w->written, type);
    return (int)w->written.count - 1;
}

static const char *kind_of(const writer *w, Dwarf_Die *type)
{
    Dwarf_Die under;
    if (is_pointer(type))
        return "pointer";
    if (dwarf_tag(type) == DW_TAG_enumeration_type)
        return type_of(w, type, &under) ? kind_of(w, &under) : "signed";
    if (strcmp(die_name(type), "char") == 0)
        return "char";
    Dwarf_Word encoding = 0;
    die_number(type, DW_AT_encoding, &encoding);
    switch (size_of(type) <= sizeof(uint64_t) ? encoding : 0) {
    case DW_ATE_boolean:
        return "bool";
    case DW_ATE_float:
        return size_of(type) >= sizeof(float) ? "float" : "bytes";
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        return "signed";
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF:
        return "unsigned";
    default:
        return "bytes";
    }
}

static int write_scalar(writer *w, Dwarf_Die *type)
{
    fprintf(w->out, "%s %" PRIu64 "\n", kind_of(w, type), size_of(type));
    Dwarf_Die child;
    FOR_EACH_CHILD (type, child) {
        Dwarf_Word value = 0; /* compilers give a negative one a signed form, which is extended */
        if (dwarf_tag(&child) == DW_TAG_enumerator && die_number(&child, DW_AT_const_value, &value))
            fprintf(w->out, "name %" PRIu64 " %s\n", (uint64_t)value, die_name(&child));
    }
    return number_it(w, type);
}

static int write_type(writer *w, Dwarf_Die type, place at);

/* An array of several dimensions becomes an array of arrays. */
static int write_dimension(writer *w, Dwarf_Die *array, Dwarf_Die dimension, place at)
{
    strncat(at.path, "[]", sizeof at.path - strlen(at.path) - 1);
    Dwarf_Die next, element = *array;
    type_of(w, array, &element);
    int inner = dwarf_siblingof(&dimension, &next) == 0 ? write_dimension(w, array, next, at)
                                                        : write_type(w, element, at);
    fprintf(w->out, "array %" PRIu64 " %d\n", dimension_count(&dimension), inner);
    return number_it(w, &dimension);
}

/* The fields of a base class or a nameless struct count as those of the struct around it. */
static bool is_merged(Dwarf_Die *record, Dwarf_Die *field, Dwarf_Die *type)
{
    return !*die_name(field) && is_record(type) && dwarf_tag(type) != DW_TAG_union_type &&
           dwarf_tag(record) != DW_TAG_union_type;
}

/* One pass over a record's fields. */
typedef struct pass {
    place last;   /* the field before */
    uint64_t end; /* of the fields so far, in bits */
    die_list types;
    bool open_ended;
} pass;

static void check_padding(writer *w, pass *p, uint64_t next)
{
    if (next <= p->end || p->end == 0 || p->open_ended)
        return;
    uint64_t bits = next - p->end, count = bits % 8 ? bits : bits / 8;
    warn(w, &p->last.die,
         "the state has %" PRIu64 " %s%s of padding after `%s`, which can fail a replay or a match",
         count, bits % 8 ? "bit" : "byte", count == 1 ? "" : "s", p->last.path);
}

static void write_field_types(writer *w, Dwarf_Die *record, uint64_t base, const place *at, pass *p)
{
    Dwarf_Die field, type;
    FOR_EACH_CHILD (record, field) {
        if (!is_field(&field) || !type_of(w, &field, &type))
            continue;
        uint64_t offset = base + field_bit_offset(&field);
        if (is_merged(record, &field, &type)) {
            write_field_types(w, &type, offset, at, p);
            continue;
        }
        check_padding(w, p, offset);
        p->last = place_of(at, &field);
        int number = write_type(w, type, p->last);
        die_list_add(&p->types, &w->written.items[number]);
        int bits = dwarf_bitsize(&field);
        uint64_t end = offset + (bits > 0 ? (uint64_t)bits : 8 * size_of(&type));
        p->open_ended = end == offset;
        p->end = end > p->end ? end : p->end;
    }
}

static void write_fields(writer *w, Dwarf_Die *record, uint64_t base, const Dwarf_Die **types)
{
    Dwarf_Die field, type;
    FOR_EACH_CHILD (record, field) {
        if (!is_field(&field) || !type_of(w, &field, &type))
            continue;
        uint64_t offset = base + field_bit_offset(&field);
        int bits = dwarf_bitsize(&field);
        if (is_merged(record, &field, &type))
            write_fields(w, &type, offset, types);
        else
            fprintf(w->out, "field %d %" PRIu64 " %d %s\n", die_list_find(&w->written, (*types)++),
                    offset, bits > 0 ? bits : 0, die_name(&field));
    }
}

static int write_record(writer *w, Dwarf_Die *record, const place *at)
{
    pass p = { 0 };
    write_field_types(w, record, 0, at, &p);
    check_padding(w, &p, 8 * size_of(record));
    fprintf(w->out, "%s %" PRIu64 "\n", dwarf_tag(record) == DW_TAG_union_type ? "union" : "struct",
            size_of(record));
    const Dwarf_Die *types = p.types.items;
    write_fields(w, record, 0, &types);
    lt_free(p.types.items);
    return number_it(w, record);
}

/* Writes what a type is made of and then the type, and gives its number. */
static int write_type(writer *w, Dwarf_Die type, place at)
{
    if (is_pointer(&type))
        warn(w, &at.die,
             "the state holds a pointer, `%s`, which no rewind, replay or match can follow",
             at.path);
    int known = die_list_find(&w->written, &type);
    Dwarf_Die dimension;
    if (known >= 0)
        return known;
    if (dwarf_tag(&type) == DW_TAG_array_type && dwarf_child(&type, &dimension) == 0)
        return write_dimension(w, &type, dimension, at);
    return is_record(&type) ? write_record(w, &type, &at) : write_scalar(w, &type);
}

bool write_layout(const program *p, const char *name, FILE *out, FILE *warnings)
{
    const char *bare = name; /* without `struct` or a namespace */
    for (const char *at = name; *at; at++)
        bare = *at == ' ' || *at == ':' ? at + 1 : bare;
    /* The game's own files are linked first, so its type wins over a library's of that name. */
    for (size_t i = 0; i < p->types.count; i++) {
        Dwarf_Die type = p->types.items[i];
        if (strcmp(die_name(&type), bare) != 0 || !program_resolve(p, &type) || !size_of(&type))
            continue;
        writer w = { .program = p, .out = out, .warnings = warnings };
        fprintf(out, "layout 1\n");
        write_type(&w, type, (place){ .die = type });
        fprintf(out, "state %s\n", bare);
        lt_free(w.written.items);
        return true;
    }
    return lt_fail("latido_live names the state's type as `%s`, but the game uses no such type",
                   name);
}
