/* Reads a .layout file. It lasts one build, and so is no stored format. A line is one of:
 *
 *     layout 1
 *     KIND SIZE                      a type; types are numbered from 0, and the last is the state's
 *     array COUNT TYPE               a type too
 *     field TYPE OFFSET BITS NAME    of the struct or union above
 *     name VALUE NAME                of the enum above
 *     warning TEXT
 *     state NAME                     the last line */
#include "layout/layout.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_SIZE = 16 << 20,
    MAX_TYPE_SIZE = INT32_MAX
};

typedef struct reader {
    lti_layout *layout;
    size_t type_count, member_count;
    char *at;
    bool ok;
} reader;

static bool take_word(reader *r, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(r->at, word, length) != 0 || r->at[length] != ' ')
        return false;
    r->at += length + 1;
    return true;
}

static uint64_t take_number(reader *r, uint64_t most)
{
    char *start = r->at;
    uint64_t number = strtoull(start, &r->at, 10);
    r->ok &= r->at > start && number <= most;
    r->at += *r->at == ' ';
    return r->ok ? number : 0;
}

/* One of the first `count` types, so that none can hold itself. */
static const lti_type *take_type(reader *r, size_t count)
{
    r->ok &= count > 0;
    return &r->layout->types[take_number(r, count - 1)];
}

static void read_type(reader *r, lti_kind kind)
{
    lti_type type = { .kind = kind, .members = r->layout->members + r->member_count };
    if (kind == LTI_KIND_ARRAY) {
        type.count = (size_t)take_number(r, MAX_TYPE_SIZE);
        type.item = take_type(r, r->type_count);
        r->ok &= (uint64_t)type.count * type.item->size <= MAX_TYPE_SIZE;
        type.size = type.count * type.item->size;
    } else {
        type.size = (size_t)take_number(r, kind < LTI_KIND_BYTES ? 8 : MAX_TYPE_SIZE);
        r->ok &= type.size > 0 || kind >= LTI_KIND_BYTES;
    }
    r->layout->types[r->type_count++] = type;
}

static void read_member(reader *r, bool is_field)
{
    lti_type *owner = &r->layout->types[r->type_count - 1];
    lti_member member = { 0 };
    if (is_field) {
        member.type = take_type(r, r->type_count - 1);
        member.value = take_number(r, 8 * (uint64_t)owner->size);
        member.bits = (unsigned)take_number(r, 64);
    } else {
        member.value = take_number(r, UINT64_MAX);
    }
    member.name = r->at;
    r->ok &= is_field ? owner->kind > LTI_KIND_ARRAY : lti_is_leaf(owner);
    r->layout->members[r->member_count++] = member;
    owner->count++;
}

static void read_line(reader *r)
{
    static const char *const kinds[] = { "signed",  "unsigned", "char",  "bool",   "float",
                                         "pointer", "bytes",    "array", "struct", "union" };
    lti_layout *layout = r->layout;
    for (lti_kind kind = 0; kind <= LTI_KIND_UNION; kind++) {
        if (take_word(r, kinds[kind])) {
            read_type(r, kind);
            return;
        }
    }
    if (take_word(r, "warning")) {
        if (layout->warning_count < LTI_MAX_LAYOUT_WARNINGS)
            layout->warnings[layout->warning_count++] = r->at;
    } else if (r->type_count > 0 && take_word(r, "state")) {
        layout->name = r->at;
        layout->root = &layout->types[r->type_count - 1];
    } else {
        bool is_field = take_word(r, "field");
        r->ok &= r->type_count > 0 && (is_field || take_word(r, "name"));
        if (r->ok)
            read_member(r, is_field);
    }
}

static bool parse(lti_layout *layout, const char *path)
{
    static const char heading[] = "layout 1\n";
    size_t lines = 1;
    for (const char *at = layout->text; *at; at++)
        lines += *at == '\n';
    layout->types = lt_alloc(lines, sizeof *layout->types);
    layout->members = lt_alloc(lines, sizeof *layout->members);
    if (!layout->types || !layout->members)
        return false;
    reader r = { .layout = layout, .ok = strncmp(layout->text, heading, strlen(heading)) == 0 };
    r.at = r.ok ? layout->text + strlen(heading) : NULL;
    for (char *end; r.ok && (end = strchr(r.at, '\n')); r.at = end + 1) {
        *end = '\0';
        read_line(&r);
    }
    return (r.ok && layout->root) ||
           lt_fail("%s: damaged, or from another release of Latido; build the game again", path);
}

lti_layout *lti_layout_read(const char *path)
{
    lti_layout *layout = lt_alloc(1, sizeof *layout);
    if (!layout)
        return NULL;
    layout->text = lt_file_read(path, MAX_FILE_SIZE, NULL);
    if (layout->text && parse(layout, path))
        return layout;
    lti_layout_destroy(layout);
    return NULL;
}

void lti_layout_destroy(lti_layout *layout)
{
    if (!layout)
        return;
    lt_free(layout->text);
    lt_free(layout->types);
    lt_free(layout->members);
    lt_free(layout);
}

bool lti_layout_fits(const lti_layout *layout, size_t size)
{
    const lti_type *last = layout->root;
    uint64_t offset = 0;
    for (; last->kind == LTI_KIND_STRUCT && last->count > 0;
         last = last->members[last->count - 1].type)
        offset += last->members[last->count - 1].value / 8;
    bool ends_in_array = last->kind == LTI_KIND_ARRAY && size >= offset;
    return size == layout->root->size ||
           (ends_in_array && (last->count == 0 || size < layout->root->size)) ||
           lt_fail(
               "the state has %llu bytes, but `%s`, which latido_live names as its type, has %llu",
               (unsigned long long)size, layout->name, (unsigned long long)layout->root->size);
}
