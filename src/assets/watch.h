/* Noticing that files change while a game is being developed. */
#ifndef LATIDO_ASSETS_WATCH_H
#define LATIDO_ASSETS_WATCH_H

#include <latido/base.h>

/* Tells a file that has changed. A missing one has zeros. */
typedef struct lti_stamp {
    uint64_t size;
    int64_t modified_ns;
} lti_stamp;

lti_stamp lti_stamp_of(const char *path);

typedef struct lti_change {
    bool begun; /* a new stamp has been seen, once */
    lti_stamp last_seen;
} lti_change;

/* Takes another look at a file whose stamp was `known`. True once two looks in a row agree on a new
 * one, and so not while it is being written. */
bool lti_change_has_settled(lti_change *change, lti_stamp known, lti_stamp now);

/* A file that the game reads by itself: see lt_assets_revision. */
typedef struct lti_watched {
    char *name; /* as the game gave it */
    char *path;
    uint64_t name_hash;
    lti_stamp stamp;
    lti_change change;
    uint32_t revision;
} lti_watched;

typedef struct lti_watch {
    lti_watched *files;
    size_t count;
    struct lti_mirror *mirrors;
} lti_watch;

/* watch.c. The first starts watching a file that is new to it; NULL for lack of memory. */
lti_watched *lti_watch_find(lti_watch *watch, const char *name);
void lti_watch_look(lti_watched *file);
void lti_watch_clear(lti_watch *watch);

/* mirror.c. If a full path lies in a folder that latido_assets() copied from the game's sources, a
 * thread from now on copies each file that is saved there. */
void lti_mirror_follow(struct lti_mirror **mirrors, const char *path);
void lti_mirror_stop(struct lti_mirror *mirrors);

#endif
