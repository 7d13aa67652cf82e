/* Where saves go, and what they may be called. */
#ifndef LATIDO_IO_SAVE_NAMES_H
#define LATIDO_IO_SAVE_NAMES_H

#include <latido/base.h>

enum {
    LTI_SAVE_NAME_MAX = 64
};

/* The folder with a separator at its end, for lt_free; "" if the user has none. */
char *lti_save_folder(const char *organisation, const char *game);

/* Whether Windows takes a file's name for a device, as it does whatever follows a dot. */
bool lti_is_device_name(const char *name);

/* The same names pass on every system, so a game that works on one works on all. */
bool lti_save_name_check(const char *name);

#endif
