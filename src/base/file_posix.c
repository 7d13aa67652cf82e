#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE  /* NOLINT(bugprone-reserved-identifier): for flock */

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *lti_file_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

/* A device is anyone's, and a file system that has no locks is no reason to refuse. */
static bool take_alone(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        errno = EBUSY;
        return false;
    }
    return ftruncate(descriptor, 0) == 0;
}

FILE *lti_file_create(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    FILE *file = descriptor >= 0 && take_alone(descriptor) ? fdopen(descriptor, "wb") : NULL;
    if (!file && descriptor >= 0) {
        int cause = errno;
        close(descriptor);
        errno = cause;
    }
    return file;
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

/* A file, or for one still to be made, its folder and its name there. */
typedef struct identity {
    struct stat status;
    const char *name; /* in path; empty if the file exists */
    char path[LTI_PATH_SIZE];
} identity;

static char *last_name(char *path)
{
    char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Writing through a link to nothing makes the file that the link names. */
static bool follow_links(char path[LTI_PATH_SIZE])
{
    enum {
        MOST_LINKS = 40
    };
    for (int i = 0; i < MOST_LINKS; i++) {
        char target[LTI_PATH_SIZE];
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            return true;
        char *to = target[0] == '/' ? path : last_name(path);
        if (to - path + length >= LTI_PATH_SIZE)
            return false;
        memcpy(to, target, (size_t)length);
        to[length] = '\0';
    }
    return false;
}

static bool identify(const char *path, identity *file)
{
    file->name = "";
    if (stat(path, &file->status) == 0)
        return S_ISREG(file->status.st_mode);
    if (snprintf(file->path, LTI_PATH_SIZE, "%s", path) >= LTI_PATH_SIZE ||
        !follow_links(file->path))
        return false;
    file->name = last_name(file->path);
    char folder[LTI_PATH_SIZE + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)(file->name - file->path), file->path);
    return stat(folder, &file->status) == 0;
}

bool lti_file_same(const char *a, const char *b)
{
#ifdef __APPLE__ /* whose disks ignore case, unless formatted otherwise */
    int (*compare)(const char *, const char *) = strcasecmp;
#else
    int (*compare)(const char *, const char *) = strcmp;
#endif
    identity first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.status.st_dev == second.status.st_dev &&
           first.status.st_ino == second.status.st_ino && compare(first.name, second.name) == 0;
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
