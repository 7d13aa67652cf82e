/* Errors, the log, memory, hashing and files: what every other module stands on.
 *
 * A call that fails returns NULL, false or a zero handle, and lt_error() says why. The library
 * never exits or aborts. Unless a comment says otherwise, an object is used by one thread at a
 * time. Text and paths are UTF-8 everywhere. */
#ifndef LATIDO_BASE_H
#define LATIDO_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define LT_VERSION_MAJOR 1
#define LT_VERSION_MINOR 1
#define LT_VERSION_PATCH 0

#if defined(_WIN32) && defined(LT_BUILDING_SHARED)
#define LT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LT_API __attribute__((visibility("default")))
#else
#define LT_API
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define LT_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#elif defined(__GNUC__)
#define LT_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define LT_PRINTF(format_at, values_at)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is linked, as "1.1.0". */
LT_API const char *lt_version(void);

/* Why this thread's last failed call failed. Valid until the next failure; "" before the first. */
LT_API const char *lt_error(void);

/* Sets lt_error() and returns false, for hooks that fail. lt_error() may be one of the values.
 * Here and in the log, control codes and bytes that are not UTF-8 become '?'. */
LT_API bool lt_fail(const char *format, ...) LT_PRINTF(1, 2);

typedef enum lt_log_level {
    LT_LOG_INFO,
    LT_LOG_WARNING,
    LT_LOG_ERROR
} lt_log_level;

/* Gets one line without its line end, on any thread. */
typedef void (*lt_log_fn)(void *user, lt_log_level level, const char *message);

/* Sends the log elsewhere; NULL restores standard error. Call it before other threads log. */
LT_API void lt_set_log(lt_log_fn log, void *user);
LT_API void lt_log(lt_log_level level, const char *format, ...) LT_PRINTF(2, 3);

/* Works as realloc does, on any thread; a size of 0 frees the block. */
typedef void *(*lt_allocator_fn)(void *user, void *block, size_t size);

/* Replaces the allocator; NULL restores the C library's. Call it while nothing is allocated. */
LT_API void lt_set_allocator(lt_allocator_fn allocator, void *user);

/* Zeroed room for count items, or NULL. */
LT_API void *lt_alloc(size_t count, size_t item_size);

/* Resizes a block, or makes one from NULL; new bytes are not zeroed. On failure the block is kept.
 */
LT_API void *lt_realloc(void *block, size_t count, size_t item_size);
LT_API void lt_free(void *block);

/* A 64-bit hash that is the same on every platform and in every release. Not for cryptography.
 * Start with a seed of 0; pass a result as the next seed to hash several blocks. */
LT_API uint64_t lt_hash(uint64_t seed, const void *bytes, size_t size);

#define LT_UTF8_INVALID 0xffffffffu

/* Reads a character and steps past it; at the end it gives 0 and stays. A stray byte, or the start
 * of a character that breaks off, gives one LT_UTF8_INVALID, and no good character is lost. */
LT_API uint32_t lt_utf8_next(const char **text);

/* Writes a character, with no zero after it, and returns how many bytes that took. A number that is
 * no character becomes the replacement mark. */
LT_API size_t lt_utf8_encode(uint32_t character, char bytes[4]);

/* fopen for a UTF-8 path. The error names the path and the cause. */
LT_API FILE *lt_file_open(const char *path, const char *mode);

/* Opens an empty file for writing, as its only writer. Fails, and leaves the file as it is, while
 * this or another program has it open by this call. */
LT_API FILE *lt_file_create(const char *path);

/* A whole file with a zero byte after it, for lt_free. One over max_size is refused unread.
 * size may be NULL. */
LT_API void *lt_file_read(const char *path, size_t max_size, size_t *size);

/* Whether writing to one path would overwrite the other, however each is spelt and through links of
 * either kind. Neither file need exist yet. False for a device or a pipe, and for NULL. */
LT_API bool lt_file_same(const char *a, const char *b);

/* Replaces a file atomically: after a kill or on a full disk, the old one is still whole. A
 * symbolic link is followed, and a device or pipe is written in place. */
LT_API bool lt_file_write(const char *path, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
