/* Reads a capture from text. SCRATCH names a file of the including test's own. */
#ifndef LATIDO_TESTS_TOOL_SUPPORT_H
#define LATIDO_TESTS_TOOL_SUPPORT_H

#include "report/figures.h"
#include "support/test.h"

#define PRESENTMON "Application,ProcessID,SwapChainAddress,MsBetweenPresents,Dropped\n"

static inline void write_scratch(const void *bytes, size_t size)
{
    FILE *file = lt_file_open(SCRATCH, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline capture read_bytes(const void *bytes, size_t size, const char *process)
{
    capture frames;
    write_scratch(bytes, size);
    if (!capture_read(&frames, SCRATCH, process))
        fail_msg("%s", lt_error());
    return frames;
}

static inline capture read_text(const char *text)
{
    return read_bytes(text, strlen(text), NULL);
}

/* Checks the frame times and a part of the first note (NULL for none), and frees the capture. */
#define assert_times(frames, note, ...)                        \
    check_times(frames, note, (const double[]){ __VA_ARGS__ }, \
                sizeof((const double[]){ __VA_ARGS__ }) / sizeof(double), __FILE__, __LINE__)

static inline void check_times(capture frames, const char *note, const double *expected,
                               size_t count, const char *file, int line)
{
    check_near((double)frames.frames, (double)count, 0, file, line);
    for (size_t i = 0; i < count; i++)
        check_near(frames.frame_ms[i], expected[i], 1e-9, file, line);
    if (note)
        check_contains(frames.notes[0], note, file, line);
    else
        check_near(frames.note_count, 0, 0, file, line);
    capture_free(&frames);
}

#endif
