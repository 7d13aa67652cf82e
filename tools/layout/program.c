/* Opens debug information, and smooths over how compilers differ in writing it. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "program.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void die_list_add(die_list *list, const Dwarf_Die *die)
{
    if ((list->count & (list->count - 1)) == 0) /* full at 0, 1, 2, 4... */
        list->items = lt_realloc(list->items, 2 * list->count + 1, sizeof *list->items);
    if (!list->items) {
        lt_log(LT_LOG_ERROR, "%s", lt_error());
        exit(EXIT_FAILURE);
    }
    list->items[list->count++] = *die;
}

int die_list_find(const die_list *list, const Dwarf_Die *die)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].addr == die->addr)
            return (int)i;
    return -1;
}

const char *die_name(Dwarf_Die *die)
{
    const char *name = dwarf_diename(die);
    return name ? name : "";
}

bool die_number(Dwarf_Die *die, unsigned attribute, Dwarf_Word *number)
{
    Dwarf_Attribute found;
    return dwarf_formudata(dwarf_attr_integrate(die, attribute, &found), number) == 0;
}

bool die_type(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute found;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &found), type) != NULL;
}

bool is_record(Dwarf_Die *type)
{
    int tag = dwarf_tag(type);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_pointer(Dwarf_Die *type)
{
    int tag = dwarf_tag(type);
    return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
           tag == DW_TAG_rvalue_reference_type;
}

bool is_field(Dwarf_Die *child)
{
    int tag = dwarf_tag(child);
    return tag == DW_TAG_inheritance ||
           (tag == DW_TAG_member && !dwarf_hasattr(child, DW_AT_declaration));
}

uint64_t field_bit_offset(Dwarf_Die *field)
{
    Dwarf_Word bits = 0, bytes = 0;
    if (die_number(field, DW_AT_data_bit_offset, &bits))
        return bits;
    die_number(field, DW_AT_data_member_location, &bytes);
    if (!die_number(field, DW_AT_bit_offset, &bits))
        return 8 * bytes;
    /* The older form counts from the top of the storage unit. */
    return 8 * (bytes + (uint64_t)dwarf_bytesize(field)) - bits - (uint64_t)dwarf_bitsize(field);
}

uint64_t dimension_count(Dwarf_Die *dimension)
{
    Dwarf_Word number = 0;
    if (die_number(dimension, DW_AT_count, &number))
        return number;
    return die_number(dimension, DW_AT_upper_bound, &number) ? number + 1 : 0;
}

bool program_resolve(const program *p, Dwarf_Die *type)
{
    if (dwarf_peel_type(type, type) != 0)
        return false;
    if (!is_record(type) || !dwarf_hasattr(type, DW_AT_declaration))
        return true;
    for (size_t i = 0; i < p->types.count; i++) {
        Dwarf_Die *body = &p->types.items[i];
        if (is_record(body) && strcmp(die_name(body), die_name(type)) == 0) {
            *type = *body;
            break;
        }
    }
    return true;
}

static void list_types(program *p, Dwarf_Die *scope)
{
    Dwarf_Die die;
    FOR_EACH_CHILD (scope, die) {
        if (dwarf_tag(&die) == DW_TAG_typedef ||
            (is_record(&die) && *die_name(&die) && !dwarf_hasattr(&die, DW_AT_declaration)))
            die_list_add(&p->types, &die);
        else if (dwarf_tag(&die) == DW_TAG_namespace)
            list_types(p, &die);
    }
}

bool program_open(program *p, const char *path)
{
    *p = (program){ .descriptor = open(path, O_RDONLY) };
    if (p->descriptor < 0)
        return lt_fail("%s: %s", path, strerror(errno));
    p->dwarf = dwarf_begin(p->descriptor, DWARF_C_READ);
    if (!p->dwarf)
        return lt_fail("%s: cannot read its debug information: %s", path, dwarf_errmsg(-1));
    Dwarf_Die unit;
    for (Dwarf_CU *at = NULL; dwarf_get_units(p->dwarf, at, &at, NULL, NULL, &unit, NULL) == 0;) {
        die_list_add(&p->units, &unit);
        list_types(p, &unit);
    }
    return p->types.count > 0 || lt_fail("%s: its debug information has no types", path);
}

void program_close(program *p)
{
    lt_free(p->units.items);
    lt_free(p->types.items);
    dwarf_end(p->dwarf);
    if (p->descriptor >= 0)
        close(p->descriptor);
}
