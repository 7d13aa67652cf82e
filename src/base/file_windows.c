#include "base/file.h"

#include <errno.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum {
    WIDE_SIZE = 4096,
    LONGEST_PAUSE_MS = 512 /* they double from 1, so all of them take a second */
};

static bool widen(const char *text, wchar_t wide[WIDE_SIZE])
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, WIDE_SIZE) > 0)
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

/* Virus scanners, indexers and sync clients hold a new or changed file for a moment. After a call
 * that failed, this waits, and says whether to try again. *pause_ms starts at 1. */
static bool wait_for_holder(DWORD cause, DWORD *pause_ms)
{
    if ((cause != ERROR_SHARING_VIOLATION && cause != ERROR_LOCK_VIOLATION) ||
        *pause_ms > LONGEST_PAUSE_MS)
        return false;
    Sleep(*pause_ms);
    *pause_ms *= 2;
    return true;
}

FILE *lti_file_open(const char *path, const char *mode)
{
    wchar_t wide_path[WIDE_SIZE], wide_mode[WIDE_SIZE];
    if (!widen(path, wide_path) || !widen(mode, wide_mode))
        return NULL;
    FILE *file;
    DWORD pause_ms = 1;
    do
        file = _wfopen(wide_path, wide_mode);
    while (!file && errno == EACCES && wait_for_holder(_doserrno, &pause_ms));
    return file;
}

static bool can_read(const wchar_t *path, int sharing)
{
    FILE *file = _wfsopen(path, L"rb", sharing);
    if (file)
        fclose(file);
    return file != NULL;
}

/* Such a holder will not let go soon, and a caller that looks for a free lock must not wait. */
static bool has_writer(const wchar_t *path)
{
    return can_read(path, _SH_DENYNO) && !can_read(path, _SH_DENYWR);
}

FILE *lti_file_create(const char *path)
{
    wchar_t wide[WIDE_SIZE];
    if (!widen(path, wide))
        return NULL;
    for (DWORD pause_ms = 1;;) {
        FILE *file = _wfsopen(wide, L"wb", _SH_DENYWR);
        if (file || GetLastError() != ERROR_SHARING_VIOLATION)
            return file;
        if (has_writer(wide) || !wait_for_holder(ERROR_SHARING_VIOLATION, &pause_ms)) {
            errno = EBUSY;
            return NULL;
        }
    }
}

bool lti_file_size(FILE *file, uint64_t *size)
{
    struct _stat64 status;
    if (_fstat64(_fileno(file), &status) != 0)
        return false;
    *size = (status.st_mode & _S_IFREG) ? (uint64_t)status.st_size : 0;
    return true;
}

bool lti_file_sync(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool lti_file_truncate(FILE *file, uint64_t size)
{
    return fflush(file) == 0 && _chsize_s(_fileno(file), (__int64)size) == 0 &&
           fseek(file, 0, SEEK_END) == 0;
}

const char *lti_file_to_replace(const char *path, char room[LTI_PATH_SIZE])
{
    (void)room;
    wchar_t wide[WIDE_SIZE];
    struct _stat64 status;
    bool exists = widen(path, wide) && _wstat64(wide, &status) == 0;
    return !exists || (status.st_mode & _S_IFREG) ? path : NULL;
}

/* A file, or for one still to be made, its folder and its name there. */
typedef struct identity {
    BY_HANDLE_FILE_INFORMATION status;
    wchar_t name[WIDE_SIZE]; /* empty if the file exists */
} identity;

static bool read_status(const wchar_t *path, BY_HANDLE_FILE_INFORMATION *status)
{
    HANDLE file = CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, status);
    CloseHandle(file);
    return known;
}

static bool identify(const char *path, identity *file)
{
    wchar_t wide[WIDE_SIZE], full[WIDE_SIZE], *name = NULL;
    file->name[0] = L'\0';
    if (!widen(path, wide))
        return false;
    if (read_status(wide, &file->status))
        return !(file->status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    DWORD length = GetFullPathNameW(wide, WIDE_SIZE, full, &name);
    if (length == 0 || length >= WIDE_SIZE || !name)
        return false;
    memcpy(file->name, name, (wcslen(name) + 1) * sizeof *name);
    *name = L'\0';
    return read_status(full, &file->status);
}

bool lti_file_same(const char *a, const char *b)
{
    identity first, second;
    return identify(a, &first) && identify(b, &second) &&
           first.status.dwVolumeSerialNumber == second.status.dwVolumeSerialNumber &&
           first.status.nFileIndexHigh == second.status.nFileIndexHigh &&
           first.status.nFileIndexLow == second.status.nFileIndexLow &&
           CompareStringOrdinal(first.name, -1, second.name, -1, TRUE) == CSTR_EQUAL;
}

bool lti_file_replace(const char *from, const char *to)
{
    wchar_t wide_from[WIDE_SIZE], wide_to[WIDE_SIZE];
    if (!widen(from, wide_from) || !widen(to, wide_to))
        return false;
    DWORD pause_ms = 1, attributes = GetFileAttributesW(wide_to);
    bool writable = !(attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY));
    while (!MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        DWORD cause = GetLastError();
        if (cause == ERROR_ACCESS_DENIED && writable) /* as it is when the old file is open */
            cause = ERROR_SHARING_VIOLATION;
        if (!wait_for_holder(cause, &pause_ms)) {
            errno = EACCES;
            return false;
        }
    }
    return true;
}

void lti_file_remove(const char *path)
{
    wchar_t wide[WIDE_SIZE];
    if (widen(path, wide))
        DeleteFileW(wide);
}

unsigned long lti_process_id(void)
{
    return GetCurrentProcessId();
}
