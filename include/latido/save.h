/* Saves: settings, bindings, high scores and a game's own data, in the user's folder.
 *
 * A save is a block of bytes with a name and a version number that the game chooses. It is replaced
 * atomically, so a kill or a full disk leaves the old one whole. A damaged file is renamed, with a
 * warning in the log, and never overwritten. Under a replay or a demo nothing on the disk changes,
 * and writes succeed all the same.
 *
 * These calls wait for the disk. Read in set-up, write from a cue, and never do either in the
 * rules. A name is 1 to 64 bytes that every system allows in a file's name, such as "slot-1". */
#ifndef LATIDO_SAVE_H
#define LATIDO_SAVE_H

#include <latido/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most bytes in one save. */
#define LT_MAX_SAVE_BYTES ((size_t)256 << 20)

/* A game's saves. The runtime owns it: see lt_app_saves. */
typedef struct lt_saves lt_saves;

typedef enum lt_save_status {
    LT_SAVE_MISSING,   /* never written, or removed */
    LT_SAVE_FOUND,     /* read, and whole */
    LT_SAVE_DAMAGED,   /* set aside, so the name is free again */
    LT_SAVE_UNREADABLE /* left alone: a newer file format, no permission, no memory, a bad name */
} lt_save_status;

typedef struct lt_save {
    lt_save_status status; /* unless LT_SAVE_FOUND, the rest is zero and lt_error() says why */
    uint32_t version;      /* as given to lt_saves_write */
    void *bytes;           /* for lt_free; aligned for any type, and followed by a zero byte */
    size_t size;
} lt_save;

/* Reads a save of any size and version, for a game that migrates old ones. */
LT_API lt_save lt_saves_read(lt_saves *saves, const char *name);

/* Fills bytes from a save of exactly this version and size. Otherwise returns false and leaves
 * them as they were, so they can hold the defaults. */
LT_API bool lt_saves_read_into(lt_saves *saves, const char *name, uint32_t version, void *bytes,
                               size_t size);

/* Replaces a save; on failure the old one is still whole. It refuses to replace one with a higher
 * version or a newer file format, which a later release of the game wrote. */
LT_API bool lt_saves_write(lt_saves *saves, const char *name, uint32_t version, const void *bytes,
                           size_t size);

/* Deletes a save of any version. True if it is gone, or was never there. */
LT_API bool lt_saves_remove(lt_saves *saves, const char *name);

/* Where the files go, ending in a separator; "" if the user has no folder. The first write makes
 * it. The environment variable LATIDO_SAVE_DIR overrides it. */
LT_API const char *lt_saves_folder(const lt_saves *saves);

#ifdef __cplusplus
}
#endif

#endif
