/* A linked program's debug information, and the two files that are written from it. */
#ifndef LATIDO_LAYOUT_PROGRAM_H
#define LATIDO_LAYOUT_PROGRAM_H

#include <latido/base.h>

#include <dwarf.h>
#include <elfutils/libdw.h>

typedef struct die_list {
    Dwarf_Die *items;
    size_t count;
} die_list;

typedef struct program {
    Dwarf *dwarf;
    int descriptor;
    die_list units;
    die_list types; /* the typedefs, and the structs and unions that have a name and a body */
} program;

/* program.c. Close also follows a failed open. */
bool program_open(program *p, const char *path);
void program_close(program *p);

/* Ends the tool if there is no memory. */
void die_list_add(die_list *list, const Dwarf_Die *die);

/* The position of a die in a list, or -1. */
int die_list_find(const die_list *list, const Dwarf_Die *die);

/* "" if it has none. */
const char *die_name(Dwarf_Die *die);
bool die_number(Dwarf_Die *die, unsigned attribute, Dwarf_Word *number);
bool die_type(Dwarf_Die *die, Dwarf_Die *type);
bool is_record(Dwarf_Die *type);
bool is_pointer(Dwarf_Die *type);

/* Whether a child of a record takes room in it. */
bool is_field(Dwarf_Die *child);
uint64_t field_bit_offset(Dwarf_Die *field);

/* 0 for a flexible array. */
uint64_t dimension_count(Dwarf_Die *dimension);

/* Goes through typedefs and qualifiers, and from a declaration to its body. False for void. */
bool program_resolve(const program *p, Dwarf_Die *type);

#define FOR_EACH_CHILD(parent, child)                                         \
    for (int child##_end = dwarf_child((parent), &(child)); child##_end == 0; \
         child##_end = dwarf_siblingof(&(child), &(child)))

/* shape.c: a hash of the names, places and types of all that a type holds or points to. */
uint64_t shape_of(const program *p, Dwarf_Die type);

/* state.c: the layout of the named type, as src/layout/read.c reads it. Its pointers and padding
 * are also reported to `warnings`, as a compiler would, unless that is NULL. */
bool write_layout(const program *p, const char *name, FILE *out, FILE *warnings);

/* symbols.c: the functions, variables, types and lines, as src/app/live/symbols.c reads them. */
void write_symbols(const program *p, FILE *out);

#endif
