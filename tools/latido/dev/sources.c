/* Looks through the folders of a game's sources. Their times are asked for, and not waited on, so
 * that it works the same on every system, file system and editor. */
#include "dev/dev.h"

#include <string.h>

enum {
    MAX_DEPTH = 16 /* a link can lead in a circle */
};

typedef struct scan {
    dev_stamp stamp;
    int depth;
} scan;

static bool is_source(const char *name)
{
    static const char *const endings[] = { ".c",   ".h",   ".cc",  ".cpp", ".cxx", ".hh",   ".hpp",
                                           ".hxx", ".ipp", ".inc", ".inl", ".def", ".cmake" };
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < SDL_arraysize(endings); i++)
        if (strcmp(ending, endings[i]) == 0)
            return true;
    return strcmp(name, "CMakeLists.txt") == 0;
}

static SDL_EnumerationResult SDLCALL visit(void *user, const char *folder, const char *name);

/* A build folder is passed over: what is written there must not start another build. */
static void scan_folder(scan *s, const char *path)
{
    char cache[2 * DEV_PATH_SIZE];
    snprintf(cache, sizeof cache, "%s/CMakeCache.txt", path);
    char project[sizeof cache];
    snprintf(project, sizeof project, "%s/CMakeLists.txt", path);
    if (s->depth == MAX_DEPTH || (SDL_GetPathInfo(cache, NULL) && !SDL_GetPathInfo(project, NULL)))
        return;
    s->depth++;
    SDL_EnumerateDirectory(path, visit, s);
    s->depth--;
}

static SDL_EnumerationResult SDLCALL visit(void *user, const char *folder, const char *name)
{
    scan *s = user;
    char path[DEV_PATH_SIZE];
    SDL_PathInfo info;
    snprintf(path, sizeof path, "%s%s", folder, name);
    if (name[0] == '.' || strcmp(name, "CMakeFiles") == 0 || !SDL_GetPathInfo(path, &info))
        return SDL_ENUM_CONTINUE;
    if (info.type == SDL_PATHTYPE_DIRECTORY)
        scan_folder(s, path);
    if (info.type == SDL_PATHTYPE_FILE && is_source(name)) {
        s->stamp.hash += lt_hash(lt_hash(info.size, path, strlen(path)), &info.modify_time,
                                 sizeof info.modify_time);
        s->stamp.newest = SDL_max(s->stamp.newest, info.modify_time);
    }
    return SDL_ENUM_CONTINUE;
}

dev_stamp dev_sources_stamp(const dev_plan *plan)
{
    scan s = { 0 };
    for (int i = 0; i < plan->watched_count; i++)
        scan_folder(&s, plan->watched[i]);
    return s.stamp;
}
