#include "report_html.h"

#include "charts.h"

#include <math.h>

static const char style[] =
    ":root{color-scheme:light dark;--page:#f4f5f7;--card:#fff;--ink:#1c2230;--faint:#626c80;"
    "--rule:#e2e5eb;--main:#2563c9;--range:#9dbdf0;--alert:#d13b3b;--idle:#d5d9e1}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#12151c;--card:#1b202b;--ink:#e6e9f0;"
    "--faint:#98a2b6;--rule:#2d3444;--main:#7db0ff;--range:#3c5c92;--alert:#ff7b72;"
    "--idle:#394153}}\n"
    "body{margin:0 auto;max-width:1060px;padding:24px 16px;background:var(--page);"
    "color:var(--ink);font:15px/1.45 system-ui,sans-serif}\n"
    "h1{margin:0;font-size:26px}h1,p{overflow-wrap:anywhere}h2{margin:0;font-size:16px}\n"
    "p{margin:2px 0 10px;color:var(--faint)}\n"
    "section,.note{background:var(--card);border:1px solid var(--rule);border-radius:10px;"
    "padding:14px 16px;margin:0 0 12px;overflow-x:auto}\n"
    ".note{border-left:4px solid var(--alert);color:var(--ink)}\n"
    ".tiles,.pair{display:grid;gap:0 12px;grid-template-columns:repeat(auto-fit,minmax(130px,1fr))}"
    ".pair{grid-template-columns:repeat(auto-fit,minmax(min(340px,100%),1fr))}\n"
    ".tiles section{color:var(--faint)}.tiles b{display:block;font-size:26px;color:var(--ink)}\n"
    "table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:5px 8px;text-align:right;border-bottom:1px solid var(--rule)}"
    "tr:last-child td{border:0}th{color:var(--faint);font-weight:500}"
    "tr>:first-child{text-align:left;white-space:nowrap}\n"
    ".chart{display:block;width:calc(100% - 52px);margin-left:40px}svg{overflow:visible}"
    "path{vector-effect:non-scaling-stroke}text{fill:var(--faint);font-size:12px}"
    "text.x{text-anchor:middle}text.y{text-anchor:end}\n"
    "line{stroke:var(--rule)}.range{stroke:var(--range);stroke-width:1.4;stroke-linecap:round}"
    ".line{fill:none;stroke:var(--main);stroke-linejoin:round}.bold{stroke-width:2}"
    ".limit{stroke:var(--alert);stroke-dasharray:5 4}circle{fill:var(--alert)}"
    "rect{fill:var(--main)}\n"
    ".input{color:#b06fd8}.update{color:#ec9a29}.draw{color:#3b82e0}.present{color:#35b08a}"
    ".wait{color:var(--idle)}.input,.update,.draw,.present,.wait{fill:currentColor}\n"
    "i{display:inline-block;width:11px;height:11px;margin-right:8px;border-radius:3px;"
    "background:currentColor}\n";

/* A page gets passed around, and the folders above a file may name its owner. */
static const char *without_folders(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

static void add_heading(page *out, const char *source, const capture *frames, const figures *result)
{
    const char *title = *frames->name.process ? frames->name.process : without_folders(source);
    page_add(out, "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
                  "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
                  "<meta http-equiv='Content-Security-Policy' "
                  "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>");
    page_add_text(out, title);
    page_add(out, ": frame times</title>\n<style>\n%s</style>\n</head>\n<body>\n<h1>", style);
    page_add_text(out, title);
    page_add(out, "</h1>\n<p>%zu %s, %.2f s, from ", frames->frames,
             frames->sampled_ms > 0 ? "samples" : "frames", result->seconds);
    page_add_text(out, without_folders(source));
    page_add(out, " (%s)", capture_format_name(frames->format));

    char label[CAPTURE_LABEL_SIZE];
    stream_label(&frames->name, label);
    if (*label) {
        page_add(out, "<br>Stream: ");
        page_add_text(out, label);
        if (frames->stream_count > 1)
            page_add(out, " (one of %zu)", frames->stream_count);
    }
    page_add(out, "</p>\n");
    for (int i = 0; i < frames->note_count; i++) {
        page_add(out, "<p class='note'>Note: ");
        page_add_text(out, frames->notes[i]);
        page_add(out, ".</p>\n");
    }
}

static void add_tile(page *out, double value, int decimals, const char *name)
{
    if (value < INFINITY)
        page_add(out, "<section><b>%.*f</b>%s</section>\n", decimals, value, name);
}

static void add_tiles(page *out, const figures *result)
{
    page_add(out, "<div class='tiles'>\n");
    add_tile(out, result->average_fps, 2, "average fps");
    add_tile(out, result->low_1pct_fps, 2, "1% low fps");
    add_tile(out, result->frame.p50_ms, 2, "median ms");
    add_tile(out, result->frame.p99_ms, 2, "p99 ms");
    add_tile(out, result->frame.max_ms, 2, "longest ms");
    add_tile(out, (double)result->hitches, 0, result->hitches == 1 ? "hitch" : "hitches");
    page_add(out, "</div>\n");
}

static void begin_section(page *out, const char *title, const char *explanation)
{
    page_add(out, "<section>\n<h2>%s</h2>\n<p>%s</p>\n", title, explanation);
}

static void add_phases(page *out, const capture *frames, const figures *result)
{
    begin_section(out, "Where the time goes",
                  "With vsync, present includes the wait for the screen.");
    chart_phases(out, frames, result);
    page_add(out, "<table>\n<tr><th>ms<th>mean<th>median<th>p95<th>p99<th>longest\n");
    for (int i = 0; i < CAPTURE_PHASE_COUNT; i++) {
        const spread *times = &result->phases[i];
        if (frames->phase_ms[i])
            page_add(out, "<tr><td><i class='%s'></i>%s<td>%.2f<td>%.2f<td>%.2f<td>%.2f<td>%.2f\n",
                     capture_phase_name(i), capture_phase_name(i), times->mean_ms, times->p50_ms,
                     times->p95_ms, times->p99_ms, times->max_ms);
    }
    page_add(out, "</table>\n");
    if (frames->ticks >= 0 && frames->dropped_ms >= 0)
        page_add(out, "<p>%.0f ticks, %.2f a second; %.2f ms dropped.</p>\n", frames->ticks,
                 frames->ticks / result->seconds, frames->dropped_ms);
    page_add(out, "</section>\n");
}

static void add_longest(page *out, const capture *frames, const figures *result)
{
    begin_section(out, "Longest frames", "Frames count from 0.");
    page_add(out, "<table>\n<tr><th>frame<th>starts at (s)<th>ms");
    for (int phase = 0; phase < CAPTURE_PHASE_COUNT; phase++)
        if (frames->phase_ms[phase])
            page_add(out, "<th>%s", capture_phase_name(phase));
    for (int i = 0; i < result->worst_count; i++) {
        slow_frame frame = result->worst[i];
        double start_seconds = frames->sampled_ms > 0
                                   ? (double)frame.index * frames->sampled_ms / 1000
                                   : frame.start_seconds;
        page_add(out, "\n<tr><td>%zu<td>%.2f<td>%.2f", frame.index, start_seconds,
                 frames->frame_ms[frame.index]);
        for (int phase = 0; phase < CAPTURE_PHASE_COUNT; phase++)
            if (frames->phase_ms[phase])
                page_add(out, "<td>%.2f", frames->phase_ms[phase][frame.index]);
    }
    page_add(out, "\n</table>\n</section>\n");
}

static void explain_dots(page *out, const figures *result)
{
    if (result->hitches > (size_t)result->worst_hitch_count)
        page_add(out, "<p>The dots are the %d longest of the %zu hitches.",
                 result->worst_hitch_count, result->hitches);
    else
        page_add(out, "<p>%s", result->hitches ? "Each dot is a hitch." : "There is no hitch.");
    page_add(out, " A hitch is a frame half as long again as both the median and the mean of the "
                  "frames just before it.</p>\n");
}

bool report_write_html(const char *path, const char *source, const capture *frames,
                       const figures *result)
{
    page out = { 0 };
    add_heading(&out, source, frames, result);
    add_tiles(&out, result);

    begin_section(&out, "Frame times",
                  "Where frames share a column, the line is their mean and the band their whole "
                  "range. The dashes are the 99th percentile.");
    chart_timeline(&out, frames, result);
    explain_dots(&out, result);
    page_add(&out, "</section>\n<div class='pair'>\n");
    begin_section(&out, "Distribution", "How many frames took how long.");
    chart_histogram(&out, frames, result);
    page_add(&out, "</section>\n");
    begin_section(&out, "Percentiles", "The time that this share of the frames stays within.");
    chart_percentiles(&out, frames, result);
    page_add(&out, "</section>\n</div>\n");

    if (capture_has_phases(frames))
        add_phases(&out, frames, result);
    add_longest(&out, frames, result);
    page_add(&out, "<p>Made by latido %s.</p>\n</body>\n</html>\n", lt_version());
    return page_save(&out, path);
}
