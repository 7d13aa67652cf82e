#include "columns.h"

static const struct {
    const char *name, *letters;
} names[COLUMN_COUNT] = {
    { "MsBetweenPresents", "msbetweenpresents" },
    { "frame_ms", "framems" },
    { "FrameTime", "frametime" },
    { "FrameTime (ms)", "frametimems" },
    { "Time (ms)", "timems" },
    { "Frame", "frame" },
    { "Application", "application" },
    { "ProcessID", "processid" },
    { "SwapChainAddress", "swapchainaddress" },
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

bool names_frame_time(span cell)
{
    for (int i = 0; i < COLUMN_RUNNING_TOTAL; i++)
        if (span_spells(cell, names[i].letters))
            return true;
    return span_spells(cell, "ms");
}

layout layout_of_list(void)
{
    layout list = { .format = CAPTURE_LIST, .width = 1, .filled = 1, .time = COLUMN_FRAME_TIME };
    for (int i = 0; i < COLUMN_COUNT; i++)
        list.place[i] = COLUMN_ABSENT;
    list.place[list.time] = 0;
    return list;
}

static bool has(const layout *found, column which)
{
    return found->place[which] != COLUMN_ABSENT;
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

static bool find_columns(layout *found, const row *cells)
{
    for (int i = 0; i < COLUMN_COUNT; i++)
        found->place[i] = COLUMN_ABSENT;
    for (size_t place = 0; place < cells->filled && place < CELLS_MAX; place++) {
        span cell = row_cell(cells, place);
        for (int i = 0; i < COLUMN_COUNT && cell.size; i++)
            if (!has(found, (column)i) && span_spells(cell, names[i].letters))
                found->place[i] = place;
    }
    for (int i = 0; i <= COLUMN_RUNNING_TOTAL; i++) {
        found->time = (column)i;
        if (has(found, found->time))
            return i != COLUMN_RUNNING_TOTAL || has(found, COLUMN_FRAME);
    }
    return false;
}

bool layout_from_header(layout *found, span line, row *scratch)
{
    layout best = { .filled = 1 }; /* a lone name is only the title of a list */
    for (const char *separator = ",;\t|"; *separator; separator++) {
        row_split(scratch, line, *separator);
        layout tried = { .separator = *separator,
                         .width = scratch->count,
                         .filled = scratch->filled };
        /* So is a name and its unit, "Frame time, ms", above which a comma is a decimal one. */
        if (tried.filled == 2 && span_spells(row_cell(scratch, 1), "ms"))
            continue;
        if (tried.filled > best.filled && find_columns(&tried, scratch))
            best = tried;
    }
    if (!best.separator)
        return false;
    best.format = format_of(&best);
    *found = best;
    return true;
}
