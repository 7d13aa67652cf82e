#include "assets/watch.h"

#include <latido/io.h>

#include <SDL3/SDL.h>
#include <string.h>

lti_stamp lti_stamp_of(const char *path)
{
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) ? (lti_stamp){ info.size, info.modify_time }
                                        : (lti_stamp){ 0 };
}

static bool same_stamp(lti_stamp a, lti_stamp b)
{
    return a.size == b.size && a.modified_ns == b.modified_ns;
}

bool lti_change_has_settled(lti_change *change, lti_stamp known, lti_stamp now)
{
    bool settled = change->begun && same_stamp(now, change->last_seen);
    *change = (lti_change){ .begun = !settled && !same_stamp(now, known), .last_seen = now };
    return settled;
}

lti_watched *lti_watch_find(lti_watch *watch, const char *name)
{
    size_t size = strlen(name) + 1;
    lti_watched file = { .name_hash = lt_hash(0, name, size) };
    for (size_t i = 0; i < watch->count; i++)
        if (watch->files[i].name_hash == file.name_hash && strcmp(watch->files[i].name, name) == 0)
            return &watch->files[i];

    lti_watched *files = lt_realloc(watch->files, watch->count + 1, sizeof *files);
    if (!files)
        return NULL;
    watch->files = files;
    file.path = lt_asset_path(name);
    file.name = file.path ? lt_alloc(size, 1) : NULL;
    if (!file.name) {
        lt_free(file.path);
        return NULL;
    }
    memcpy(file.name, name, size);
    file.stamp = lti_stamp_of(file.path);
    lti_mirror_follow(&watch->mirrors, file.path);
    files[watch->count] = file;
    return &files[watch->count++];
}

void lti_watch_look(lti_watched *file)
{
    if (lti_change_has_settled(&file->change, file->stamp, lti_stamp_of(file->path))) {
        file->stamp = file->change.last_seen;
        file->revision++;
    }
}

void lti_watch_clear(lti_watch *watch)
{
    lti_mirror_stop(watch->mirrors);
    for (size_t i = 0; i < watch->count; i++) {
        lt_free(watch->files[i].name);
        lt_free(watch->files[i].path);
    }
    lt_free(watch->files);
    *watch = (lti_watch){ 0 };
}
