#include "base/file.h"

#include <errno.h>
#include <string.h>

enum {
    FIRST_READ_SIZE = 4096,
    TEMPORARY_SUFFIX_SIZE = 32
};

static bool fail_on(const char *path)
{
    return lt_fail("%s: %s", path, strerror(errno));
}

static bool fail_too_large(const char *path, size_t max_size)
{
    return lt_fail("%s: larger than the limit of %zu bytes", path, max_size);
}

FILE *lt_file_open(const char *path, const char *mode)
{
    if (!path || !*path) {
        lt_fail("the file's name is empty");
        return NULL;
    }
    FILE *file = lti_file_open(path, mode);
    if (!file)
        fail_on(path);
    return file;
}

FILE *lt_file_create(const char *path)
{
    if (!path || !*path)
        return lt_file_open(path, "wb");
    FILE *file = lti_file_create(path);
    if (!file && errno == EBUSY)
        lt_fail("%s: it is already being written, perhaps by another copy of the game", path);
    else if (!file)
        fail_on(path);
    return file;
}

/* Reads to the end, because a pipe has no size and a file may be growing. *bytes is the caller's.
 */
static bool read_all(FILE *file, const char *path, size_t max_size, char **bytes, size_t *size)
{
    uint64_t expected = 0;
    if (!lti_file_size(file, &expected))
        return fail_on(path);
    if (expected > max_size)
        return fail_too_large(path, max_size);
    for (size_t room = expected > 0 ? (size_t)expected + 1 : FIRST_READ_SIZE;; room *= 2) {
        char *grown = lt_realloc(*bytes, room, 1);
        if (!grown)
            return lt_fail("%s: %s", path, lt_error());
        *bytes = grown;
        *size += fread(grown + *size, 1, room - *size, file);
        if (ferror(file))
            return fail_on(path);
        if (*size > max_size)
            return fail_too_large(path, max_size);
        if (*size < room) {
            grown[*size] = '\0';
            return true;
        }
    }
}

void *lt_file_read(const char *path, size_t max_size, size_t *size)
{
    FILE *file = lt_file_open(path, "rb");
    if (!file)
        return NULL;
    char *bytes = NULL;
    size_t count = 0;
    bool ok = read_all(file, path, max_size, &bytes, &count);
    fclose(file);
    if (!ok) {
        lt_free(bytes);
        return NULL;
    }
    if (size)
        *size = count;
    return bytes;
}

bool lt_file_same(const char *a, const char *b)
{
    return a && *a && b && *b && lti_file_same(a, b);
}

static bool write_all(const char *path, const void *bytes, size_t size, bool sync)
{
    FILE *file = lti_file_open(path, "wb");
    if (!file)
        return false;
    bool ok = (size == 0 || fwrite(bytes, 1, size, file) == size) && (!sync || lti_file_sync(file));
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (!ok)
        errno = cause;
    return ok && closed;
}

bool lt_file_write(const char *path, const void *bytes, size_t size)
{
    if (!path || !*path)
        return lt_fail("the file's name is empty");
    char followed[LTI_PATH_SIZE];
    const char *target = lti_file_to_replace(path, followed);
    if (!target)
        return write_all(path, bytes, size, false) || fail_on(path);

    size_t room = strlen(target) + TEMPORARY_SUFFIX_SIZE;
    char *temporary = lt_alloc(room, 1);
    if (!temporary)
        return false;
    snprintf(temporary, room, "%s.%lu.tmp", target, lti_process_id());
    bool ok = write_all(temporary, bytes, size, true) && lti_file_replace(temporary, target);
    if (!ok) {
        fail_on(path);
        lti_file_remove(temporary);
    }
    lt_free(temporary);
    return ok;
}
