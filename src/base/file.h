/* The file calls that differ between systems. Each sets errno when it fails. */
#ifndef LATIDO_BASE_FILE_H
#define LATIDO_BASE_FILE_H

#include <latido/base.h>

FILE *lti_file_open(const char *path, const char *mode);

/* The size of an open file; 0 for a pipe or device, whose size is unknown. Fails on a folder. */
bool lti_file_size(FILE *file, uint64_t *size);

/* Returns once what was written is on the disk. */
bool lti_file_sync(FILE *file);

/* Cuts an open file short, and goes to its new end. */
bool lti_file_truncate(FILE *file, uint64_t size);

/* False for a device or pipe, which can be written but not replaced. */
bool lti_file_is_replaceable(const char *path);

/* Renames over whatever is there, atomically. */
bool lti_file_replace(const char *from, const char *to);
void lti_file_remove(const char *path);
unsigned long lti_process_id(void);

#endif
