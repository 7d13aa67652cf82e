/* What the runtime needs of saves. */
#ifndef LATIDO_IO_SAVE_H
#define LATIDO_IO_SAVE_H

#include <latido/save.h>

/* Touches nothing on the disk. organisation may be NULL. Characters that a folder's name cannot
 * hold are replaced, so a window's title will do for game. NULL only for lack of memory. */
lt_saves *lti_saves_create(const char *organisation, const char *game, bool read_only);
void lti_saves_destroy(lt_saves *saves);

#define LTI_BINDINGS_SAVE "bindings"

/* A write, or a removal. */
typedef struct lti_save_change {
    const char *name;
    uint32_t version;
    const void *bytes;
    size_t size;
    bool removes;
} lti_save_change;

/* Offers each change to `divert` first, which returns true if it has taken it. NULL ends that. */
void lti_saves_divert(lt_saves *saves, bool (*divert)(void *user, const lti_save_change *change),
                      void *user);

/* Makes a change, without offering it. */
bool lti_saves_apply(lt_saves *saves, const lti_save_change *change);

#endif
