/* How two blocks differ, and whether two types do. */
#include "layout/layout.h"

#include <string.h>

/* Finds the field or item that holds a bit. Of a union's members, that is the first. */
static bool find_child(lti_value *value, uint64_t bit)
{
    const lti_type *type = value->type;
    bool is_array = type->kind == LTI_KIND_ARRAY && type->item->size > 0;
    size_t first = is_array ? (size_t)((bit - value->offset) / 8 / type->item->size) : 0;
    for (size_t i = first; i < lti_value_count(*value); i++) {
        lti_value child = lti_value_child(*value, i);
        bool is_last = i + 1 == lti_value_count(*value) && !lti_is_leaf(child.type);
        uint64_t width = child.bits ? child.bits : 8 * (uint64_t)lti_value_size(child);
        bool in_the_tail = is_last && bit >= value->offset + 8 * (uint64_t)type->size;
        if (bit >= child.offset && (bit < child.offset + width || in_the_tail)) {
            *value = child;
            return true;
        }
    }
    return false;
}

static void explain_padding(lti_value holder, uint64_t bit, char *path, size_t room)
{
    size_t before = lti_value_count(holder);
    while (before > 0 && lti_value_child(holder, before - 1).offset > bit)
        before--;
    if (before > 0)
        lti_value_print_step(lti_value_child(holder, before - 1), path, room);
}

bool lti_layout_explain(const lti_layout *layout, const void *a, const void *b, size_t size,
                        char *text, size_t room)
{
    const uint8_t *one = a, *other = b;
    size_t at = 0;
    while (at < size && one[at] == other[at])
        at++;
    if (at == size)
        return false;
    uint64_t bit = 8 * (uint64_t)at;
    while (!((one[at] ^ other[at]) >> bit % 8 & 1))
        bit++;

    char path[LTI_FIELD_TEXT_SIZE] = "", first[64] = "", second[64] = "";
    lti_value value = lti_layout_root(layout, a, size);
    while (find_child(&value, bit))
        lti_value_print_step(value, path, sizeof path);
    if (!lti_is_leaf(value.type)) {
        explain_padding(value, bit, path, sizeof path);
        snprintf(text, room, "the padding after %s: 0x%02x against 0x%02x", path, one[at],
                 other[at]);
        return true;
    }
    lti_value twin = value;
    twin.block = other;
    lti_value_print(value, first, sizeof first);
    lti_value_print(twin, second, sizeof second);
    if (strcmp(first, second) == 0) { /* two NaNs, or far into a type that we cannot read */
        snprintf(first, sizeof first, "a byte 0x%02x", one[at]);
        snprintf(second, sizeof second, "0x%02x", other[at]);
    }
    snprintf(text, room, "%s: %s against %s", *path ? path : layout->name, first, second);
    return true;
}

bool lti_types_match(const lti_type *a, const lti_type *b)
{
    if (a->kind != b->kind || a->size != b->size || a->count != b->count)
        return false;
    if (a->kind == LTI_KIND_ARRAY)
        return lti_types_match(a->item, b->item);
    for (size_t i = 0; i < a->count; i++) {
        const lti_member *x = &a->members[i], *y = &b->members[i];
        if (strcmp(x->name, y->name) != 0 || x->value != y->value || x->bits != y->bits ||
            (x->type && !lti_types_match(x->type, y->type)))
            return false;
    }
    return true;
}
