/* Keeps the copy of a game's assets, beside the program, up with the folder that its maker edits.
 *
 * latido_assets() leaves that folder's path in assets/NAME.source, which no bundle takes along. */
#include "assets/watch.h"

#include <latido/loop.h>

#include <SDL3/SDL.h>
#include <string.h>

enum {
    PATH_SIZE = 4096,
    MAX_DEPTH = 32, /* a link can lead in a circle */
    MAX_FILE_SIZE = 1 << 30,
    REST_MS = 60,
    REST_FOR_WORK = 20 /* so that a huge folder takes a twentieth of one core */
};

typedef struct original {
    uint64_t path_hash;
    lti_stamp copied;
    lti_change change;
} original;

typedef struct lti_mirror {
    struct lti_mirror *next;
    char copy[PATH_SIZE]; /* both end with a slash */
    char source[PATH_SIZE];
    SDL_Thread *thread;
    SDL_Semaphore *stop;

    /* The thread's alone. */
    original *files;
    size_t count, last_found;
    int depth;
} lti_mirror;

/* A folder lists its files in the same order each time, so the next one is tried first. */
static original *find(lti_mirror *mirror, uint64_t path_hash)
{
    for (size_t tried = 0; tried < mirror->count; tried++) {
        mirror->last_found = (mirror->last_found + 1) % mirror->count;
        if (mirror->files[mirror->last_found].path_hash == path_hash)
            return &mirror->files[mirror->last_found];
    }
    return NULL;
}

static void add(lti_mirror *mirror, original file)
{
    if ((mirror->count & (mirror->count - 1)) == 0) { /* full at 0, 1, 2, 4... */
        original *files = lt_realloc(mirror->files, 2 * mirror->count + 1, sizeof *files);
        if (!files)
            return;
        mirror->files = files;
    }
    mirror->files[mirror->count++] = file;
}

static void copy_file(const char *from, char *to)
{
    char *slash = strrchr(to, '/');
    *slash = '\0';
    SDL_CreateDirectory(to);
    *slash = '/';
    size_t size = 0;
    void *bytes = lt_file_read(from, MAX_FILE_SIZE, &size);
    if (!bytes || !lt_file_write(to, bytes, size))
        lt_log(LT_LOG_WARNING, "cannot copy a changed asset: %s", lt_error());
    lt_free(bytes);
}

static void look_at(lti_mirror *mirror, const char *path, lti_stamp now)
{
    char copy[2 * PATH_SIZE];
    snprintf(copy, sizeof copy, "%s%s", mirror->copy, path + strlen(mirror->source));
    uint64_t path_hash = lt_hash(0, path, strlen(path));
    original *file = find(mirror, path_hash);
    if (!file) {
        bool is_copied = lti_stamp_of(copy).modified_ns >= now.modified_ns;
        add(mirror,
            (original){ .path_hash = path_hash, .copied = is_copied ? now : (lti_stamp){ 0 } });
    } else if (lti_change_has_settled(&file->change, file->copied, now)) {
        file->copied = now;
        copy_file(path, copy);
    }
}

static SDL_EnumerationResult SDLCALL visit(void *user, const char *folder, const char *name)
{
    lti_mirror *mirror = user;
    char path[PATH_SIZE];
    SDL_PathInfo info;
    bool is_an_editors = name[0] == '.' || name[strlen(name) - 1] == '~';
    if (is_an_editors || snprintf(path, sizeof path, "%s%s", folder, name) >= PATH_SIZE ||
        !SDL_GetPathInfo(path, &info))
        return SDL_ENUM_CONTINUE;
    if (info.type == SDL_PATHTYPE_FILE)
        look_at(mirror, path, (lti_stamp){ info.size, info.modify_time });
    if (info.type == SDL_PATHTYPE_DIRECTORY && mirror->depth < MAX_DEPTH) {
        mirror->depth++;
        SDL_EnumerateDirectory(path, visit, mirror);
        mirror->depth--;
    }
    return SDL_ENUM_CONTINUE;
}

static int SDLCALL run(void *user)
{
    lti_mirror *mirror = user;
    for (Sint32 rest_ms = REST_MS; !SDL_WaitSemaphoreTimeout(mirror->stop, rest_ms);) {
        int64_t start_ns = lt_now_ns();
        SDL_EnumerateDirectory(mirror->source, visit, mirror);
        int64_t work_ms = SDL_NS_TO_MS(lt_now_ns() - start_ns);
        rest_ms = (Sint32)SDL_clamp(work_ms * REST_FOR_WORK, REST_MS, SDL_MS_PER_SECOND);
    }
    return 0;
}

static void start(lti_mirror *mirror)
{
    char note[2 * PATH_SIZE];
    snprintf(note, sizeof note, "%.*s.source", (int)strlen(mirror->copy) - 1, mirror->copy);
    char *source = SDL_LoadFile(note, NULL);
    if (source && *source && strncmp(source, mirror->copy, strlen(source)) != 0) {
        SDL_strlcpy(mirror->source, source, sizeof mirror->source);
        mirror->stop = SDL_CreateSemaphore(0);
        mirror->thread = mirror->stop ? SDL_CreateThread(run, "latido assets", mirror) : NULL;
    }
    SDL_free(source);
}

void lti_mirror_follow(lti_mirror **mirrors, const char *path)
{
    static const char assets[] = "assets/";
    const char *base = SDL_GetBasePath();
    if (!base || strncmp(path, base, strlen(base)) != 0 ||
        strncmp(path + strlen(base), assets, strlen(assets)) != 0)
        return;
    const char *slash = strchr(path + strlen(base) + strlen(assets), '/');
    size_t length = slash ? (size_t)(slash + 1 - path) : PATH_SIZE;
    for (const lti_mirror *known = *mirrors; known; known = known->next)
        if (strncmp(known->copy, path, length) == 0)
            return;
    lti_mirror *mirror = length < PATH_SIZE ? lt_alloc(1, sizeof *mirror) : NULL;
    if (!mirror)
        return;
    memcpy(mirror->copy, path, length);
    mirror->next = *mirrors;
    *mirrors = mirror;
    start(mirror);
}

void lti_mirror_stop(lti_mirror *mirrors)
{
    for (lti_mirror *mirror = mirrors, *next; mirror; mirror = next) {
        next = mirror->next;
        if (mirror->stop) { /* on Windows, SDL's calls are null until a semaphore has been made */
            SDL_SignalSemaphore(mirror->stop);
            SDL_WaitThread(mirror->thread, NULL);
            SDL_DestroySemaphore(mirror->stop);
        }
        lt_free(mirror->files);
        lt_free(mirror);
    }
}
