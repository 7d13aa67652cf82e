#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *lti_file_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

bool lti_file_size(FILE *file, uint64_t *size)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return false;
    if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    *size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return true;
}

bool lti_file_sync(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool lti_file_truncate(FILE *file, uint64_t size)
{
    return fflush(file) == 0 && ftruncate(fileno(file), (off_t)size) == 0 &&
           fseek(file, 0, SEEK_END) == 0;
}

const char *lti_file_to_replace(const char *path, char room[LTI_PATH_SIZE])
{
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return path;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? realpath(path, room) : NULL;
}

bool lti_file_replace(const char *from, const char *to)
{
    struct stat status;
    if (stat(to, &status) == 0)
        chmod(from, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return rename(from, to) == 0;
}

void lti_file_remove(const char *path)
{
    unlink(path);
}

unsigned long lti_process_id(void)
{
    return (unsigned long)getpid();
}
