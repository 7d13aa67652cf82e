/* Walks a block as a tree, and puts its values into words. No byte past the block is read. */
#include "layout/layout.h"

#include <SDL3/SDL_stdinc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

lti_value lti_layout_root(const lti_layout *layout, const void *block, size_t size)
{
    return (lti_value){ .type = layout->root, .block = block, .block_size = size, .name = "" };
}

static size_t bytes_left(lti_value value)
{
    return value.offset / 8 < value.block_size ? value.block_size - (size_t)(value.offset / 8) : 0;
}

size_t lti_value_count(lti_value value)
{
    const lti_type *type = value.type;
    if (type->kind != LTI_KIND_ARRAY)
        return lti_is_leaf(type) ? 0 : type->count;
    size_t fit = type->item->size ? bytes_left(value) / type->item->size : 0;
    return type->count > 0 && type->count < fit ? type->count : fit;
}

lti_value lti_value_child(lti_value value, size_t index)
{
    const lti_type *type = value.type;
    value.index = index;
    if (type->kind == LTI_KIND_ARRAY) {
        value.type = type->item;
        value.offset += 8 * (uint64_t)index * type->item->size;
        value.name = NULL;
    } else {
        value.type = type->members[index].type;
        value.offset += type->members[index].value;
        value.bits = type->members[index].bits;
        value.name = type->members[index].name;
    }
    return value;
}

size_t lti_value_size(lti_value value)
{
    size_t size = value.bits ? (size_t)(value.offset % 8 + value.bits + 7) / 8 : value.type->size;
    if (value.type->kind == LTI_KIND_ARRAY)
        size = lti_value_count(value) * value.type->item->size;
    return SDL_min(size, bytes_left(value));
}

uint64_t lti_value_bits(lti_value value)
{
    unsigned width = value.bits ? value.bits : 8 * (unsigned)SDL_min(value.type->size, 8);
    uint64_t bits = 0;
    for (uint64_t i = 0, at = value.offset; i < width && at / 8 < value.block_size; i++, at++)
        bits |= (uint64_t)(value.block[at / 8] >> at % 8 & 1) << i;
    bool negative =
        value.type->kind == LTI_KIND_SIGNED && width > 0 && width < 64 && bits >> (width - 1);
    return negative ? bits | UINT64_MAX << width : bits;
}

double lti_value_float(lti_value value)
{
    uint64_t bits = lti_value_bits(value);
    uint32_t half = (uint32_t)bits;
    double wide;
    float narrow;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &half, sizeof narrow);
    return value.type->size == sizeof narrow ? narrow : wide;
}

const char *lti_value_enumerator(lti_value value)
{
    for (size_t i = 0; i < value.type->count; i++)
        if (value.type->members[i].value == lti_value_bits(value))
            return value.type->members[i].name;
    return NULL;
}

/* With the fewest digits that tell it from its neighbours. */
static void print_float(lti_value value, char *text, size_t room)
{
    double number = lti_value_float(value);
    bool narrow = value.type->size == sizeof(float);
    for (int digits = 6; digits <= 17; digits++) {
        snprintf(text, room, "%.*g", digits, number);
        if (!isfinite(number) || (narrow ? strtof(text, NULL) : strtod(text, NULL)) == number)
            return;
    }
}

static void print_leaf(lti_value value, char *text, size_t room)
{
    unsigned long long bits = lti_value_bits(value);
    lti_kind kind = value.type->kind;
    const char *name = lti_value_enumerator(value);
    char word[64];
    if (kind == LTI_KIND_FLOAT)
        print_float(value, word, sizeof word);
    else if (kind == LTI_KIND_BOOL && bits <= 1)
        name = bits ? "true" : "false";
    else if (kind == LTI_KIND_SIGNED)
        snprintf(word, sizeof word, "%lld", (long long)bits);
    else
        snprintf(word, sizeof word, kind >= LTI_KIND_POINTER ? "0x%llx" : "%llu", bits);
    SDL_strlcat(text, name ? name : word, room);
}

static bool print_string(lti_value value, char *text, size_t room)
{
    if (value.type->kind != LTI_KIND_ARRAY || value.type->item->kind != LTI_KIND_CHAR ||
        lti_value_size(value) == 0)
        return false;
    const char *string = (const char *)value.block + value.offset / 8;
    size_t length = SDL_strnlen(string, lti_value_size(value)), used = strlen(text);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)string[i] < ' ')
            return false;
    snprintf(text + used, room - used, "\"%.*s\"", (int)length, string);
    return true;
}

void lti_value_print(lti_value value, char *text, size_t room)
{
    if (lti_is_leaf(value.type)) {
        print_leaf(value, text, room);
    } else if (!print_string(value, text, room)) {
        SDL_strlcat(text, "{", room);
        for (size_t i = 0; i < lti_value_count(value) && strlen(text) + 1 < room; i++) {
            SDL_strlcat(text, i > 0 ? ", " : "", room);
            lti_value_print(lti_value_child(value, i), text, room);
        }
        SDL_strlcat(text, "}", room);
    }
}

void lti_value_print_step(lti_value value, char *path, size_t room)
{
    size_t used = strlen(path);
    if (value.name)
        snprintf(path + used, room - used, "%s%s", used > 0 && *value.name ? "." : "", value.name);
    else
        snprintf(path + used, room - used, "[%llu]", (unsigned long long)value.index);
}
