#include "tiled/paths.h"

#include <latido/io.h>

#include <SDL3/SDL.h>
#include <string.h>

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

/* The length of "/", "//" or "C:/"; 0 for a relative path. */
static size_t root_length(const char *path)
{
    if (is_separator(path[0]))
        return is_separator(path[1]) ? 2 : 1;
    return path[0] && path[1] == ':' && is_separator(path[2]) ? 3 : 0;
}

/* Takes out "." and "folder/..", as Tiled does, so that one file has one path. */
static void clean(char *path)
{
    char *start = path + root_length(path), *out = start;
    int folders = 0; /* that a ".." can take back */
    for (const char *in = start; *in;) {
        size_t length = strcspn(in, "/");
        bool is_up = length == 2 && in[0] == '.' && in[1] == '.';
        const char *next = in + length + (in[length] == '/');
        if (is_up && folders > 0) {
            while (out > start && *--out != '/')
                continue;
            folders--;
        } else if (length > 1 || (length == 1 && in[0] != '.')) {
            if (out > start)
                *out++ = '/';
            memmove(out, in, length);
            out += length;
            folders += !is_up;
        }
        in = next;
    }
    if (out == path)
        *out++ = '.';
    *out = '\0';
}

const char *lti_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

/* For lt_free: the start of one text, and then another. */
static char *concatenate(const char *first, size_t length, const char *second)
{
    size_t size = length + strlen(second) + 1;
    char *both = lt_alloc(size, 1);
    if (both)
        snprintf(both, size, "%.*s%s", (int)length, first, second);
    return both;
}

char *lti_path_join(const char *from_file, const char *written)
{
    size_t folder = root_length(written) ? 0 : (size_t)(lti_path_name(from_file) - from_file);
    char *path = concatenate(from_file, folder, written);
    if (!path)
        return NULL;
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    if (*path)
        clean(path);
    return path;
}

bool lti_path_exists(const char *path)
{
    return SDL_GetPathInfo(path, NULL);
}

char *lti_path_beside_game(const char *path)
{
    char *beside = lti_path_exists(path) ? NULL : lt_asset_path(path);
    if (beside && lti_path_exists(beside))
        return beside;
    lt_free(beside);
    return NULL;
}

char *lti_path_absolute(const char *path)
{
    char *folder = root_length(path) ? NULL : SDL_GetCurrentDirectory();
    char *absolute = concatenate(folder ? folder : "", folder ? strlen(folder) : 0, path);
    SDL_free(folder);
    return absolute;
}
