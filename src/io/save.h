/* What the runtime needs of saves. */
#ifndef LATIDO_IO_SAVE_H
#define LATIDO_IO_SAVE_H

#include <latido/save.h>

/* Touches nothing on the disk. organisation may be NULL. Characters that a folder's name cannot
 * hold are replaced, so a window's title will do for game. NULL only for lack of memory. */
lt_saves *lti_saves_create(const char *organisation, const char *game, bool read_only);
void lti_saves_destroy(lt_saves *saves);

#endif
