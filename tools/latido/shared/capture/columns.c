#include "columns.h"

#include <string.h>

static const struct {
    const char *name, *spellings;
} names[COLUMN_COUNT] = {
    { "MsBetweenPresents", "msbetweenpresents" },
    { "frame_ms", "framems" },
    { "FrameTime", "frametime" },
    { "FrameTime (ms)", "frametimems" },
    { "Time (ms)", "timems" },
    { "the frame time", NULL },
    { "Frame", "frame" },
    { "Application", "application" },
    { "ProcessID", "processid" },
    { "SwapChainAddress", "swapchainaddress" },
    { "MsBetweenDisplayChange", "msbetweendisplaychange|displayedtime" },
    { "fps", "fps" },
    { "elapsed", "elapsed" },
    { "ticks", "ticks" },
    { "dropped_ms", "droppedms" },
    { "input_ms", "inputms" },
    { "update_ms", "updatems" },
    { "draw_ms", "drawms" },
    { "present_ms", "presentms" },
    { "wait_ms", "waitms" },
};

const char *column_name(column which)
{
    return names[which].name;
}

double unit_in_ms(span word)
{
    return span_spells(word, "ms|msec|msecs|millis|milliseconds") ? 1
           : span_spells(word,
                         "us|\xC2\xB5s|\xCE\xBCs|\xB5s|usec|usecs|micros|microsecs|microseconds")
               ? 1e-3
           : span_spells(word, "ns|nsec|nanos|nanoseconds")    ? 1e-6
           : span_spells(word, "s|sec|secs|seconds|inseconds") ? 1000
                                                               : 0;
}

static bool means_time(span name)
{
    return span_spells(name, "t|time|times|zeit|tiempo|temps|tempo|tijd|tid|czas");
}

/* The mark before a word, or the first of the text. */
static int mark_before(span before)
{
    before = span_trim(before);
    return before.size ? before.at[before.size - 1] : '(';
}

/* What the words of a longer name or a sentence say. */
typedef struct wording {
    double unit_ms; /* one that is set apart, as in "(us)", "in seconds" or "us per frame" */
    int count;
    bool frame_time, clock, rate, bracketed_rate;
    bool setting; /* as "60 fps" is, which is no column's name */
} wording;

static wording wording_of(span text)
{
    wording found = { 0 };
    const char *end = text.at + text.size;
    for (span word, after = { "", 0 }; (word = span_take_last_word(&text)).size; after = word) {
        span rest = text, before = span_take_last_word(&rest);
        span onward = { word.at + word.size, (size_t)(end - word.at) - word.size };
        bool bracketed = text.size && strchr("([", mark_before(text));
        bool per_frame = unit_in_ms(word) > 0 && span_spells(onward, "perframe|frame");
        if (unit_in_ms(word) > 0 && word.at[word.size - 1] == 's' &&
            (bracketed || per_frame || span_spells(before, "in")))
            found.unit_ms = unit_in_ms(word);
        bool rate = span_spells(word, "fps|hz|rate|framerate");
        found.frame_time |= per_frame || span_spells(word, "frametime|frametimes") ||
                            (span_spells(word, "frame") && span_spells(after, "time|times"));
        found.clock |= means_time(word) || span_spells(word, "elapsed|clock");
        found.rate |= rate;
        found.bracketed_rate |= rate && bracketed;
        found.setting |=
            (*word.at >= '0' && *word.at <= '9') || span_spells(word, "target|uncapped|unlocked");
        found.count++;
    }
    return found;
}

heading heading_of(span cell)
{
    span name = cell, word = span_take_last_word(&name), before = name;
    bool follows_in = span_spells(span_take_last_word(&before), "in");
    int mark = mark_before(name);
    heading found = { .unit_ms = mark == '/' && !means_time(name) ? 0 : unit_in_ms(word) };
    name = unit_in_ms(word) == 0 ? cell : follows_in ? before : name;
    bool named = span_spells(name, "frametime|frametimes|frametimems|framems|msbetweenpresents");
    found.unit_ms = named ? unit_in_ms(word) : found.unit_ms;
    found.is_frame_time =
        named || (found.unit_ms > 0 &&
                  span_spells(name, "frame|dt|delta|deltatime|duration|interval|unit|units"));
    /* "A run of ten seconds", "Doom (US)" and "At 60 fps" say nothing of what is under them. */
    bool set_apart =
        found.unit_ms > 0 && word.at[word.size - 1] == 's' && (follows_in || strchr("([_,", mark));
    found.is_bare = span_spells(name, "") || span_spells(name, "alltimes") || means_time(name);
    found.unit_ms *= found.is_frame_time || found.is_bare || set_apart;

    wording words = wording_of(cell);
    if (found.unit_ms == 0 && words.frame_time && words.unit_ms > 0)
        found = (heading){ .unit_ms = words.unit_ms, .is_frame_time = true };
    found.may_be_clock = found.is_bare || (words.clock && !words.frame_time);
    bool is_rate = words.bracketed_rate || (words.rate && !words.setting && words.count <= 2) ||
                   span_spells(cell, "framess|framessec|framespersecond|framerate1s");
    found.is_no_time = !found.is_frame_time && !words.frame_time &&
                       (is_rate || span_spells(name, "frame|framenumber|index|timestamp"));
    return found;
}

layout layout_of_list(double unit_ms)
{
    layout list = { .format = CAPTURE_LIST,
                    .width = 1,
                    .filled = 1,
                    .time = COLUMN_OTHER_TIME,
                    .unit_ms = unit_ms };
    for (int i = 0; i < COLUMN_COUNT; i++)
        list.place[i] = i == COLUMN_OTHER_TIME ? 0 : COLUMN_ABSENT;
    return list;
}

static bool has(const layout *found, column which)
{
    return found->place[which] != COLUMN_ABSENT;
}

bool layout_has_one_time(const layout *table)
{
    return table->filled == 1U + has(table, COLUMN_FRAME) + has(table, COLUMN_FPS);
}

static capture_format format_of(const layout *found)
{
    if (found->time == COLUMN_RUNNING_TOTAL)
        return CAPTURE_FRAPS;
    if (found->time == COLUMN_FRAME_MS)
        return CAPTURE_FRAME_LOG;
    if (found->time == COLUMN_BETWEEN_PRESENTS || has(found, COLUMN_SWAP_CHAIN))
        return CAPTURE_PRESENTMON;
    if (found->time == COLUMN_FRAME_TIME && (has(found, COLUMN_FPS) || has(found, COLUMN_ELAPSED)))
        return CAPTURE_MANGOHUD;
    return CAPTURE_TABLE;
}

/* A program's own header must name one frame time with its unit, or a unit under a second alone,
 * or have a frame's number and then a time with its unit. */
static bool find_other_time(layout *found, const row *cells)
{
    int count = 0;
    for (size_t place = 0; place < cells->filled && place < CELLS_MAX; place++) {
        span cell = row_cell(cells, place), lead = row_cell(cells, 0);
        if (span_to_number(cell, &(number){ 0 }))
            return false;
        heading name = heading_of(cell);
        bool second_of_two = place == 1 && cells->filled == 2, unit_alone = unit_in_ms(cell) > 0;
        if (name.unit_ms > 0 &&
            (name.is_frame_time || (unit_alone && name.unit_ms <= 1) ||
             (second_of_two && name.may_be_clock && has(found, COLUMN_FRAME)))) {
            found->place[COLUMN_OTHER_TIME] = place;
            found->unit_ms = name.unit_ms;
            found->may_be_clock = name.may_be_clock;
            found->may_be_list = second_of_two && unit_alone && found->separator == ',' &&
                                 !heading_of(lead).is_no_time && heading_of(lead).unit_ms == 0;
            found->lead_is_time = means_time(lead);
            count++;
        }
    }
    return count == 1;
}

static bool find_columns(layout *found, const row *cells)
{
    for (int i = 0; i < COLUMN_COUNT; i++) {
        found->place[i] = COLUMN_ABSENT;
        for (size_t at = 0;
             names[i].spellings && !has(found, (column)i) && at < cells->filled && at < CELLS_MAX;
             at++)
            if (span_spells(row_cell(cells, at), names[i].spellings))
                found->place[i] = at;
    }
    for (found->time = 0; found->time < COLUMN_OTHER_TIME; found->time++)
        if (has(found, found->time) &&
            (found->time != COLUMN_RUNNING_TOTAL || has(found, COLUMN_FRAME)))
            return true;
    return find_other_time(found, cells);
}

bool layout_from_header(layout *found, span line, row *scratch)
{
    layout best = { .filled = 1 }; /* a lone name is only the title of a list */
    for (const char *separator = ",;\t|"; *separator; separator++) {
        row_split(scratch, line, *separator);
        layout tried = { .separator = *separator,
                         .width = scratch->count,
                         .filled = scratch->filled,
                         .unit_ms = 1 };
        /* So is a name and its unit, "Frame time, ms", above which a comma is a decimal one. */
        if (tried.filled == 2 && unit_in_ms(row_cell(scratch, 1)) > 0 &&
            heading_of(row_cell(scratch, 0)).is_frame_time)
            continue;
        if (tried.filled > best.filled && find_columns(&tried, scratch))
            best = tried;
    }
    best.format = format_of(&best);
    *found = best;
    return best.separator != '\0';
}
