/* What the asset loader needs of picture files. */
#ifndef LATIDO_IO_PIXELS_H
#define LATIDO_IO_PIXELS_H

#include <latido/io.h>

/* A picture's size, from its header alone. It fails as lt_pixels_read would on that header. */
bool lti_pixels_measure(const char *path, int *width, int *height);

#endif
