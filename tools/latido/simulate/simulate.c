/* `latido simulate`: a real lt_loop, on a clock that plays back the frame times of a capture. */
#include "shared/capture/capture.h"
#include "shared/tool.h"

#include <latido/loop.h>

#include <math.h>
#include <string.h>

/* A century, which leaves room in 64 bits of nanoseconds. */
#define LONGEST_CAPTURE_MS 3.2e12

static int64_t read_clock(void *user)
{
    return *(const int64_t *)user;
}

static const lt_loop_frame *run_frame(lt_loop *loop)
{
    lt_loop_begin_frame_now(loop);
    while (lt_loop_tick(loop))
        continue;
    return lt_loop_history(loop, 0);
}

/* Writes a count of millionths with six decimals: exact, and much quicker than printf. */
static char *put_millionths(char *end, uint64_t count, char after)
{
    *--end = after;
    for (int digit = 0; digit < 7 || count; digit++, count /= 10) {
        if (digit == 6)
            *--end = '.';
        *--end = (char)('0' + count % 10);
    }
    return end;
}

static void print_row(size_t number, const lt_loop_frame *frame, int64_t dropped_ns)
{
    char text[80] = "", *at = text + sizeof text - 1;
    double game_ns = round(frame->game_seconds * 1e9);
    at = put_millionths(at, (uint64_t)dropped_ns, '\n');
    at = put_millionths(at, (uint64_t)fmax(game_ns, 0), ',');
    at = put_millionths(at, (uint64_t)round(frame->alpha * 1e6), ',');
    printf("%zu,%d,%s", number, frame->ticks, at);
}

static bool simulate(const capture *frames, lt_loop_desc desc, const char *path)
{
    double total_ms = 0;
    for (size_t i = 0; i < frames->frames; i++)
        total_ms += frames->frame_ms[i];
    if (total_ms > LONGEST_CAPTURE_MS)
        return lt_fail("%s: the frames add up to more than the limit of 100 years", path);

    int64_t now_ns = 0, dropped_ns = 0;
    desc.clock = (lt_clock){ .now_ns = read_clock, .user = &now_ns };
    lt_loop *loop = lt_loop_create(&desc);
    if (!loop)
        return false;
    run_frame(loop); /* starts the loop's time */

    puts("frame,ticks,alpha,game_ms,dropped_ms");
    double owed_ns = 0; /* what rounding left over, so that it does not add up */
    for (size_t i = 0; i < frames->frames && !ferror(stdout); i++) {
        owed_ns += frames->frame_ms[i] * 1e6;
        now_ns += llround(owed_ns);
        owed_ns -= round(owed_ns);
        const lt_loop_frame *frame = run_frame(loop);
        dropped_ns += frame->dropped_ns;
        print_row(i + 1, frame, dropped_ns);
    }
    lt_loop_destroy(loop);
    return true;
}

static bool find_mode(const char *name, lt_loop_mode *mode)
{
    if (strcmp(name, "locked") == 0)
        *mode = LT_LOOP_LOCKED;
    else if (strcmp(name, "variable") == 0)
        *mode = LT_LOOP_VARIABLE;
    else
        return strcmp(name, "fixed") == 0;
    return true;
}

static int run(int argc, char **argv)
{
    const char *path, *process = NULL, *mode = "fixed";
    lt_loop_desc desc = { 0 };
    double refresh_hz = -1;
    const tool_option options[] = {
        { "--mode", .text = &mode },
        { "--ups", .number = &desc.ups, .least = LT_MIN_RATE, .most = LT_MAX_RATE },
        { "--speed", .number = &desc.speed, .least = LT_MIN_SPEED, .most = LT_MAX_SPEED },
        { "--refresh", .number = &refresh_hz, .least = 0, .most = LT_MAX_RATE },
        { "--process", .text = &process },
        { 0 }
    };
    if (!tool_parse(argc, argv, options, &path))
        return TOOL_WRONG_USAGE;
    if (!find_mode(mode, &desc.mode))
        return tool_wrong_usage(argv[0], "--mode takes fixed, locked or variable, not \"%s\"",
                                mode);
    if (refresh_hz > 0 && refresh_hz < LT_MIN_RATE)
        return tool_wrong_usage(argv[0], "--refresh takes 0, or at least %g", LT_MIN_RATE);
    desc.vsync = refresh_hz >= 0;
    desc.refresh_hz = fmax(refresh_hz, 0);

    capture frames;
    if (!capture_read(&frames, path, process))
        return tool_failure();
    capture_warn(&frames, path);
    char label[CAPTURE_LABEL_SIZE];
    stream_label(&frames.name, label);
    if (*label)
        tool_warn("%s: simulating %s", path, label);
    bool ok = simulate(&frames, desc, path);
    capture_free(&frames);
    return ok ? TOOL_SUCCESS : tool_failure();
}

const tool_command simulate_command = {
    "FILE [--mode fixed|locked|variable] [--ups N] [--speed X] [--refresh HZ]",
    "Latido's timestep, run on the frame times of a capture.",
    "Prints CSV, a row a frame: frame,ticks,alpha,game_ms,dropped_ms. The last two are running\n"
    "totals: the game time drawn, and the time lost.\n\n"
    "  --mode MODE     fixed by default\n"
    "  --ups N         ticks a second; 60 by default\n"
    "  --speed X       game seconds for each real second; 1 by default\n"
    "  --refresh HZ    vsync is on and the system reports HZ (0: unknown)\n"
    "  --process NAME  which stream to take, as in `latido report`\n",
    run
};
