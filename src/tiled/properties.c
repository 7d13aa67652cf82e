/* Custom properties. A list is sorted by name, as Tiled shows it. */
#include "tiled/loader.h"

#include <stdlib.h>
#include <string.h>

static int compare_name(const void *name, const void *property)
{
    return strcmp(name, ((const lt_map_property *)property)->name);
}

const lt_map_property *lt_map_property_find(lt_map_properties properties, const char *name)
{
    if (properties.count == 0 || !name)
        return NULL;
    return bsearch(name, properties.items, properties.count, sizeof(lt_map_property), compare_name);
}

double lt_map_property_number(lt_map_properties properties, const char *name, double fallback)
{
    const lt_map_property *property = lt_map_property_find(properties, name);
    if (property && property->type == LT_MAP_BOOL)
        return property->number;
    double number = 0;
    const char *end = property ? lti_map_parse_number(property->text, &number) : NULL;
    return end && !*end ? number : fallback;
}

bool lt_map_property_bool(lt_map_properties properties, const char *name, bool fallback)
{
    const char *text = lt_map_property_text(properties, name, "");
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return *text == 't';
    return lt_map_property_number(properties, name, fallback) != 0;
}

const char *lt_map_property_text(lt_map_properties properties, const char *name,
                                 const char *fallback)
{
    const lt_map_property *property = lt_map_property_find(properties, name);
    return property ? property->text : fallback;
}

/* A type that a later Tiled adds is read as a string. */
static lt_map_property_type read_type(const lti_map_node *node)
{
    static const char *const names[] = { "string", "int",    "float", "bool", "color",
                                         "file",   "object", "class", "list" };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (lti_map_value_is(node, "type", names[i]))
            return (lt_map_property_type)i;
    return LT_MAP_STRING;
}

static lt_map_properties read_items(lti_map_loader *loader, const lti_map_node *list);

static lt_map_property read_property(lti_map_loader *loader, const lti_map_node *node)
{
    lt_map_property property = { .type = read_type(node), .path = "" };
    property.name = lti_map_string(loader, node, "name", "");
    property.custom_type = lti_map_string(loader, node, "propertytype", "");
    /* Text of several lines is the element's content. */
    property.text = lti_map_keep_text(loader, lti_map_value(node, "value", node->text));
    switch (property.type) {
    case LT_MAP_INT:
    case LT_MAP_FLOAT:
    case LT_MAP_OBJECT:
        property.number = lti_map_number(loader, node, "value", 0);
        break;
    case LT_MAP_BOOL:
        property.number = lti_map_bool(loader, node, "value", false);
        property.text = property.number != 0 ? "true" : "false";
        break;
    case LT_MAP_COLOR:
        property.color = lti_map_color(loader, node, "value", property.color);
        break;
    case LT_MAP_FILE:
        property.path = lti_map_path(loader, node->file, property.text);
        break;
    case LT_MAP_CLASS:
        property.text = "";
        property.members = lti_map_read_properties(loader, node);
        break;
    case LT_MAP_LIST:
        property.text = "";
        property.members = read_items(loader, node);
        break;
    case LT_MAP_STRING:
        break;
    }
    return property;
}

static lt_map_properties read_items(lti_map_loader *loader, const lti_map_node *list)
{
    const lti_map_node *converted = lti_map_child(list, "properties"); /* from JSON */
    const char *kind = converted ? "property" : "item";
    list = converted ? converted : list;
    lt_map_property *items = lti_map_keep(loader, lti_map_count(list, kind), sizeof *items);
    size_t count = 0;
    for (const lti_map_node *at = list->first; at && items; at = at->next)
        if (lti_map_is(at, kind))
            items[count++] = read_property(loader, at);
    return (lt_map_properties){ items, count };
}

typedef struct entry {
    const char *name;
    const lti_map_node *node;
    size_t place;
} entry;

static int compare_entries(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

lt_map_properties lti_map_read_properties(lti_map_loader *loader, const lti_map_node *owner)
{
    const lti_map_node *list = lti_map_child(owner, "properties");
    size_t total = lti_map_count(list, "property");
    entry *entries = total ? lti_map_scratch(loader, total, sizeof *entries) : NULL;
    lt_map_property *items = entries ? lti_map_keep(loader, total, sizeof *items) : NULL;
    if (!items)
        return (lt_map_properties){ 0 };
    size_t place = 0, count = 0;
    for (const lti_map_node *at = list->first; at; at = at->next) {
        if (lti_map_is(at, "property")) {
            entries[place] = (entry){ lti_map_value(at, "name", ""), at, place };
            place++;
        }
    }
    qsort(entries, total, sizeof *entries, compare_entries);
    for (size_t i = 0; i < total; i++) /* of two with one name, the later counts */
        if (i + 1 == total || strcmp(entries[i].name, entries[i + 1].name) != 0)
            items[count++] = read_property(loader, entries[i].node);
    return (lt_map_properties){ items, count };
}

/* What is inherited is shared, not copied, but whoever walks the map meets it each time. */
static void charge(lti_map_loader *loader, lt_map_properties properties)
{
    for (size_t i = 0; i < properties.count && !loader->failed; i++) {
        const lt_map_property *p = &properties.items[i];
        size_t text = strlen(p->name) + strlen(p->text) + strlen(p->custom_type);
        if (lti_map_charge(loader, sizeof *p + text, 1))
            charge(loader, p->members);
    }
}

lt_map_properties lti_map_inherit(lti_map_loader *loader, lt_map_properties own,
                                  lt_map_properties base)
{
    charge(loader, base);
    if (own.count == 0 || base.count == 0)
        return own.count ? own : base;
    lt_map_property *items = lti_map_keep(loader, own.count + base.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0, j = 0; items && (i < own.count || j < base.count); count++) {
        int order = i == own.count    ? 1
                    : j == base.count ? -1
                                      : strcmp(own.items[i].name, base.items[j].name);
        items[count] = order <= 0 ? own.items[i] : base.items[j];
        if (order == 0 && items[count].type == LT_MAP_CLASS && base.items[j].type == LT_MAP_CLASS)
            items[count].members =
                lti_map_inherit(loader, own.items[i].members, base.items[j].members);
        i += order <= 0;
        j += order >= 0;
    }
    return (lt_map_properties){ items, count };
}
