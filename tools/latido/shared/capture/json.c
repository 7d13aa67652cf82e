/* CapFrameX's own format. */
#include "rows.h"

#ifdef TOOL_HAS_CJSON

#include <cJSON.h>
#include <string.h>

enum {
    MOST_MIB = 128 /* cJSON takes many times as much */
};

static bool read_run(rows *state, const cJSON *run, span process)
{
    const cJSON *data = cJSON_GetObjectItem(run, "CaptureData"), *time;
    const cJSON *shown = cJSON_GetArrayItem(cJSON_GetObjectItem(data, "MsBetweenDisplayChange"), 0);
    cJSON_ArrayForEach(time, cJSON_GetObjectItem(data, "MsBetweenPresents"))
    {
        double ms = time->valuedouble, shown_ms = shown ? shown->valuedouble : 0;
        shown = shown ? shown->next : NULL;
        if (ms < 0 || ms > CAPTURE_LONGEST_MS ||
            (cJSON_IsString(time) && strcmp(time->valuestring, "NaN") != 0))
            return lt_fail("MsBetweenPresents holds what is not a number from 0 to 1e12");
        if (!(ms > 0 ? rows_add_frame(state, process, ms, shown_ms) : rows_skip_unmeasured(state)))
            return false;
    }
    return true;
}

bool json_read(rows *state, lines *reader)
{
    if (!lines_look_ahead(reader, (MOST_MIB << 20) + 1))
        return false;
    span text = { reader->text, reader->size };
    if (text.size > MOST_MIB << 20)
        return lt_fail("the JSON is larger than the limit of %d MiB", MOST_MIB);
    const char *stop = text.at;
    cJSON *record = cJSON_ParseWithLengthOpts(text.at, text.size + 1, &stop, true);
    for (const char *at = text.at; !record && at < stop; at++)
        state->line.number += *at == '\n';
    if (!record)
        return lt_fail("the JSON is damaged or cut short");
    const char *name = cJSON_GetStringValue(
        cJSON_GetObjectItem(cJSON_GetObjectItem(record, "Info"), "ProcessName"));
    state->layout = layout_of_list(1);
    state->layout.format = CAPTURE_CAPFRAMEX;
    bool ok = true;
    for (const cJSON *run = cJSON_GetArrayItem(cJSON_GetObjectItem(record, "Runs"), 0); ok && run;
         run = run->next)
        ok = read_run(state, run, (span){ name ? name : "", name ? strlen(name) : 0 });
    cJSON_Delete(record);
    return ok && (state->result->frames ||
                  lt_fail("no frames: of JSON, only CapFrameX's is read, with its times in Runs, "
                          "CaptureData, MsBetweenPresents"));
}

#else

bool json_read(rows *state, lines *reader)
{
    (void)state;
    (void)reader;
    return lt_fail("JSON needs cJSON, which this build lacks");
}

#endif
