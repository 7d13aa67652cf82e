/* The tree that both formats are parsed into, and errors that point into it. */
#include "tiled/loader.h"

#include <stdarg.h>
#include <string.h>

enum {
    CAUSE_SIZE = 768,
    MESSAGE_SIZE = 4096,
    MAX_WARNINGS = 8 /* for a map: one cause can be in thousands of cells */
};

/* A chunk or a polygon has no name, so the nearest named thing around it tells the reader where. */
static const lti_map_node *named(const lti_map_node *node)
{
    while (node && !*lti_map_value(node, "name", "") && !lti_map_is(node, "object"))
        node = node->parent;
    return node;
}

/* Writes the cause with its place: the file, the line, and the name of what it is in. */
static void describe(const lti_map_loader *loader, const lti_map_node *node, const char *cause,
                     char message[MESSAGE_SIZE])
{
    char line[24] = "", what[128] = "";
    const lti_map_node *owner = named(node);
    if (owner && *lti_map_value(owner, "name", ""))
        snprintf(what, sizeof what, "%.30s \"%.80s\": ", owner->kind,
                 lti_map_value(owner, "name", ""));
    else if (owner)
        snprintf(what, sizeof what, "object %.20s: ", lti_map_value(owner, "id", "0"));
    if (node && node->line)
        snprintf(line, sizeof line, ":%lu", node->line);
    const char *map_path = loader->map->data.path, *file = node ? node->file : map_path;
    snprintf(message, MESSAGE_SIZE, "%s%s%s%s: %s%s", file == map_path ? "" : map_path,
             file == map_path ? "" : ": in ", file, line, what, cause);
}

bool lti_map_fail(lti_map_loader *loader, const lti_map_node *node, const char *format, ...)
{
    if (loader->failed)
        return false;
    loader->failed = true;
    char cause[CAUSE_SIZE], message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    describe(loader, node, cause, message);
    return lt_fail("%s", message);
}

void lti_map_warn(lti_map_loader *loader, const lti_map_node *node, const char *format, ...)
{
    if (loader->failed || loader->warnings > MAX_WARNINGS)
        return;
    if (loader->warnings++ == MAX_WARNINGS) {
        lt_log(LT_LOG_WARNING, "%s: further warnings are left out", loader->map->data.path);
        return;
    }
    char cause[CAUSE_SIZE], message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    describe(loader, node, cause, message);
    lt_log(LT_LOG_WARNING, "%s", message);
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
