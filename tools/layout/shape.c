/* Tells whether bytes that one build wrote mean the same to another. */
#include "program.h"

#include <string.h>

typedef struct shape {
    const program *program;
    die_list seen; /* types can point to themselves */
    uint64_t hash;
} shape;

static void add_number(shape *s, uint64_t number)
{
    s->hash = lt_hash(s->hash, &number, sizeof number);
}

static void add_name(shape *s, Dwarf_Die *die)
{
    s->hash = lt_hash(s->hash, die_name(die), strlen(die_name(die)));
}

static void add_type(shape *s, Dwarf_Die type);

static void add_type_of(shape *s, Dwarf_Die *die)
{
    Dwarf_Die type;
    if (die_type(die, &type))
        add_type(s, type);
}

static void add_child(shape *s, Dwarf_Die *child)
{
    if (dwarf_tag(child) == DW_TAG_subrange_type) {
        add_number(s, dimension_count(child));
    } else if (is_field(child)) {
        add_name(s, child);
        add_number(s, field_bit_offset(child));
        add_number(s, (uint64_t)dwarf_bitsize(child));
        add_type_of(s, child);
    }
}

static void add_type(shape *s, Dwarf_Die type)
{
    if (!program_resolve(s->program, &type) || dwarf_tag(&type) == DW_TAG_subroutine_type)
        return;
    Dwarf_Word encoding = 0;
    die_number(&type, DW_AT_encoding, &encoding);
    add_number(s, encoding);
    add_number(s, (uint64_t)dwarf_tag(&type));
    add_number(s, (uint64_t)dwarf_bytesize(&type));
    if (is_record(&type) && die_list_find(&s->seen, &type) >= 0) {
        add_name(s, &type);
        return;
    }
    if (is_record(&type))
        die_list_add(&s->seen, &type);
    add_type_of(s, &type);
    Dwarf_Die child;
    FOR_EACH_CHILD (&type, child)
        add_child(s, &child);
}

uint64_t shape_of(const program *p, Dwarf_Die type)
{
    shape s = { .program = p };
    add_type(&s, type);
    lt_free(s.seen.items);
    return s.hash;
}
