/* The journal: a live run's input, tick by tick, in the replay format. Rewind reads it back, and a
 * recording is its copy on the disk. */
#ifndef LATIDO_SIM_JOURNAL_H
#define LATIDO_SIM_JOURNAL_H

#include "sim/format.h"

typedef struct lti_journal {
    bool on;
    bool keeps_all; /* also what rewind can no longer reach */
    lti_buffer buffer;
    uint64_t base;  /* the offset of the buffer's first byte; 0 while recording */
    lti_cursor end; /* of the buffer */
    int64_t ticks;  /* whose input it holds */
    int64_t hashed; /* the ticks at its last state hash */

    FILE *file;
    const char *path;
    size_t written; /* the bytes that the file has, without its last record */
} lti_journal;

/* Turns it on, and records if desc has a path. Fails if that file cannot be made. */
bool lti_journal_open(lti_journal *journal, const lt_sim_desc *desc, uint64_t start_hash);

/* Adds the next tick's input, and has it in the file before the rules run on it. */
void lti_journal_add_tick(lti_journal *journal, const lt_tick_input *last,
                          const lt_tick_input *input, const lti_inbox *inbox);
void lti_journal_add_hash(lti_journal *journal, uint64_t hash);

/* Whether a run that stood at this cursor after so many ticks is this journal's own past. */
bool lti_journal_passes_through(const lti_journal *journal, lti_cursor cursor, int64_t ticks);

/* Forgets what comes after a point in its past. */
void lti_journal_cut(lti_journal *journal, lti_cursor cursor, int64_t ticks);

/* Forgets everything, to go on from a point elsewhere. The recording must have been closed. */
void lti_journal_restart(lti_journal *journal, lti_cursor cursor, int64_t ticks);

/* May free what comes before an offset. */
void lti_journal_trim(lti_journal *journal, uint64_t offset);

/* Seals the recording, if there is one, with the hash after the journal's last tick. */
void lti_journal_close_file(lti_journal *journal, uint64_t hash);

/* Writes a journal that has kept all as a closed recording, and lets it go on. */
bool lti_journal_save(lti_journal *journal, const char *path, uint64_t hash);

#endif
