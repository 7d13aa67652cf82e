#include <latido/io.h>

#include <SDL3/SDL.h>
#include <string.h>

static bool is_absolute(const char *path)
{
#ifdef _WIN32
    if (path[0] == '\\' || path[1] == ':')
        return true;
#endif
    return path[0] == '/';
}

char *lt_asset_path(const char *path)
{
    if (!path || !*path) {
        lt_fail("the file's name is empty");
        return NULL;
    }
    const char *folder = is_absolute(path) ? "" : SDL_GetBasePath();
    if (!folder) {
        lt_fail("%s: cannot find the executable's folder: %s", path, SDL_GetError());
        return NULL;
    }
    size_t room = strlen(folder) + strlen(path) + 1;
    char *joined = lt_alloc(room, 1);
    if (joined)
        snprintf(joined, room, "%s%s", folder, path);
    return joined;
}
