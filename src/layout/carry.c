/* Carries a state's values into a changed type, by name. */
#include "layout/layout.h"

#include <SDL3/SDL_stdinc.h>
#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MAX_REMARKS = 8
};

typedef struct carrier {
    uint8_t *block;
    char path[LTI_FIELD_TEXT_SIZE];
    int remarks;
} carrier;

static void remark(carrier *c, lti_value from, lti_value to)
{
    char before[48] = "", after[48] = "";
    if (c->remarks++ >= MAX_REMARKS)
        return;
    lti_value_print(from, before, sizeof before);
    lti_value_print(to, after, sizeof after);
    lt_log(LT_LOG_WARNING, "`%s` has a new type that cannot hold %s, and is now %s", c->path,
           before, after);
}

static unsigned width_of(lti_value value)
{
    return value.bits ? value.bits : 8 * (unsigned)value.type->size;
}

static void store(carrier *c, lti_value to, uint64_t bits)
{
    for (uint64_t i = 0, at = to.offset; i < width_of(to) && at / 8 < to.block_size; i++, at++)
        c->block[at / 8] |= (uint8_t)((bits >> i & 1) << at % 8);
}

static double number_of(lti_value value)
{
    uint64_t bits = lti_value_bits(value);
    return value.type->kind == LTI_KIND_FLOAT    ? lti_value_float(value)
           : value.type->kind == LTI_KIND_SIGNED ? (double)(int64_t)bits
                                                 : (double)bits;
}

static uint64_t float_bits(double number, size_t size)
{
    float narrow = (float)(isfinite(number) ? fmin(fmax(number, -FLT_MAX), FLT_MAX) : number);
    uint32_t half;
    uint64_t whole;
    memcpy(&half, &narrow, sizeof half);
    memcpy(&whole, &number, sizeof whole);
    return size == sizeof narrow ? half : whole;
}

/* The nearest that the new type has, with any fraction cut off as C does it. */
static uint64_t integer_bits(lti_value from, lti_value to)
{
    double number = number_of(from);
    bool is_signed = to.type->kind == LTI_KIND_SIGNED;
    uint64_t most = UINT64_MAX >> (64 - width_of(to)) >> is_signed, bits = lti_value_bits(from);
    if (from.type->kind == LTI_KIND_FLOAT)
        bits = isnan(number)      ? 0
               : number >= 0x1p64 ? UINT64_MAX
               : number >= 0      ? (uint64_t)number
                                  : (uint64_t)(int64_t)fmax(number, -0x1p63);
    if (number <= -1)
        return is_signed ? SDL_max(bits, ~most) : 0;
    return SDL_min(bits, most);
}

static void carry_number(carrier *c, lti_value from, lti_value to)
{
    const char *name = lti_value_enumerator(from);
    for (size_t i = 0; name && i < to.type->count; i++) {
        if (strcmp(name, to.type->members[i].name) == 0) {
            store(c, to, to.type->members[i].value);
            return;
        }
    }
    double number = number_of(from);
    store(c, to,
          to.type->kind == LTI_KIND_FLOAT  ? float_bits(number, to.type->size)
          : to.type->kind == LTI_KIND_BOOL ? number != 0
                                           : integer_bits(from, to));
    bool rounds = from.type->kind == LTI_KIND_FLOAT && to.type->kind == LTI_KIND_FLOAT;
    if ((number_of(to) != number && !rounds) || (name && to.type->count > 0))
        remark(c, from, to);
}

static bool is_nameless(lti_value value)
{
    return value.name && !*value.name;
}

/* Looks inside nameless members too, as C does. */
static bool find_field(lti_value record, const char *name, lti_value *found)
{
    for (size_t i = 0; i < lti_value_count(record); i++) {
        *found = lti_value_child(record, i);
        if (is_nameless(*found) ? find_field(*found, name, found) : strcmp(found->name, name) == 0)
            return true;
    }
    return false;
}

/* Whether all that two types share lies as far from their starts, and reads the same. */
static bool stays_in_place(lti_value from, lti_value to, uint64_t shift)
{
    if (to.type->kind > LTI_KIND_ARRAY && from.type->kind > LTI_KIND_ARRAY) {
        for (size_t i = 0; i < lti_value_count(to); i++) {
            lti_value field = lti_value_child(to, i), old = from;
            if ((is_nameless(field) || find_field(from, field.name, &old)) &&
                !stays_in_place(old, field, shift))
                return false;
        }
        return true;
    }
    if (to.type->kind == LTI_KIND_ARRAY && from.type->kind == LTI_KIND_ARRAY)
        return from.type->item->size == to.type->item->size &&
               stays_in_place(lti_value_child(from, 0), lti_value_child(to, 0), shift);
    return from.offset + shift == to.offset && from.bits == to.bits &&
           lti_types_match(from.type, to.type);
}

static bool carry(carrier *c, lti_value from, lti_value to);

static bool carry_child(carrier *c, lti_value from, lti_value to)
{
    size_t length = strlen(c->path);
    lti_value_print_step(to, c->path, sizeof c->path);
    bool ok = carry(c, from, to);
    c->path[length] = '\0';
    return ok;
}

/* Where a union's members stay in place, each writes the same bits as any that it overlaps. */
static bool can_carry_union(lti_value from, lti_value to)
{
    if (!is_nameless(to))
        return stays_in_place(from, to, to.offset - from.offset);
    lti_value first, old = from; /* `from` is the struct around it: go by its first field */
    for (size_t i = 0; i < lti_value_count(to); i++) {
        for (first = lti_value_child(to, i); is_nameless(first) && lti_value_count(first) > 0;)
            first = lti_value_child(first, 0);
        if (find_field(from, first.name, &old))
            return stays_in_place(from, to, first.offset - old.offset);
    }
    return true;
}

static bool carry_fields(carrier *c, lti_value from, lti_value to)
{
    if (to.type->kind == LTI_KIND_UNION && !can_carry_union(from, to))
        return lt_fail(
            "the members of a union in `%s` have moved, and nothing says which is in use",
            *c->path ? c->path : "the state");
    for (size_t i = 0; i < lti_value_count(to); i++) {
        lti_value field = lti_value_child(to, i), old = from;
        if ((is_nameless(field) || find_field(from, field.name, &old)) &&
            !carry_child(c, old, field))
            return false;
    }
    return true;
}

/* A value that becomes an array is its first item, and the other way round. */
static bool carry_items(carrier *c, lti_value from, lti_value to)
{
    bool was_array = from.type->kind == LTI_KIND_ARRAY;
    size_t old_count = was_array ? lti_value_count(from) : 1;
    if (to.type->kind != LTI_KIND_ARRAY)
        return old_count == 0 || carry(c, lti_value_child(from, 0), to);
    size_t count = SDL_min(old_count, lti_value_count(to));
    if (count > 0 && was_array && lti_types_match(from.type->item, to.type->item)) {
        uint8_t *items = c->block + to.offset / 8;
        const uint8_t *old = from.block + from.offset / 8;
        memcpy(items, old, count * to.type->item->size);
        if (to.type->item->kind == LTI_KIND_CHAR && !memchr(items, 0, count) &&
            memchr(old, 0, old_count))
            items[count - 1] = '\0'; /* text that is cut short still ends */
        return true;
    }
    for (size_t i = 0; i < count; i++)
        if (!carry_child(c, was_array ? lti_value_child(from, i) : from, lti_value_child(to, i)))
            return false;
    return true;
}

static bool carry(carrier *c, lti_value from, lti_value to)
{
    lti_kind was = from.type->kind, is = to.type->kind;
    if (was == LTI_KIND_ARRAY || is == LTI_KIND_ARRAY)
        return carry_items(c, from, to);
    if (was > LTI_KIND_ARRAY && is > LTI_KIND_ARRAY)
        return carry_fields(c, from, to);
    size_t size = SDL_min(lti_value_size(from), lti_value_size(to));
    if (!from.bits && !to.bits && size > 0 && lti_types_match(from.type, to.type))
        memcpy(c->block + to.offset / 8, from.block + from.offset / 8, size);
    else if (was <= LTI_KIND_FLOAT && is <= LTI_KIND_FLOAT)
        carry_number(c, from, to);
    else
        remark(c, from, to);
    return true;
}

bool lti_layout_carry(lti_value from, const lti_layout *to, void *block, size_t size)
{
    carrier c = { .block = block };
    lti_value root = lti_layout_root(to, block, size);
    root.name = to->name;
    return carry(&c, from, root);
}
