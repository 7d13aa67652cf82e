/* A flipbook's life: its file and picture are found, it is hashed, and it is read again. */
#include "tiled/aseprite/book.h"
#include "tiled/paths.h"
#include "tiled/text.h"

#include <string.h>

enum {
    MAX_FILE_SIZE = 32 << 20,
    MAGIC_AT = 4 /* in Aseprite's own files */
};

const char *lti_aseprite_keep_text(lti_flipbook *book, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = lti_arena_take(&book->arena, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* Keeps a path in its absolute form. */
static const char *keep_path(lti_flipbook *book, const char *path)
{
    char *absolute = path ? lti_path_absolute(path) : NULL;
    const char *kept = absolute ? lti_aseprite_keep_text(book, absolute) : NULL;
    lt_free(absolute);
    return kept;
}

/* An export may name its picture by a folder on the artist's machine, or not at all. */
static const char *find_image(lti_flipbook *book, const char *written)
{
    char own_name[256];
    if (!*written) {
        const char *name = lti_path_name(book->path), *dot = strrchr(name, '.');
        snprintf(own_name, sizeof own_name, "%.*s.png",
                 (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
        written = own_name;
    }
    char *path = lti_path_join(book->path, written);
    if (path && !lti_path_exists(path)) {
        lt_free(path);
        path = lti_path_join(book->path, lti_path_name(written));
    }
    const char *kept = keep_path(book, path);
    lt_free(path);
    return kept;
}

/* Every number in an export is whole. */
static uint64_t hash_numbers(uint64_t hash, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t n = (uint32_t)(int32_t)numbers[i];
        const uint8_t bytes[] = { (uint8_t)n, (uint8_t)(n >> 8), (uint8_t)(n >> 16),
                                  (uint8_t)(n >> 24) };
        hash = lt_hash(hash, bytes, sizeof bytes);
    }
    return hash;
}

static uint64_t hash_names(uint64_t hash, const char *name, const char *data)
{
    return lt_hash(lt_hash(hash, name, strlen(name) + 1), data, strlen(data) + 1);
}

/* Replays may store it, so what goes in, and in what order, is fixed. */
static uint64_t hash_flipbook(const lt_flipbook *book)
{
    const float counts[] = { (float)book->frame_count, (float)book->tag_count };
    uint64_t hash = hash_numbers(0, counts, 2);
    for (int i = 0; i < book->frame_count; i++) {
        const lt_flipbook_frame *f = &book->frames[i];
        hash = hash_numbers(hash, (float[]){ f->size.x, f->size.y, (float)f->duration_ms }, 3);
    }
    for (int i = 0; i < book->tag_count; i++) {
        const lt_flipbook_tag *t = &book->tags[i];
        const float numbers[] = { (float)t->first, (float)t->last, t->reverse, t->ping_pong,
                                  (float)t->repeat };
        hash = hash_numbers(hash_names(hash, t->name, t->data), numbers, 5);
    }
    for (int i = 0; i < book->slice_count; i++) {
        const lt_flipbook_slice *slice = &book->slices[i];
        hash = hash_names(hash, slice->name, slice->data);
        for (int j = 0; j < slice->key_count; j++) {
            const lt_flipbook_key *k = &slice->keys[j];
            lt_rect b = k->bounds, c = k->center;
            const float numbers[] = { (float)k->frame, b.x,        b.y,        b.width,
                                      b.height,        c.x,        c.y,        c.width,
                                      c.height,        k->pivot.x, k->pivot.y, k->has_pivot };
            hash = hash_numbers(hash, numbers, sizeof numbers / sizeof *numbers);
        }
    }
    return hash;
}

static void warn_of_namesakes(const lt_flipbook *book, const char *path)
{
    for (int i = 0; i < book->tag_count; i++) {
        for (int j = 0; j < i; j++) {
            if (strcmp(book->tags[i].name, book->tags[j].name) == 0) {
                lt_log(LT_LOG_WARNING,
                       "%s: two tags are named \"%.80s\"; that name plays the first", path,
                       book->tags[i].name);
                return;
            }
        }
    }
}

static bool check_kind(const char *bytes, size_t size)
{
    if (size == 0)
        return lt_fail("the file is empty");
    if (size > MAGIC_AT + 1 && memcmp(bytes + MAGIC_AT, "\xE0\xA5", 2) == 0)
        return lt_fail("this is Aseprite's own file; use File > Export > Export Sprite Sheet, with "
                       "JSON Data on");
    if (strncmp(bytes, "\x89PNG", 4) == 0)
        return lt_fail("this is the picture; give the JSON file that was exported with it");
    return true;
}

static bool read_file(lti_flipbook *book, const char *path)
{
    size_t size = 0;
    char *text = lt_file_read(path, MAX_FILE_SIZE, &size);
    if (!text)
        return false;
    const char *image = "";
    bool ok = check_kind(text, size) && lti_text_make_utf8(&text, &size) &&
              lti_aseprite_parse(book, text, &image);
    lt_free(text);
    book->path = ok ? keep_path(book, path) : NULL;
    book->data.image_path = book->path ? find_image(book, image) : NULL;
    if (!book->data.image_path)
        return lt_fail("%s: %s", path, lt_error());
    book->data.hash = hash_flipbook(&book->data);
    warn_of_namesakes(&book->data, path);
    return true;
}

lt_flipbook *lt_aseprite_load(const char *path)
{
    if (!path || !*path) {
        lt_fail("the sheet's name is empty");
        return NULL;
    }
    char *beside_game = lti_path_beside_game(path);
    lti_flipbook *book = lt_alloc(1, sizeof *book);
    bool ok = book && read_file(book, beside_game ? beside_game : path);
    lt_free(beside_game);
    if (ok)
        return &book->data;
    lt_aseprite_destroy((lt_flipbook *)book);
    return NULL;
}

void lt_aseprite_destroy(lt_flipbook *book)
{
    if (book)
        lti_arena_free(&((lti_flipbook *)book)->arena);
    lt_free(book);
}

bool lt_aseprite_refresh(lt_flipbook *book, lt_assets *assets)
{
    lti_flipbook *old = (lti_flipbook *)book;
    if (!old)
        return false;
    uint32_t revision = lt_assets_revision(assets, old->path);
    bool has_changed = old->is_watched && revision != old->revision;
    old->revision = revision;
    old->is_watched = true;
    if (!has_changed)
        return false;
    lti_flipbook fresh = { .revision = revision, .is_watched = true };
    if (!read_file(&fresh, old->path)) {
        lt_log(LT_LOG_ERROR, "%s", lt_error());
        lti_arena_free(&fresh.arena);
        return false;
    }
    lti_arena_free(&old->arena);
    *old = fresh;
    return true;
}
