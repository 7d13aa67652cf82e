/* What drawing and the asset loader need of picture files. */
#ifndef LATIDO_IO_PIXELS_H
#define LATIDO_IO_PIXELS_H

#include <latido/io.h>

/* A picture's size, from its header alone. It fails as lt_pixels_read would on that header. */
bool lti_pixels_measure(const char *path, int *width, int *height);

/* As lt_pixels_read, for a file that is in memory. Errors start with `name`. */
uint8_t *lti_pixels_decode(const char *name, const uint8_t *file, size_t size, int *width,
                           int *height);

#endif
