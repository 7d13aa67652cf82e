/* `latido report`: the statistics of a capture, as text, JSON or a page. */
#include "report_html.h"
#include "shared/text.h"
#include "shared/tool.h"

#include <math.h>

static void print_spread(const char *name, const spread *times)
{
    printf("%-12s %9.2f %9.2f %9.2f %9.2f %9.2f %9.2f\n", name, times->mean_ms, times->p50_ms,
           times->p95_ms, times->p99_ms, times->p999_ms, times->max_ms);
}

static void print_rate(const char *name, double fps)
{
    if (fps < INFINITY)
        printf("%-12s %.2f fps\n", name, fps);
}

static void print_text(const char *path, const capture *frames, const figures *result)
{
    printf("%-12s ", "File");
    text_write_plain(stdout, path);
    printf(" (%s)\n", capture_format_name(frames->format));
    char label[CAPTURE_LABEL_SIZE];
    stream_label(&frames->name, label);
    if (*label) {
        printf("%-12s ", "Stream");
        text_write_plain(stdout, label);
        if (frames->stream_count > 1)
            printf(" (one of %zu; --process takes another)", frames->stream_count);
        putchar('\n');
    }
    if (frames->sampled_ms > 0)
        printf("%-12s %zu, sampled about every %.0f ms\n", "Frames", frames->frames,
               frames->sampled_ms);
    else
        printf("%-12s %zu in %.2f s\n", "Frames", frames->frames, result->seconds);
    print_rate("Average", result->average_fps);
    print_rate("1% low", result->low_1pct_fps);
    print_rate("0.1% low", result->low_01pct_fps);
    printf("%-12s %zu\n", "Hitches", result->hitches);
    if (result->shown_frames)
        printf("%-12s %zu frames; hitches among them: %zu\n", "Displayed", result->shown_frames,
               result->display_hitches);
    if (frames->ticks >= 0)
        printf("%-12s %.0f, %.2f a second\n", "Ticks", frames->ticks,
               frames->ticks / result->seconds);
    if (frames->dropped_ms >= 0)
        printf("%-12s %.2f ms\n", "Dropped", frames->dropped_ms);

    printf("\n%-12s %9s %9s %9s %9s %9s %9s\n", "ms", "mean", "p50", "p95", "p99", "p99.9", "max");
    print_spread("frame", &result->frame);
    if (result->shown_frames)
        print_spread("display", &result->display);
    for (int i = 0; i < CAPTURE_PHASE_COUNT; i++)
        if (frames->phase_ms[i])
            print_spread(capture_phase_name(i), &result->phases[i]);
}

static void print_json_number(const char *key, double value)
{
    if (value < INFINITY)
        printf(", \"%s\": %.12g", key, value);
    else
        printf(", \"%s\": null", key);
}

static void print_json_text(const char *key, const char *text)
{
    if (!*text)
        return;
    printf(", \"%s\": ", key);
    text_write_json(stdout, text);
}

static void print_json_spread(const spread *times)
{
    printf("\"mean_ms\": %.12g", times->mean_ms);
    print_json_number("min_ms", times->min_ms);
    print_json_number("p50_ms", times->p50_ms);
    print_json_number("p95_ms", times->p95_ms);
    print_json_number("p99_ms", times->p99_ms);
    print_json_number("p999_ms", times->p999_ms);
    print_json_number("max_ms", times->max_ms);
}

static void print_json_phases(const capture *frames, const figures *result)
{
    const char *before = ", \"phases\": {";
    for (int i = 0; i < CAPTURE_PHASE_COUNT; i++) {
        if (!frames->phase_ms[i])
            continue;
        printf("%s\"%s\": {", before, capture_phase_name(i));
        print_json_spread(&result->phases[i]);
        before = "}, ";
    }
    fputs("}}", stdout);
}

static void print_json(const capture *frames, const figures *result)
{
    printf("{\"frames\": %zu", frames->frames);
    print_json_number("seconds", result->seconds);
    print_json_number("average_fps", result->average_fps);
    print_json_number("low_1pct_fps", result->low_1pct_fps);
    print_json_number("low_01pct_fps", result->low_01pct_fps);
    printf(", \"hitches\": %zu, ", result->hitches);
    print_json_spread(&result->frame);

    print_json_text("format", capture_format_name(frames->format));
    print_json_text("process", frames->name.process);
    print_json_text("process_id", frames->name.process_id);
    print_json_text("swap_chain", frames->name.swap_chain);
    printf(", \"streams\": %zu", frames->stream_count);
    if (frames->sampled_ms > 0)
        print_json_number("sampled_every_ms", frames->sampled_ms);
    if (frames->ticks >= 0)
        print_json_number("ticks", frames->ticks);
    if (frames->dropped_ms >= 0)
        print_json_number("dropped_ms", frames->dropped_ms);
    if (result->shown_frames) {
        print_json_number("display_frames", (double)result->shown_frames);
        print_json_number("display_hitches", (double)result->display_hitches);
        print_json_number("display_p50_ms", result->display.p50_ms);
        print_json_number("display_p99_ms", result->display.p99_ms);
    }
    if (capture_has_phases(frames))
        print_json_phases(frames, result);

    fputs(", \"warnings\": [", stdout);
    for (int i = 0; i < frames->note_count; i++) {
        fputs(i ? ", " : "", stdout);
        text_write_json(stdout, frames->notes[i]);
    }
    puts("]}");
}

static int run(int argc, char **argv)
{
    const char *path, *process = NULL, *html = NULL;
    bool json = false;
    const tool_option options[] = { { "--process", .text = &process },
                                    { "--json", .flag = &json },
                                    { "--html", .text = &html },
                                    { 0 } };
    if (!tool_parse(argc, argv, options, &path))
        return TOOL_WRONG_USAGE;
    if (html && lt_file_same(path, html))
        return tool_wrong_usage(argv[0], "--html would overwrite the capture, %s", path);

    capture frames;
    if (!capture_read(&frames, path, process))
        return tool_failure();
    figures result;
    bool ok = figures_compute(&result, &frames) || lt_fail("%s: %s", path, lt_error());
    if (ok)
        figures_note_display(&result, &frames);
    capture_warn(&frames, path);
    ok = ok && (!html || report_write_html(html, path, &frames, &result));
    if (ok && json)
        print_json(&frames, &result);
    else if (ok)
        print_text(path, &frames, &result);
    figures_free(&result);
    capture_free(&frames);
    return ok ? TOOL_SUCCESS : tool_failure();
}

const tool_command report_command = {
    "FILE [--process NAME] [--json] [--html OUT]", "Statistics of a frame-time capture.",
    "FILE is a game's --frame-log, a capture from PresentMon, OCAT, CapFrameX, FrameView,\n"
    "MangoHud or FRAPS, or a list of milliseconds, one a line.\n\n"
    "  --process NAME  a program's name or process id, or a swap chain's address; by default,\n"
    "                  the longest stream that is not the desktop compositor\n"
    "  --json          print the figures as JSON\n"
    "  --html OUT      also write a self-contained page with charts\n",
    run
};
