/* The file format is in docs/saves.md. */
#include "io/save.h"

#include "io/save_names.h"

#include <SDL3/SDL.h>
#include <string.h>

#define MAGIC "LTSAVE\r\n"

/* A temporary file this old was left by a kill: no write takes an hour. */
#define ABANDONED_NS (3600 * SDL_NS_PER_SECOND)

enum {
    FORMAT = 1,
    FORMAT_AT = 8,
    VERSION_AT = 12,
    SIZE_AT = 16,
    HEADER_SIZE = 24,
    CHECKSUM_SIZE = 8,
    FILE_NAME_SIZE = LTI_SAVE_NAME_MAX + 32, /* with room for the longest suffix */
    MAX_SET_ASIDE = 10000,
    LONGEST_PAUSE_MS = 512
};

struct lt_saves {
    char *folder;
    char *path, *other_path; /* the save in hand, and a file beside it */
    size_t path_size;
    bool read_only;
    bool (*divert)(void *user, const lti_save_change *change);
    void *divert_user;
};

lt_saves *lti_saves_create(const char *organisation, const char *game, bool read_only)
{
    lt_saves *saves = lt_alloc(1, sizeof *saves);
    if (!saves)
        return NULL;
    saves->read_only = read_only;
    saves->folder = lti_save_folder(organisation, game);
    if (saves->folder) {
        saves->path_size = strlen(saves->folder) + FILE_NAME_SIZE;
        saves->path = lt_alloc(saves->path_size, 1);
        saves->other_path = lt_alloc(saves->path_size, 1);
    }
    if (!saves->path || !saves->other_path) {
        lti_saves_destroy(saves);
        return NULL;
    }
    return saves;
}

void lti_saves_destroy(lt_saves *saves)
{
    if (!saves)
        return;
    lt_free(saves->folder);
    lt_free(saves->path);
    lt_free(saves->other_path);
    lt_free(saves);
}

const char *lt_saves_folder(const lt_saves *saves)
{
    return saves->folder;
}

/* Called after every change to the folder. A file system that is only a cache of the real store,
 * as a browser's IDBFS is, must be synced here. */
static void folder_changed(void)
{
}

/* Renames the save in hand, or for NULL removes it. On Windows a virus scanner may hold it for a
 * moment, so that takes up to a second, as lt_file_write does. */
static bool move_chosen(const lt_saves *saves, const char *to)
{
    bool may_be_held = SDL_strcmp(SDL_GetPlatform(), "Windows") == 0;
    for (Uint32 pause_ms = 1; !(to ? SDL_RenamePath(saves->path, to) : SDL_RemovePath(saves->path));
         pause_ms *= 2) {
        if (!may_be_held || pause_ms > LONGEST_PAUSE_MS)
            return false;
        SDL_Delay(pause_ms);
    }
    return true;
}

/* Makes the first `length` bytes of a path a folder. SDL makes missing parents from the root down,
 * and gives up at the \\server of a network path; this goes up only as far as is needed. */
static bool make_folder(char *path, size_t length)
{
    char kept = path[length];
    path[length] = '\0';
    bool made = SDL_CreateDirectory(path);
    size_t parent = length;
    while (parent > 0 && path[--parent] != '/' && path[parent] != '\\')
        continue;
    if (!made && parent > 0 && make_folder(path, parent))
        made = SDL_CreateDirectory(path);
    path[length] = kept;
    return made;
}

static uint64_t get_number(const uint8_t *bytes, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static void put_number(uint8_t *bytes, int size, uint64_t value)
{
    for (int i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static bool choose_path(lt_saves *saves, const char *name)
{
    if (!lti_save_name_check(name))
        return false;
    if (!*saves->folder)
        return lt_fail("the user has no folder for saves; set LATIDO_SAVE_DIR to choose one");
    snprintf(saves->path, saves->path_size, "%s%s.sav", saves->folder, name);
    return true;
}

/* What is wrong with a file, or NULL. The checksum comes first and is the same in every format,
 * so that a damaged format number does not pass for a newer file. */
static const char *damage(const uint8_t *file, size_t size)
{
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return "it is cut short";
    if (memcmp(file, MAGIC, FORMAT_AT) != 0)
        return "it does not start as a save does";
    size_t checked = size - CHECKSUM_SIZE;
    if (lt_hash(0, file, checked) != get_number(file + checked, CHECKSUM_SIZE))
        return "its checksum is wrong";
    if (get_number(file + FORMAT_AT, 4) <= FORMAT &&
        get_number(file + SIZE_AT, 8) != checked - HEADER_SIZE)
        return "its length is wrong";
    return NULL;
}

/* Renames the file to the first unused name. One that cannot be moved counts as unreadable, which
 * keeps it from being overwritten. */
static lt_save_status set_aside(lt_saves *saves, const char *cause)
{
    lt_save_status status = LT_SAVE_DAMAGED;
    int number = 0;
    do
        snprintf(saves->other_path, saves->path_size, "%s.damaged-%d", saves->path, ++number);
    while (number <= MAX_SET_ASIDE && SDL_GetPathInfo(saves->other_path, NULL));

    if (saves->read_only) {
        lt_fail("%s is damaged: %s", saves->path, cause);
    } else if (number <= MAX_SET_ASIDE && move_chosen(saves, saves->other_path)) {
        folder_changed();
        lt_fail("%s is damaged: %s; it is kept as %s", saves->path, cause, saves->other_path);
    } else {
        lt_fail("%s is damaged: %s; it could not be set aside", saves->path, cause);
        status = LT_SAVE_UNREADABLE;
    }
    lt_log(LT_LOG_WARNING, "%s", lt_error());
    return status;
}

static lt_save read_chosen(lt_saves *saves)
{
    lt_save save = { .status = LT_SAVE_UNREADABLE };
    size_t size = 0;
    uint8_t *file =
        lt_file_read(saves->path, HEADER_SIZE + LT_MAX_SAVE_BYTES + CHECKSUM_SIZE, &size);
    if (!file) {
        if (!SDL_GetPathInfo(saves->path, NULL))
            save.status = LT_SAVE_MISSING;
        return save;
    }
    const char *cause = damage(file, size);
    if (cause) {
        save.status = set_aside(saves, cause);
    } else if (get_number(file + FORMAT_AT, 4) > FORMAT) {
        lt_fail("%s is in a newer format than this release of the game reads", saves->path);
    } else {
        save.status = LT_SAVE_FOUND;
        save.version = (uint32_t)get_number(file + VERSION_AT, 4);
        save.size = size - HEADER_SIZE - CHECKSUM_SIZE;
        save.bytes = memmove(file, file + HEADER_SIZE, save.size);
        file[save.size] = 0;
        return save;
    }
    lt_free(file);
    return save;
}

lt_save lt_saves_read(lt_saves *saves, const char *name)
{
    if (!choose_path(saves, name))
        return (lt_save){ .status = LT_SAVE_UNREADABLE };
    return read_chosen(saves);
}

bool lt_saves_read_into(lt_saves *saves, const char *name, uint32_t version, void *bytes,
                        size_t size)
{
    lt_save save = lt_saves_read(saves, name);
    if (save.status != LT_SAVE_FOUND)
        return false;
    bool fits = save.version == version && save.size == size;
    if (!fits)
        lt_fail("%s holds version %lu in %zu bytes, not version %lu in %zu", saves->path,
                (unsigned long)save.version, save.size, (unsigned long)version, size);
    else if (size > 0)
        memcpy(bytes, save.bytes, size);
    lt_free(save.bytes);
    return fits;
}

/* Reading the old file first sets it aside if it is damaged. */
static bool may_replace(lt_saves *saves, uint32_t version)
{
    lt_save old = read_chosen(saves);
    lt_free(old.bytes);
    if (old.version > version)
        return lt_fail("%s holds version %lu, which is newer than %lu, so it is kept", saves->path,
                       (unsigned long)old.version, (unsigned long)version);
    return old.status != LT_SAVE_UNREADABLE;
}

static void remove_abandoned_files(lt_saves *saves, const char *name)
{
    char pattern[FILE_NAME_SIZE];
    snprintf(pattern, sizeof pattern, "%s.sav.*.tmp", name);
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    int count = 0;
    char **found = SDL_GlobDirectory(saves->folder, pattern, 0, &count);
    for (int i = 0; i < count; i++) {
        SDL_PathInfo info;
        snprintf(saves->other_path, saves->path_size, "%s%s", saves->folder, found[i]);
        if (SDL_GetPathInfo(saves->other_path, &info) && now - info.modify_time > ABANDONED_NS)
            SDL_RemovePath(saves->other_path);
    }
    SDL_free(found);
}

static bool write_chosen(lt_saves *saves, uint32_t version, const void *bytes, size_t size)
{
    size_t checked = HEADER_SIZE + size;
    uint8_t *file = lt_alloc(checked + CHECKSUM_SIZE, 1);
    if (!file)
        return false;
    memcpy(file, MAGIC, FORMAT_AT); /* NOLINT(bugprone-not-null-terminated-result) */
    put_number(file + FORMAT_AT, 4, FORMAT);
    put_number(file + VERSION_AT, 4, version);
    put_number(file + SIZE_AT, 8, size);
    if (size > 0)
        memcpy(file + HEADER_SIZE, bytes, size);
    put_number(file + checked, CHECKSUM_SIZE, lt_hash(0, file, checked));
    bool ok = lt_file_write(saves->path, file, checked + CHECKSUM_SIZE);
    lt_free(file);
    return ok;
}

static bool store(lt_saves *saves, const lti_save_change *change)
{
    if (!may_replace(saves, change->version))
        return false;
    if (!make_folder(saves->folder, strlen(saves->folder)))
        return lt_fail("%s: %s", saves->folder, SDL_GetError());
    remove_abandoned_files(saves, change->name);
    return write_chosen(saves, change->version, change->bytes, change->size);
}

static bool remove_chosen(lt_saves *saves)
{
    lt_free(read_chosen(saves).bytes); /* which sets a damaged file aside */
    return move_chosen(saves, NULL) || lt_fail("%s: %s", saves->path, SDL_GetError());
}

bool lti_saves_apply(lt_saves *saves, const lti_save_change *change)
{
    if (!choose_path(saves, change->name) ||
        !(change->removes ? remove_chosen(saves) : store(saves, change)))
        return false;
    folder_changed();
    return true;
}

void lti_saves_divert(lt_saves *saves, bool (*divert)(void *user, const lti_save_change *change),
                      void *user)
{
    saves->divert = divert;
    saves->divert_user = user;
}

static bool request(lt_saves *saves, const lti_save_change *change)
{
    if (!lti_save_name_check(change->name))
        return false;
    return saves->read_only || (saves->divert && saves->divert(saves->divert_user, change)) ||
           lti_saves_apply(saves, change);
}

bool lt_saves_write(lt_saves *saves, const char *name, uint32_t version, const void *bytes,
                    size_t size)
{
    if (size > LT_MAX_SAVE_BYTES)
        return lt_fail("a save of %zu bytes is over the limit of %zu", size, LT_MAX_SAVE_BYTES);
    if (size > 0 && !bytes)
        return lt_fail("a save's bytes are NULL");
    return request(saves, &(lti_save_change){ name, version, bytes, size, false });
}

bool lt_saves_remove(lt_saves *saves, const char *name)
{
    return request(saves, &(lti_save_change){ .name = name, .removes = true });
}
