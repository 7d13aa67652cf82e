/* The file calls that differ between systems. Each sets errno when it fails. */
#ifndef LATIDO_BASE_FILE_H
#define LATIDO_BASE_FILE_H

#include <latido/base.h>

FILE *lti_file_open(const char *path, const char *mode);

/* As "wb", but for one writer only; errno is EBUSY if there is another. */
FILE *lti_file_create(const char *path);

/* The size of an open file; 0 for a pipe or device, whose size is unknown. Fails on a folder. */
bool lti_file_size(FILE *file, uint64_t *size);

/* Returns once what was written is on the disk. */
bool lti_file_sync(FILE *file);

/* Cuts an open file short, and goes to its new end. */
bool lti_file_truncate(FILE *file, uint64_t size);

enum {
    LTI_PATH_SIZE = 4096
};

/* The file to rename over in order to replace path: itself, or where its link leads, in room.
 * NULL for a device, a pipe or a link to nothing, which can only be written in place. */
const char *lti_file_to_replace(const char *path, char room[LTI_PATH_SIZE]);

/* lt_file_same, for paths that are not empty. */
bool lti_file_same(const char *a, const char *b);

/* Renames over whatever is there, atomically, keeping its permissions. */
bool lti_file_replace(const char *from, const char *to);
void lti_file_remove(const char *path);
unsigned long lti_process_id(void);

#endif
