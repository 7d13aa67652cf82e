#include "io/save_names.h"

#include <SDL3/SDL.h>
#include <string.h>

enum {
    PART_SIZE = 128
};

static bool is_forbidden(char c)
{
    return (unsigned char)c < ' ' || strchr("/\\:*?\"<>|", c) != NULL;
}

bool lti_is_device_name(const char *name)
{
    static const char *const devices[] = { "con", "prn", "aux", "nul", "com", "lpt" };
    size_t length = strcspn(name, ".");
    char start[4];
    snprintf(start, sizeof start, "%.3s", name);
    SDL_strlwr(start);
    for (size_t i = 0; i < SDL_arraysize(devices); i++) {
        bool numbered = i >= 4;
        if (strcmp(start, devices[i]) == 0 &&
            (numbered ? length == 4 && SDL_isdigit(name[3]) : length == 3))
            return true;
    }
    return false;
}

bool lti_save_name_check(const char *name)
{
    if (!name || !*name)
        return lt_fail("a save's name is empty");
    if (strlen(name) > LTI_SAVE_NAME_MAX)
        return lt_fail("a save's name is longer than %d bytes", LTI_SAVE_NAME_MAX);
    for (const char *c = name; *c; c++)
        if (is_forbidden(*c))
            return lt_fail("a save's name cannot hold a control character or any of /\\:*?\"<>|");
    if (name[0] == '.')
        return lt_fail("\"%s\": a save's name cannot start with a dot", name);
    if (lti_is_device_name(name))
        return lt_fail("\"%s\": a save cannot have the name of a Windows device", name);
    return true;
}

/* Turns a title into one level of a path, with its slash; nothing for an empty title. */
static void folder_part(char part[PART_SIZE], const char *title)
{
    size_t length = SDL_utf8strlcpy(part, title ? title : "", PART_SIZE - 1);
    if (length == 0)
        return;
    for (size_t i = 0; i < length; i++) {
        bool at_end = i == 0 || i == length - 1;
        if (is_forbidden(part[i]) || (at_end && (part[i] == '.' || part[i] == ' ')))
            part[i] = '_';
    }
    if (lti_is_device_name(part))
        part[0] = '_';
    memcpy(part + length, "/", 2);
}

static const char *variable(const char *name)
{
    const char *value = SDL_getenv(name);
    return value && *value ? value : NULL;
}

/* The places that SDL_GetPrefPath uses. That call makes the folder, which a game that has saved
 * nothing should not leave behind. */
static const char *user_data_folder(const char **below)
{
    *below = "/";
#if defined(SDL_PLATFORM_WINDOWS)
    return variable("APPDATA");
#elif defined(SDL_PLATFORM_EMSCRIPTEN)
    return "/libsdl";
#elif defined(SDL_PLATFORM_APPLE)
    *below = "/Library/Application Support/";
    return variable("HOME");
#else
    if (variable("XDG_DATA_HOME"))
        return variable("XDG_DATA_HOME");
    *below = "/.local/share/";
    return variable("HOME");
#endif
}

char *lti_save_folder(const char *organisation, const char *game)
{
    char first[PART_SIZE] = "", second[PART_SIZE] = "";
    const char *root = variable("LATIDO_SAVE_DIR"), *below = "/";
    if (!root) {
        root = user_data_folder(&below);
        folder_part(first, organisation);
        folder_part(second, game && *game ? game : "Latido game");
    }
    if (!root)
        return lt_alloc(1, 1);
    size_t length = strlen(root);
    if (root[length - 1] == '/')
        below++;
    size_t room = length + strlen(below) + sizeof first + sizeof second;
    char *folder = lt_alloc(room, 1);
    if (folder)
        snprintf(folder, room, "%s%s%s%s", root, below, first, second);
    return folder;
}
