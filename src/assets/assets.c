/* The list of assets, and how much of their loading is done in each frame. */
#include "assets/asset.h"

#include <string.h>

#define DEFAULT_FRAME_NS (SDL_NS_PER_SECOND / 60)

/* A changed file is loaded once two looks in a row agree, so not while it is being written. */
#define WATCH_INTERVAL_NS (SDL_NS_PER_SECOND / 5)

enum {
    /* Loading aims at an eighth of the frame, so that a step that runs over stays under a quarter.
     */
    FRAME_SHARE = 8,
    WATCHED_PER_FRAME = 16
};

/* Steps that cost about the same from one time to the next. */
typedef enum step {
    STEP_DECODE,  /* only where there are no threads */
    STEP_TEXTURE, /* its cost is kept for a megabyte */
    STEP_SLICE,
    STEP_KINDS
} step;

struct lt_assets {
    lti_assets_desc host;
    lti_jobs *jobs;
    lti_asset **list;
    size_t count, capacity;
    size_t loading_count;
    lti_asset *arriving; /* decoded, and being delivered */
    lt_progress progress;
    int64_t expected_ns[STEP_KINDS];
    int64_t next_watch_ns;
    size_t watch_index; /* through the list, and then through the watch's files */
    lti_watch watch;
};

lt_assets *lti_assets_create(const lti_assets_desc *desc)
{
    lt_assets *assets = lt_alloc(1, sizeof *assets);
    if (!assets)
        return NULL;
    assets->host = *desc;
    assets->jobs = lti_jobs_create(!desc->no_threads);
    if (assets->jobs)
        return assets;
    lt_free(assets);
    return NULL;
}

void lti_assets_destroy(lt_assets *assets)
{
    if (!assets)
        return;
    lti_watch_clear(&assets->watch);
    lti_jobs_destroy(assets->jobs);
    for (size_t i = 0; i < assets->count; i++)
        lti_asset_destroy(assets->list[i]);
    lt_free(assets->list);
    lt_free(assets);
}

static void start_loading(lt_assets *assets, lti_asset *asset)
{
    asset->loading = true;
    assets->loading_count++;
    lti_jobs_submit(assets->jobs, &asset->job);
}

/* Makes "./a//b" and "a/b" one asset. ".." stays, because a link can give it any meaning. */
static void tidy(char *path)
{
    char *to = path + 1; /* Windows reads two slashes at the start as a network share */
    for (const char *from = to; *from; from++) {
        bool after_slash = to > path + 1 && to[-1] == '/';
        if (after_slash && from[0] == '.' && from[1] == '/')
            from++;
        else if (!after_slash || from[0] != '/')
            *to++ = *from;
    }
    *to = '\0';
}

static lti_asset *find(const lt_assets *assets, const lti_source *source, uint64_t path_hash)
{
    for (size_t i = 0; i < assets->count; i++) {
        lti_asset *asset = assets->list[i];
        const lti_source *other = &asset->source;
        if (asset->path_hash == path_hash && other->kind == source->kind &&
            other->key == source->key && other->streamed == source->streamed &&
            strcmp(other->path, source->path) == 0 && lti_asset_has_handle(asset))
            return asset;
    }
    return NULL;
}

static lti_asset *add(lt_assets *assets, const lti_source *source, uint64_t path_hash)
{
    if (assets->count == assets->capacity) {
        size_t capacity = 2 * assets->capacity + 64;
        lti_asset **list = lt_realloc(assets->list, capacity, sizeof(lti_asset *));
        if (!list)
            return NULL;
        assets->list = list;
        assets->capacity = capacity;
    }
    lti_asset *asset = lti_asset_create(&assets->host, source);
    if (!asset)
        return NULL;
    asset->path_hash = path_hash;
    asset->counted = true;
    assets->list[assets->count++] = asset;
    if (assets->progress.done == assets->progress.total)
        assets->progress = (lt_progress){ 0 };
    assets->progress.total++;
    if (assets->host.reload)
        lti_mirror_follow(&assets->watch.mirrors, source->path);
    start_loading(assets, asset);
    return asset;
}

static uint32_t request(lt_assets *assets, const char *path, lti_source source)
{
    source.path = lt_asset_path(path);
    if (!source.path)
        return 0;
    tidy(source.path);
    uint64_t path_hash = lt_hash(0, source.path, strlen(source.path));
    lti_asset *known = find(assets, &source, path_hash);
    lti_asset *asset = known ? known : add(assets, &source, path_hash);
    if (known || !asset)
        lt_free(source.path);
    if (!asset)
        return 0;
    asset->references++;
    return asset->handle;
}

lt_image lt_assets_image(lt_assets *assets, const char *path)
{
    return lt_assets_keyed_image(assets, path, 0);
}

lt_image lt_assets_keyed_image(lt_assets *assets, const char *path, lt_color key)
{
    return (lt_image){ request(assets, path, (lti_source){ .kind = LTI_IMAGE, .key = key }) };
}

lt_font lt_assets_font(lt_assets *assets, const char *path)
{
    return (lt_font){ request(assets, path, (lti_source){ .kind = LTI_FONT }) };
}

lt_shader lt_assets_shader(lt_assets *assets, const char *path)
{
    return (lt_shader){ request(assets, path, (lti_source){ .kind = LTI_SHADER }) };
}

lt_sound lt_assets_sound(lt_assets *assets, const char *path)
{
    return (lt_sound){ request(assets, path, (lti_source){ .kind = LTI_SOUND }) };
}

lt_sound lt_assets_music(lt_assets *assets, const char *path)
{
    return (lt_sound){ request(assets, path, (lti_source){ .kind = LTI_SOUND, .streamed = true }) };
}

static void drop(lt_assets *assets, lti_asset *asset)
{
    size_t index = 0;
    while (assets->list[index] != asset)
        index++;
    assets->list[index] = assets->list[--assets->count];
    lti_asset_destroy(asset);
}

/* An asset that is loading stays on the list, with no handle, until its job comes back. */
static void release(lt_assets *assets, lti_asset_kind kind, uint32_t handle)
{
    for (size_t i = 0; handle && i < assets->count; i++) {
        lti_asset *asset = assets->list[i];
        if (asset->handle != handle || asset->source.kind != kind)
            continue;
        if (--asset->references > 0)
            return;
        lti_asset_destroy_handle(asset);
        assets->progress.done += asset->counted;
        asset->counted = false;
        if (!asset->loading)
            drop(assets, asset);
        return;
    }
}

void lt_assets_release_image(lt_assets *assets, lt_image image)
{
    release(assets, LTI_IMAGE, image.id);
}

void lt_assets_release_font(lt_assets *assets, lt_font font)
{
    release(assets, LTI_FONT, font.id);
}

void lt_assets_release_shader(lt_assets *assets, lt_shader shader)
{
    release(assets, LTI_SHADER, shader.id);
}

void lt_assets_release_sound(lt_assets *assets, lt_sound sound)
{
    release(assets, LTI_SOUND, sound.id);
}

lt_progress lt_assets_progress(const lt_assets *assets)
{
    lt_progress progress = assets->progress;
    progress.fraction = progress.total > 0 ? (float)progress.done / (float)progress.total : 1;
    return progress;
}

static void deliver_some(lt_assets *assets)
{
    lti_asset *asset = assets->arriving;
    lti_delivery result = lti_asset_deliver(asset, assets->jobs);
    if (result == LTI_UNFINISHED)
        return;
    assets->arriving = NULL;
    assets->loading_count--;
    assets->progress.done += asset->counted;
    assets->progress.failed += asset->counted && result == LTI_FAILED;
    asset->counted = asset->loading = false;
    if (!lti_asset_has_handle(asset))
        drop(assets, asset);
}

bool lt_assets_finish(lt_assets *assets)
{
    while (assets->loading_count > 0) {
        if (!assets->arriving)
            assets->arriving = (lti_asset *)lti_jobs_finish_one(assets->jobs);
        deliver_some(assets);
    }
    return assets->progress.failed == 0 ||
           lt_fail("%d of %d files could not be loaded; the log says why", assets->progress.failed,
                   assets->progress.total);
}

static int64_t now_ns(const lt_assets *assets)
{
    const lt_clock *clock = &assets->host.clock;
    return clock->now_ns ? clock->now_ns(clock->user) : lt_now_ns();
}

/* Takes steps while the next is expected to end in time, and always one, so that loading ends. */
static void load_for(lt_assets *assets, int64_t allowed_ns)
{
    int64_t start = now_ns(assets), now = start;
    for (bool first = true; assets->loading_count > 0; first = false) {
        if (!assets->arriving)
            assets->arriving = (lti_asset *)lti_jobs_take(assets->jobs);
        if (!assets->arriving && lti_jobs_have_threads(assets->jobs))
            return;
        size_t texture_size = assets->arriving ? assets->arriving->decoded.texture_size : 0;
        step next = !assets->arriving ? STEP_DECODE : texture_size ? STEP_TEXTURE : STEP_SLICE;
        int64_t weight = SDL_max((int64_t)(texture_size >> 20), 1);
        int64_t *expected_ns = &assets->expected_ns[next], before = now;
        bool unmeasured = *expected_ns == 0;
        if (!first && (unmeasured || now - start + *expected_ns * weight > allowed_ns))
            return;
        if (next == STEP_DECODE)
            assets->arriving = (lti_asset *)lti_jobs_finish_one(assets->jobs);
        else
            deliver_some(assets);
        now = now_ns(assets);
        /* A slow step is believed at once, and forgotten over the next few. */
        *expected_ns = SDL_max((now - before) / weight + 1, *expected_ns - *expected_ns / 4);
    }
}

uint32_t lt_assets_revision(lt_assets *assets, const char *path)
{
    const lti_watched *file =
        assets->host.reload && path ? lti_watch_find(&assets->watch, path) : NULL;
    return file ? file->revision : 0;
}

static void look_at(lt_assets *assets, size_t index)
{
    if (index >= assets->count) {
        lti_watch_look(&assets->watch.files[index - assets->count]);
        return;
    }
    lti_asset *asset = assets->list[index];
    if (!asset->loading &&
        lti_change_has_settled(&asset->change, asset->stamp, lti_stamp_of(asset->source.path)))
        start_loading(assets, asset);
}

static void watch(lt_assets *assets)
{
    int64_t now = now_ns(assets);
    size_t count = assets->count + assets->watch.count;
    if (now < assets->next_watch_ns)
        return;
    for (int i = 0; i < WATCHED_PER_FRAME && assets->watch_index < count; i++)
        look_at(assets, assets->watch_index++);
    if (assets->watch_index >= count) {
        assets->watch_index = 0;
        assets->next_watch_ns = now + WATCH_INTERVAL_NS;
    }
}

void lti_assets_update(lt_assets *assets, int64_t frame_ns)
{
    if (assets->loading_count > 0)
        load_for(assets, (frame_ns > 0 ? frame_ns : DEFAULT_FRAME_NS) / FRAME_SHARE);
    else if (assets->host.reload && assets->count + assets->watch.count > 0)
        watch(assets);
}

void lti_assets_reload_images(lt_assets *assets)
{
    if (assets->arriving)
        assets->arriving->decoded.rows_delivered = 0;
    for (size_t i = 0; i < assets->count; i++) {
        lti_asset *asset = assets->list[i];
        if (asset->source.kind == LTI_IMAGE && !asset->loading)
            start_loading(assets, asset);
    }
}
