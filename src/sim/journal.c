/* The file always ends in a record that counts the ticks begun, which each tick overwrites. So it
 * is complete at every moment, and needs no signal handler to outlive a crash. */
#include "sim/journal.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>

enum {
    FIRST_ROOM = 32 * 1024
}; /* doubled at once; enough that rewind never grows it for keys */

static void stop_recording(lti_journal *journal, const char *cause)
{
    lt_log(LT_LOG_WARNING, "%s: %s; the recording ends near tick %lld, and the game goes on",
           journal->path, cause, (long long)journal->ticks);
    fclose(journal->file);
    journal->file = NULL;
}

/* The checksum up to the buffer's end, where `end` may not have caught up yet. */
static uint32_t check_so_far(const lti_journal *journal)
{
    size_t from = (size_t)(journal->end.offset - journal->base);
    return lti_check_forward(journal->end.check, journal->buffer.bytes + from,
                             journal->buffer.size - from);
}

/* Makes what was just put in the buffer part of the journal. */
static void commit(lti_journal *journal)
{
    if (!journal->buffer.out_of_memory) {
        journal->end = (lti_cursor){ journal->base + journal->buffer.size, check_so_far(journal) };
        return;
    }
    if (journal->file)
        stop_recording(journal, "out of memory");
    else
        lt_log(LT_LOG_WARNING, "out of memory: rewind is off from here on");
    journal->on = false;
}

/* The caller takes it off the buffer again. */
static void put_last_record(lti_journal *journal, lti_op record, uint64_t hash)
{
    lti_buffer *buffer = &journal->buffer;
    lti_put(buffer, record, 1);
    lti_put(buffer, (uint64_t)(journal->ticks - journal->hashed), 1);
    lti_put(buffer, hash, record == LTI_OP_CLOSE ? 8 : 0);
    lti_put(buffer, check_so_far(journal), 4);
    lti_put_bytes(buffer, LTI_REPLAY_SEAL, record == LTI_OP_CLOSE ? LTI_MAGIC_SIZE : 0);
}

/* Writes what the file lacks, and after it a last record, which stays out of the journal. */
static void write_file(lti_journal *journal, lti_op last_record, uint64_t hash)
{
    if (!journal->file)
        return;
    lti_buffer *buffer = &journal->buffer;
    size_t size = buffer->size;
    put_last_record(journal, last_record, hash);

    size_t count = buffer->size - journal->written;
    if (buffer->out_of_memory) {
        commit(journal);
    } else if (fseek(journal->file, (long)journal->written, SEEK_SET) != 0 ||
               fwrite(buffer->bytes + journal->written, 1, count, journal->file) != count) {
        int cause = errno;
        lti_file_truncate(journal->file, journal->written); /* leaves no half-written record */
        stop_recording(journal, strerror(cause));
    }
    journal->written = buffer->size = size;
}

bool lti_journal_open(lti_journal *journal, const lt_sim_desc *desc, uint64_t start_hash)
{
    lti_buffer_reserve(&journal->buffer, FIRST_ROOM);
    lti_write_header(&journal->buffer, desc, start_hash);
    if (journal->buffer.out_of_memory)
        return false;
    journal->on = true;
    journal->end.check = LTI_FIRST_CHECK;
    commit(journal);
    if (!desc->record_path)
        return true;
    journal->path = desc->record_path;
    journal->file = lt_file_create(journal->path);
    if (!journal->file)
        return lt_fail("cannot record to %s", lt_error());
    setvbuf(journal->file, NULL, _IONBF, 0);
    write_file(journal, LTI_OP_OPEN, 0);
    return true;
}

void lti_journal_add_tick(lti_journal *journal, const lt_tick_input *last,
                          const lt_tick_input *input, const lti_inbox *inbox)
{
    lti_write_tick(&journal->buffer, journal->ticks++, last, input, inbox);
    commit(journal);
    write_file(journal, LTI_OP_OPEN, 0);
}

void lti_journal_add_hash(lti_journal *journal, uint64_t hash)
{
    lti_put(&journal->buffer, LTI_OP_HASH, 1);
    lti_put(&journal->buffer, hash, 8);
    lti_put(&journal->buffer, check_so_far(journal), 4);
    journal->hashed = journal->ticks;
    commit(journal);
}

bool lti_journal_passes_through(const lti_journal *journal, lti_cursor cursor, int64_t ticks)
{
    if (cursor.offset < journal->base || cursor.offset > journal->end.offset ||
        ticks > journal->ticks)
        return false;
    const uint8_t *rest = journal->buffer.bytes + (size_t)(cursor.offset - journal->base);
    size_t size = (size_t)(journal->end.offset - cursor.offset);
    int next_place = size > 0 ? lti_tick_place(*rest) : -1;
    bool skipped_input = next_place >= 0 && next_place < ticks % LTI_BLOCK_TICKS;
    return !skipped_input && lti_check_backward(journal->end.check, rest, size) == cursor.check;
}

static void end_at(lti_journal *journal, lti_cursor cursor, int64_t ticks)
{
    journal->buffer.size = (size_t)(cursor.offset - journal->base);
    journal->end = cursor;
    journal->ticks = ticks;
    journal->hashed = ticks - ticks % LTI_BLOCK_TICKS;
}

void lti_journal_cut(lti_journal *journal, lti_cursor cursor, int64_t ticks)
{
    end_at(journal, cursor, ticks);
    if (journal->file && journal->written > cursor.offset) {
        journal->written = (size_t)cursor.offset;
        if (!lti_file_truncate(journal->file, cursor.offset))
            stop_recording(journal, strerror(errno));
    }
}

void lti_journal_restart(lti_journal *journal, lti_cursor cursor, int64_t ticks)
{
    journal->base = cursor.offset;
    end_at(journal, cursor, ticks);
}

void lti_journal_trim(lti_journal *journal, uint64_t offset)
{
    size_t unused = (size_t)(offset - journal->base);
    if (journal->file || unused <= journal->buffer.size / 2) /* so each byte moves about once */
        return;
    journal->buffer.size -= unused;
    memmove(journal->buffer.bytes, journal->buffer.bytes + unused, journal->buffer.size);
    journal->base = offset;
}

void lti_journal_close_file(lti_journal *journal, uint64_t hash)
{
    write_file(journal, LTI_OP_CLOSE, hash);
    if (journal->file && fclose(journal->file) != 0)
        lt_log(LT_LOG_WARNING, "%s: %s; the recording may be cut short", journal->path,
               strerror(errno));
    journal->file = NULL;
}

bool lti_journal_save(lti_journal *journal, const char *path, uint64_t hash)
{
    lti_buffer *buffer = &journal->buffer;
    size_t size = buffer->size;
    put_last_record(journal, LTI_OP_CLOSE, hash);
    bool ok = buffer->out_of_memory ? lt_fail("%s: out of memory", path)
                                    : lt_file_write(path, buffer->bytes, buffer->size);
    buffer->size = size;
    return ok;
}
