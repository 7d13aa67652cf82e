/* Loads a map's pictures. Each also gets smaller copies: a tile that is drawn at a fraction of its
 * size would otherwise skip most of its pixels, and sparkle as it scrolls. */
#include "tiled/art.h"

#include "tiled/paths.h"

#define HALVE_BELOW 0.6f /* pixels to a texel; above it, too few are skipped to be seen */

/* Colours are weighed by their alpha, so that what is transparent leaves no fringe. */
static void average(const uint8_t *const four[4], uint8_t *to)
{
    unsigned sums[4] = { 0 };
    for (int i = 0; i < 4; i++)
        for (int channel = 0; channel < 4; channel++)
            sums[channel] += (channel < 3 ? four[i][channel] : 1U) * four[i][3];
    for (int channel = 0; channel < 3; channel++)
        to[channel] = (uint8_t)(sums[3] ? (sums[channel] + sums[3] / 2) / sums[3] : 0);
    to[3] = (uint8_t)((sums[3] + 2) / 4);
}

/* In place. An odd last row or column is paired with itself. */
static void halve(uint8_t *pixels, int *width, int *height)
{
    size_t pitch = (size_t)*width * 4;
    uint8_t *to = pixels;
    for (int y = 0; y < *height; y += 2) {
        size_t down = y + 1 < *height ? pitch : 0;
        for (int x = 0; x < *width; x += 2, to += 4) {
            const uint8_t *at = pixels + (size_t)y * pitch + (size_t)x * 4;
            size_t right = x + 1 < *width ? 4 : 0;
            average((const uint8_t *[]){ at, at + right, at + down, at + down + right }, to);
        }
    }
    *width = (*width + 1) / 2;
    *height = (*height + 1) / 2;
}

static lti_map_picture load_picture(lt_gfx *gfx, const lt_map *map, const lt_map_image *image)
{
    lti_map_picture loaded = { 0 };
    int width = 0, height = 0;
    uint8_t *pixels = lti_map_image_pixels(image, &width, &height);
    if (pixels)
        loaded.sizes[0] = lt_image_create(gfx, width, height, pixels);
    if (loaded.sizes[0].id) {
        loaded.size = (lt_vec2){ (float)width, (float)height };
    } else {
        lt_log(LT_LOG_WARNING, "%s: %s", map->path, lt_error());
    }
    for (int i = 1; pixels && i < LTI_MAP_SIZES && loaded.sizes[i - 1].id; i++) {
        halve(pixels, &width, &height);
        loaded.sizes[i] = lt_image_create(gfx, width, height, pixels);
    }
    lt_free(pixels);
    return loaded;
}

static void drop_picture(lt_gfx *gfx, const lti_map_picture *picture)
{
    for (int size = 0; size < LTI_MAP_SIZES; size++)
        lt_image_destroy(gfx, picture->sizes[size]);
}

lt_map_art *lt_map_art_create(lt_gfx *gfx, const lt_map *map)
{
    lt_map_art *art = lti_map_require_orthogonal(map, "draw") ? lt_alloc(1, sizeof *art) : NULL;
    if (!art)
        return NULL;
    const lti_map *inside = (const lti_map *)map;
    size_t count = (size_t)inside->image_count;
    *art =
        (lt_map_art){ .gfx = gfx, .map = map, .pictures = lt_alloc(count, sizeof *art->pictures) };
    art->watched = lt_alloc(count + (size_t)inside->file_count, sizeof *art->watched);
    if (!art->pictures || !art->watched) {
        lt_map_art_destroy(art);
        return NULL;
    }
    for (const lti_map_image *image = inside->images; image; image = image->next)
        art->pictures[image->index] = load_picture(gfx, map, &image->data);
    return art;
}

void lt_map_art_destroy(lt_map_art *art)
{
    if (!art)
        return;
    const lti_map *inside = (const lti_map *)art->map;
    for (int i = 0; art->pictures && i < inside->image_count; i++)
        drop_picture(art->gfx, &art->pictures[i]);
    for (int i = 0; art->watched && i < inside->image_count + inside->file_count; i++)
        lt_free(art->watched[i].path);
    lt_free(art->pictures);
    lt_free(art->watched);
    lt_free(art);
}

/* The first look at a file only notes its revision, which an earlier map may have seen go up. */
static bool has_changed(lti_map_watched *file, const char *path, lt_assets *assets)
{
    bool is_known = file->path != NULL;
    file->path = is_known ? file->path : lti_path_absolute(path);
    uint32_t before = file->revision;
    file->revision = file->path ? lt_assets_revision(assets, file->path) : 0;
    return is_known && file->revision != before;
}

bool lt_map_art_refresh(lt_map_art *art, lt_assets *assets)
{
    if (!art)
        return false;
    const lti_map *inside = (const lti_map *)art->map;
    bool is_outdated = false;
    for (const lti_map_image *image = inside->images; image; image = image->next) {
        if (!has_changed(&art->watched[image->index], image->data.path, assets))
            continue;
        lti_map_picture *old = &art->pictures[image->index];
        lti_map_picture fresh = load_picture(art->gfx, art->map, &image->data);
        if (!fresh.sizes[0].id) /* half saved, or gone: the last good one stays */
            continue;
        is_outdated |= fresh.size.x != old->size.x || fresh.size.y != old->size.y;
        drop_picture(art->gfx, old);
        *old = fresh;
    }
    lti_map_watched *watched = art->watched + inside->image_count;
    for (const lti_map_file *file = inside->files; file; file = file->next)
        is_outdated |= has_changed(watched++, file->path, assets);
    return is_outdated;
}

/* Whether a run of texels shares none of the next copy's with its neighbours. */
static bool halves_cleanly(float start, float length, float whole)
{
    return fmodf(start, 2) == 0 && (fmodf(length, 2) == 0 || start + length == whole);
}

lt_image lti_map_choose_size(const lti_map_picture *picture, lt_rect *part, float magnification)
{
    lt_vec2 whole = picture->size;
    int size = 0;
    while (magnification < HALVE_BELOW && size + 1 < LTI_MAP_SIZES && picture->sizes[size + 1].id &&
           halves_cleanly(part->x, part->width, whole.x) &&
           halves_cleanly(part->y, part->height, whole.y)) {
        *part = (lt_rect){ part->x / 2, part->y / 2, part->width / 2, part->height / 2 };
        whole = lt_scale2(whole, 0.5f);
        magnification *= 2;
        size++;
    }
    return picture->sizes[size];
}
