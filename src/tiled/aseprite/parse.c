/* Aseprite's JSON, checked value by value. The first failure sticks, and later reads give zeros. */
#include "tiled/aseprite/book.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

/* The limits that docs/aseprite.md states. The first three are Aseprite's own. */
enum {
    MAX_FRAMES = 65535,
    MAX_DURATION_MS = 65535,
    MAX_REPEAT = 65535,
    MAX_NAMES = 4096, /* of tags, and of slices */
    MAX_PIXELS = 1 << 20
};

typedef struct parser {
    lti_flipbook *book;
    char place[128]; /* what is being read, for messages */
    bool failed;
} parser;

static void fail(parser *p, const char *name, const char *cause)
{
    if (!p->failed)
        lt_fail("%s: \"%s\" %s", p->place, name, cause);
    p->failed = true;
}

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

/* Aseprite puts some numbers in quotes. */
static int read_int(parser *p, const cJSON *object, const char *name, int low, int high)
{
    const cJSON *item = member(object, name);
    double value = cJSON_IsNumber(item) ? item->valuedouble : (double)NAN;
    if (cJSON_IsString(item) && *item->valuestring) {
        char *end = NULL;
        value = (double)strtol(item->valuestring, &end, 10);
        value = *end ? (double)NAN : value;
    }
    if (value >= low && value <= high && value == floor(value))
        return (int)value;
    char cause[80];
    snprintf(cause, sizeof cause, "must be a whole number from %d to %d", low, high);
    fail(p, name, item ? cause : "is missing");
    return 0;
}

static const char *read_text(parser *p, const cJSON *object, const char *name, bool is_needed)
{
    const cJSON *item = member(object, name);
    const char *text = cJSON_GetStringValue(item);
    if (!text && (item || is_needed))
        fail(p, name, item ? "must be text" : "is missing");
    text = text ? lti_aseprite_keep_text(p->book, text) : "";
    p->failed |= !text;
    return text ? text : "";
}

static lt_vec2 read_pair(parser *p, const cJSON *owner, const char *name, bool is_size)
{
    const cJSON *pair = member(owner, name);
    if (!cJSON_IsObject(pair))
        fail(p, name, pair ? "must be an object" : "is missing");
    int low = is_size ? 0 : -MAX_PIXELS;
    int x = read_int(p, pair, is_size ? "w" : "x", low, MAX_PIXELS);
    return (lt_vec2){ (float)x, (float)read_int(p, pair, is_size ? "h" : "y", low, MAX_PIXELS) };
}

static lt_rect read_rect(parser *p, const cJSON *owner, const char *name)
{
    lt_vec2 at = read_pair(p, owner, name, false), size = read_pair(p, owner, name, true);
    return (lt_rect){ at.x, at.y, size.x, size.y };
}

/* Room for the items of a list, which may be left out. */
static void *make_room(parser *p, const cJSON *list, int limit, size_t item_size, int *count)
{
    *count = cJSON_GetArraySize(list);
    if (*count > limit) {
        char cause[80];
        snprintf(cause, sizeof cause, "holds more than the limit of %d", limit);
        fail(p, list->string, cause);
    }
    void *room = p->failed ? NULL : lti_arena_take(&p->book->arena, (size_t)*count * item_size);
    p->failed |= !room;
    return room;
}

static const cJSON *read_list(parser *p, const cJSON *owner, const char *name)
{
    const cJSON *list = member(owner, name);
    if (list && !cJSON_IsArray(list))
        fail(p, name, "must be an array");
    return list;
}

static lt_flipbook_frame read_frame(parser *p, const cJSON *json, lt_vec2 image_size)
{
    lt_flipbook_frame frame = { .source = read_rect(p, json, "frame") };
    lt_rect *source = &frame.source;
    frame.duration_ms = read_int(p, json, "duration", 1, MAX_DURATION_MS);
    if (cJSON_IsTrue(member(json, "rotated")))
        fail(p, "rotated", "is true; export the sheet without turning its frames");
    if (source->x < 0 || source->y < 0 || source->x + source->width > image_size.x ||
        source->y + source->height > image_size.y)
        fail(p, "frame", "lies outside the image");
    if (member(json, "spriteSourceSize")) {
        lt_rect kept = read_rect(p, json, "spriteSourceSize");
        frame.offset = (lt_vec2){ kept.x, kept.y };
        /* Inner padding is counted in the frame, and not in the part that it keeps. */
        float padding = (source->width - kept.width) / 2;
        if (padding > 0 && padding == (source->height - kept.height) / 2)
            *source =
                (lt_rect){ source->x + padding, source->y + padding, kept.width, kept.height };
    }
    frame.size = member(json, "sourceSize") ? read_pair(p, json, "sourceSize", true)
                                            : (lt_vec2){ source->width, source->height };
    return frame;
}

/* The number in which a frame's name differs from the first one's, or -1. */
static long number_in(const char *name, const char *first)
{
    const char *digits = "0123456789";
    size_t end = strlen(first);
    while (end > 0 && !strchr(digits, first[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && strchr(digits, first[start - 1]))
        start--;
    if (strncmp(name, first, start) != 0 || strspn(name + start, digits) == 0)
        return -1;
    char *rest = NULL;
    long number = strtol(name + start, &rest, 10);
    return strcmp(rest, first + end) == 0 ? number : -1;
}

/* A tool may reorder a hash: sorting puts "run 10" before "run 2". So frames whose names are
 * numbered in a row go by those numbers. This is the first of them, or -1. */
static long find_first_number(const cJSON *frames, int count)
{
    if (!cJSON_IsObject(frames))
        return -1;
    const char *first = frames->child->string;
    long low = number_in(first, first), high = low;
    for (const cJSON *at = frames->child->next; at && low >= 0; at = at->next) {
        long number = number_in(at->string, first);
        low = number < low ? number : low;
        high = number > high ? number : high;
    }
    return low >= 0 && high - low == count - 1 ? low : -1;
}

static void read_frames(parser *p, const cJSON *list, lt_vec2 image_size)
{
    lt_flipbook *book = &p->book->data;
    lt_flipbook_frame *frames = make_room(p, list, MAX_FRAMES, sizeof *frames, &book->frame_count);
    book->frames = frames;
    long start = find_first_number(list, book->frame_count);
    int index = 0;
    for (const cJSON *at = list->child; at && !p->failed; at = at->next, index++) {
        int place = start < 0 ? index : (int)(number_in(at->string, list->child->string) - start);
        snprintf(p->place, sizeof p->place, "frame %d", place);
        if (frames[place].duration_ms > 0)
            fail(p, at->string, "has the number of another frame");
        frames[place] = read_frame(p, at, image_size);
    }
}

static const char *read_name(parser *p, const cJSON *json, const char *kind, int index)
{
    snprintf(p->place, sizeof p->place, "%s %d", kind, index);
    const char *name = read_text(p, json, "name", true);
    snprintf(p->place, sizeof p->place, "%s \"%.80s\"", kind, name);
    return name;
}

static lt_flipbook_tag read_tag(parser *p, const cJSON *json, int index)
{
    lt_flipbook_tag tag = { .name = read_name(p, json, "tag", index) };
    tag.data = read_text(p, json, "data", false);
    tag.first = read_int(p, json, "from", 0, MAX_FRAMES);
    tag.last = read_int(p, json, "to", tag.first, MAX_FRAMES);
    if (tag.last >= p->book->data.frame_count) {
        char cause[128];
        snprintf(cause, sizeof cause,
                 "is %d, but the last frame is %d; export all the frames, with Ignore Empty off",
                 tag.last, p->book->data.frame_count - 1);
        fail(p, "to", cause);
    }
    if (member(json, "repeat"))
        tag.repeat = read_int(p, json, "repeat", 0, MAX_REPEAT);
    const char *direction = read_text(p, json, "direction", false);
    bool is_both = strcmp(direction, "pingpong_reverse") == 0;
    tag.reverse = is_both || strcmp(direction, "reverse") == 0;
    tag.ping_pong = is_both || strcmp(direction, "pingpong") == 0;
    if (!tag.reverse && !tag.ping_pong && *direction && strcmp(direction, "forward") != 0)
        fail(p, "direction", "must be forward, reverse, pingpong or pingpong_reverse");
    return tag;
}

/* The file measures a centre and a pivot from the slice's own corner. */
static lt_flipbook_key read_key(parser *p, const cJSON *json, int least_frame)
{
    lt_flipbook_key key = { .frame = read_int(p, json, "frame", least_frame, MAX_FRAMES) };
    key.bounds = read_rect(p, json, "bounds");
    if (member(json, "center")) {
        key.center = read_rect(p, json, "center");
        key.center.x += key.bounds.x;
        key.center.y += key.bounds.y;
    }
    key.has_pivot = member(json, "pivot") != NULL;
    if (key.has_pivot)
        key.pivot = read_pair(p, json, "pivot", false);
    key.pivot = lt_add2(key.pivot, (lt_vec2){ key.bounds.x, key.bounds.y });
    return key;
}

static lt_flipbook_slice read_slice(parser *p, const cJSON *json, int index)
{
    lt_flipbook_slice slice = { .name = read_name(p, json, "slice", index) };
    slice.data = read_text(p, json, "data", false);
    const cJSON *list = read_list(p, json, "keys");
    lt_flipbook_key *keys = make_room(p, list, MAX_FRAMES, sizeof *keys, &slice.key_count);
    const cJSON *at = list ? list->child : NULL;
    for (int i = 0; at && !p->failed; at = at->next, i++)
        keys[i] = read_key(p, at, i ? keys[i - 1].frame + 1 : 0);
    slice.keys = keys;
    return slice;
}

static void read_export(parser *p, const cJSON *root, const char **image)
{
    lt_flipbook *book = &p->book->data;
    const cJSON *frames = member(root, "frames"), *meta = member(root, "meta");
    if (!cJSON_IsArray(frames) && !cJSON_IsObject(frames))
        fail(p, "frames", "is missing, so this is not a sprite sheet's data from Aseprite");
    else if (!frames->child)
        fail(p, "frames", "is empty");
    if (meta && !cJSON_IsObject(meta))
        fail(p, "meta", "must be an object");
    *image = read_text(p, meta, "image", false);
    lt_vec2 image_size = member(meta, "size") ? read_pair(p, meta, "size", true)
                                              : (lt_vec2){ MAX_PIXELS, MAX_PIXELS };
    const cJSON *tag_list = read_list(p, meta, "frameTags"),
                *slice_list = read_list(p, meta, "slices");
    lt_flipbook_tag *tags = make_room(p, tag_list, MAX_NAMES, sizeof *tags, &book->tag_count);
    lt_flipbook_slice *slices =
        make_room(p, slice_list, MAX_NAMES, sizeof *slices, &book->slice_count);
    if (p->failed)
        return;
    book->tags = tags;
    book->slices = slices;
    read_frames(p, frames, image_size);
    const cJSON *at = tag_list ? tag_list->child : NULL;
    for (int i = 0; at && !p->failed; at = at->next, i++)
        tags[i] = read_tag(p, at, i);
    at = slice_list ? slice_list->child : NULL;
    for (int i = 0; at && !p->failed; at = at->next, i++)
        slices[i] = read_slice(p, at, i);
}

bool lti_aseprite_parse(lti_flipbook *book, const char *text, const char **image)
{
    const char *end = text;
    cJSON *root = cJSON_ParseWithOpts(text, &end, true);
    if (!root) {
        int line = 1;
        for (const char *at = text; at < end; at++)
            line += *at == '\n';
        const char *last = strrchr(text, '}');
        bool is_cut = !*end || (*text == '{' && (!last || last < end));
        return lt_fail("line %d: the JSON is %s", line, is_cut ? "cut short" : "malformed");
    }
    parser p = { .book = book, .place = "the sheet" };
    read_export(&p, root, image);
    cJSON_Delete(root);
    return !p.failed;
}
