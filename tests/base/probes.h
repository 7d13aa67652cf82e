/* What the tests of files watch with: a scratch folder, the log and the allocator. */
#ifndef LATIDO_TESTS_BASE_PROBES_H
#define LATIDO_TESTS_BASE_PROBES_H

#include "support/test.h"

#include <latido/base.h>

#include <dirent.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

/* Removes a file, or a folder and all that is in it. */
static inline void remove_tree(const char *path)
{
    DIR *folder = unlink(path) == 0 ? NULL : opendir(path);
    if (!folder)
        return;
    for (struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        char below[1024];
        assert_true(snprintf(below, sizeof below, "%s/%s", path, entry->d_name) < 1024);
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            remove_tree(below);
    }
    closedir(folder);
    rmdir(path);
}

static inline void fresh_folder(const char *path)
{
    remove_tree(path);
    assert_int_equal(mkdir(path, 0777), 0);
}

static inline int count_files(const char *path)
{
    DIR *folder = opendir(path);
    assert_non_null(folder);
    int count = -2; /* "." and ".." */
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static inline bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* Quicker than lt_file_write, which waits for the disk. */
static inline void put_file(const char *path, const void *bytes, size_t size)
{
    unlink(path); /* some file systems flush a file that is cut short and written again */
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static inline void assert_file_holds(const char *path, const void *expected, size_t expected_size)
{
    size_t size = 0;
    void *bytes = lt_file_read(path, 1 << 24, &size);
    assert_non_null(bytes);
    assert_int_equal(size, expected_size);
    assert_memory_equal(bytes, expected, size);
    lt_free(bytes);
}

typedef struct log_probe {
    int count;
    lt_log_level level;
    char last[1024];
} log_probe;

static inline void record_message(void *user, lt_log_level level, const char *message)
{
    log_probe *log = user;
    log->count++;
    log->level = level;
    snprintf(log->last, sizeof log->last, "%s", message);
}

/* Sends the log to a probe that starts empty. */
static inline const log_probe *watch_log(void)
{
    static log_probe log;
    log = (log_probe){ 0 };
    lt_set_log(record_message, &log);
    return &log;
}

typedef struct memory_probe {
    atomic_long calls, live;
    atomic_size_t largest;
    long failing_call; /* counted from 1; 0 is none */
} memory_probe;

static inline void *probed_allocator(void *user, void *block, size_t size)
{
    memory_probe *memory = user;
    if (size == 0) {
        memory->live--;
        free(block);
        return NULL;
    }
    if (++memory->calls == memory->failing_call)
        return NULL;
    if (size > memory->largest)
        memory->largest = size;
    memory->live += block == NULL;
    return realloc(block, size);
}

/* Counts allocations from zero, and makes one of them fail. */
static inline const memory_probe *watch_memory(long failing_call)
{
    static memory_probe memory;
    memory = (memory_probe){ .failing_call = failing_call };
    lt_set_allocator(probed_allocator, &memory);
    return &memory;
}

/* Runs an attempt with its first allocation failing, then its second, and so on until none does.
 * Nothing may leak, and with no failure it must succeed. */
static inline void starve(bool (*attempt)(void))
{
    for (long failing = 1;; failing++) {
        const memory_probe *memory = watch_memory(failing);
        bool succeeded = attempt();
        lt_set_allocator(NULL, NULL);
        assert_int_equal(memory->live, 0);
        if (memory->calls < failing) {
            assert_true(succeeded && failing > 1);
            return;
        }
    }
}

#endif
