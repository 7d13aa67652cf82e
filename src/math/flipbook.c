#include <latido/flipbook.h>

#include <string.h>

enum {
    DEFAULT_UPS = 60,
    MS_IN_A_SECOND = 1000
};

/* An animation as a walk from its first frame to the far end. */
typedef struct walk {
    const lt_flipbook_frame *frames;
    int start, end, step;
    int64_t total_ms;
    int repeat;
    bool turns;
} walk;

static bool find_walk(const lt_flipbook *book, const char *name, walk *found)
{
    if (!book)
        return false;
    const lt_flipbook_tag whole = { .last = book->frame_count - 1 }, *tag = name ? NULL : &whole;
    for (int i = 0; !tag && i < book->tag_count; i++)
        tag = strcmp(book->tags[i].name, name) == 0 ? &book->tags[i] : NULL;
    if (!tag)
        return false;
    *found = (walk){ .frames = book->frames,
                     .start = tag->reverse ? tag->last : tag->first,
                     .end = tag->reverse ? tag->first : tag->last,
                     .step = tag->reverse ? -1 : 1,
                     .repeat = tag->repeat,
                     .turns = tag->ping_pong && tag->first < tag->last };
    for (int i = tag->first; i <= tag->last; i++)
        found->total_ms += book->frames[i].duration_ms;
    return found->total_ms > 0;
}

static int frame_after(const walk *w, int frame, int step, int64_t ms)
{
    for (; ms >= w->frames[frame].duration_ms; frame += step)
        ms -= w->frames[frame].duration_ms;
    return frame;
}

/* Of a ping-pong's pass, which leaves out the frame that it sets off from. */
static int64_t pass_ms(const walk *w, int from)
{
    return w->total_ms - w->frames[from].duration_ms;
}

static int ping_pong_frame(const walk *w, int64_t ms)
{
    ms -= w->frames[w->start].duration_ms;
    if (ms < 0)
        return w->start;
    int64_t out = pass_ms(w, w->start), round = out + pass_ms(w, w->end), into = ms % round;
    if (w->repeat > 0 && ms / round * 2 + (into >= out) >= w->repeat)
        return w->repeat % 2 ? w->end : w->start;
    return into < out ? frame_after(w, w->start + w->step, w->step, into)
                      : frame_after(w, w->end - w->step, -w->step, into - out);
}

int lt_flipbook_frame_at(const lt_flipbook *book, const char *tag, int64_t ticks, int ups)
{
    const int64_t most = INT64_MAX / MS_IN_A_SECOND;
    walk w;
    if (!find_walk(book, tag, &w))
        return -1;
    ticks = ticks < 0 ? 0 : ticks > most ? most : ticks;
    int64_t ms = ticks * MS_IN_A_SECOND / (ups > 0 ? ups : DEFAULT_UPS);
    if (w.turns)
        return ping_pong_frame(&w, ms);
    if (w.repeat > 0 && ms / w.total_ms >= w.repeat)
        return w.end;
    return frame_after(&w, w.start, w.step, ms % w.total_ms);
}

int64_t lt_flipbook_ticks(const lt_flipbook *book, const char *tag, int ups)
{
    walk w;
    if (!find_walk(book, tag, &w))
        return 0;
    int64_t ms = w.total_ms * (w.repeat > 0 ? w.repeat : 1);
    if (w.turns && w.repeat == 0)
        ms = pass_ms(&w, w.start) + pass_ms(&w, w.end);
    else if (w.turns)
        ms = w.total_ms + (w.repeat - 1) / 2 * pass_ms(&w, w.start) +
             w.repeat / 2 * pass_ms(&w, w.end);
    int64_t rate = ups > 0 ? ups : DEFAULT_UPS;
    if (ms > (INT64_MAX - MS_IN_A_SECOND) / rate)
        return INT64_MAX;
    return (ms * rate + MS_IN_A_SECOND - 1) / MS_IN_A_SECOND;
}

const lt_flipbook_key *lt_flipbook_slice_at(const lt_flipbook *book, const char *name, int frame)
{
    for (int i = 0; book && name && i < book->slice_count; i++) {
        const lt_flipbook_slice *slice = &book->slices[i];
        if (strcmp(slice->name, name) != 0)
            continue;
        const lt_flipbook_key *key = NULL;
        for (int j = 0; j < slice->key_count && slice->keys[j].frame <= frame; j++)
            key = &slice->keys[j];
        return key && key->bounds.width > 0 && key->bounds.height > 0 ? key : NULL;
    }
    return NULL;
}
