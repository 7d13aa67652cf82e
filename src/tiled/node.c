/* The tree that both formats are parsed into, and errors that point into it. */
#include "tiled/loader.h"

#include <stdarg.h>
#include <string.h>

enum {
    CAUSE_SIZE = 768
};

/* A chunk or a polygon has no name, so the nearest named thing around it tells the reader where. */
static const lti_map_node *named(const lti_map_node *node)
{
    while (node && !*lti_map_value(node, "name", "") && !lti_map_is(node, "object"))
        node = node->parent;
    return node;
}

bool lti_map_fail(lti_map_loader *loader, const lti_map_node *node, const char *format, ...)
{
    if (loader->failed)
        return false;
    loader->failed = true;
    char cause[CAUSE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);

    const lti_map_node *owner = named(node);
    if (!owner)
        lt_fail("%s", cause);
    else if (*lti_map_value(owner, "name", ""))
        lt_fail("%s \"%.80s\": %s", owner->kind, lti_map_value(owner, "name", ""), cause);
    else
        lt_fail("object %.20s: %s", lti_map_value(owner, "id", "0"), cause);

    const char *map_path = loader->map->data.path;
    const char *file = node ? node->file : map_path;
    if (node && node->line)
        lt_fail("%s:%lu: %s", file, node->line, lt_error());
    else
        lt_fail("%s: %s", file, lt_error());
    return file == map_path ? false : lt_fail("%s: in %s", map_path, lt_error());
}

lti_map_node *lti_map_add_node(lti_map_loader *loader, lti_map_node *parent, const char *kind)
{
    lti_map_node *node = parent ? lti_map_scratch(loader, 1, sizeof *node) : NULL;
    if (!node)
        return NULL;
    *node = (lti_map_node){ .kind = kind, .text = "", .file = parent->file, .parent = parent };
    if (parent->last)
        parent->last->next = node;
    else
        parent->first = node;
    parent->last = node;
    return node;
}

void lti_map_add_attribute(lti_map_loader *loader, lti_map_node *node, const char *name,
                           const char *value)
{
    lti_map_attribute *added = node && value ? lti_map_scratch(loader, 1, sizeof *added) : NULL;
    if (!added)
        return;
    added->name = lti_map_scratch_text(loader, name, strlen(name));
    added->value = lti_map_scratch_text(loader, value, strlen(value));
    added->next = node->attributes;
    node->attributes = added;
}

bool lti_map_is(const lti_map_node *node, const char *kind)
{
    return strcmp(node->kind, kind) == 0;
}

size_t lti_map_count(const lti_map_node *node, const char *kind)
{
    size_t count = 0;
    for (const lti_map_node *child = node ? node->first : NULL; child; child = child->next)
        count += lti_map_is(child, kind);
    return count;
}

const lti_map_node *lti_map_child(const lti_map_node *node, const char *kind)
{
    const lti_map_node *child = node ? node->first : NULL;
    while (child && !lti_map_is(child, kind))
        child = child->next;
    return child;
}

const char *lti_map_value(const lti_map_node *node, const char *name, const char *fallback)
{
    for (const lti_map_attribute *at = node ? node->attributes : NULL; at; at = at->next)
        if (at->name[0] == name[0] && strcmp(at->name, name) == 0)
            return at->value;
    return fallback;
}

bool lti_map_value_is(const lti_map_node *node, const char *name, const char *value)
{
    return strcmp(lti_map_value(node, name, ""), value) == 0;
}
