/* A frame-time capture: one stream of frames from a frame log, or from another tool's file. */
#ifndef LATIDO_TOOL_CAPTURE_H
#define LATIDO_TOOL_CAPTURE_H

#include <latido/base.h>

/* 31 years: nanoseconds still fit in 64 bits. */
#define CAPTURE_LONGEST_MS 1e12

enum {
    CAPTURE_MAX_STREAMS = 1000000,
    CAPTURE_PHASE_COUNT = 5,
    CAPTURE_MAX_NOTES = 8,
    CAPTURE_NOTE_SIZE = 320,
    CAPTURE_LABEL_SIZE = 256
};

typedef enum capture_format {
    CAPTURE_LIST,
    CAPTURE_TABLE,
    CAPTURE_FRAME_LOG,
    CAPTURE_PRESENTMON,
    CAPTURE_MANGOHUD,
    CAPTURE_FRAPS,
    CAPTURE_CAPFRAMEX
} capture_format;

/* Each is "" where the file does not say. */
typedef struct stream_name {
    char process[128], process_id[24], swap_chain[24];
} stream_name;

typedef struct capture {
    capture_format format;
    stream_name name;
    size_t stream_count; /* in the whole file */
    size_t frames;       /* at least 1 */
    double *frame_ms;    /* finite, and not negative */
    double *display_ms;  /* between changes of the screen; 0 for a frame not shown. May be NULL */
    double sampled_ms;   /* the time between rows if they are samples, not every frame; else 0 */

    /* From a frame log; each is NULL or -1 where the file lacks its column. */
    double *phase_ms[CAPTURE_PHASE_COUNT];
    double ticks, dropped_ms; /* totals */

    /* What was left out or assumed, for the user. */
    char notes[CAPTURE_MAX_NOTES][CAPTURE_NOTE_SIZE];
    int note_count;
} capture;

/* Reads the longest stream of a process (a name, an id or a swap chain), or for NULL the longest
 * that is not the desktop compositor. On failure the error gives the file, the line and the cause,
 * and there is nothing to free. */
bool capture_read(capture *result, const char *path, const char *process);
void capture_free(capture *result);

/* Adds a note, if there is room. */
void capture_note(capture *result, const char *format, ...) LT_PRINTF(2, 3);

/* Prints the notes on standard error. */
void capture_warn(const capture *result, const char *path);

bool capture_has_phases(const capture *result);
const char *capture_format_name(capture_format format);
const char *capture_phase_name(int phase);

/* As "game.exe, process 12, swap chain 0x34"; "" for a stream with no name. */
void stream_label(const stream_name *name, char label[CAPTURE_LABEL_SIZE]);

#endif
