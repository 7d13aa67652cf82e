/* Pixel masks: a bit a pixel, the leftmost in the lowest bit of its row's first word. */
#include "collide/hull.h"
#include "collide/walk.h"

#define WORD_BITS 64
#define DEFAULT_THRESHOLD 128

struct lt_mask {
    int32_t width, height;
    int32_t left, top, right, bottom; /* around the solid pixels; right and bottom are past them */
    size_t stride; /* words a row, with a spare one so that any 64 pixels can be read at once */
    uint64_t words[];
};

static const uint64_t *row_of(const lt_mask *mask, int32_t y)
{
    return mask->words + (size_t)y * mask->stride;
}

static bool is_solid(const lt_mask *mask, int32_t x, int32_t y)
{
    return row_of(mask, y)[x / WORD_BITS] >> (x % WORD_BITS) & 1;
}

/* For any whole numbers. */
static bool is_solid_at(const lt_mask *mask, wide pixel)
{
    return pixel.x >= 0 && pixel.x < mask->width && pixel.y >= 0 && pixel.y < mask->height &&
           is_solid(mask, (int32_t)pixel.x, (int32_t)pixel.y);
}

/* The 64 pixels from x on; those past the row's end are clear. */
static uint64_t pixels_from(const uint64_t *row, int32_t x)
{
    uint32_t word = (uint32_t)x / WORD_BITS, shift = (uint32_t)x % WORD_BITS;
    /* In two steps, because a shift by 64 is undefined. */
    return row[word] >> shift | row[word + 1] << 1 << (WORD_BITS - 1 - shift);
}

static int32_t first_pixel(uint64_t pixels)
{
    int32_t index = 0;
    for (int32_t half = WORD_BITS / 2; half > 0; half /= 2) {
        if (!(pixels & ((UINT64_C(1) << half) - 1))) {
            pixels >>= half;
            index += half;
        }
    }
    return index;
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static int32_t most(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static size_t pixel_size(const lt_mask_desc *desc)
{
    return desc->format == LT_MASK_RGBA ? 4 : 1;
}

static bool check_desc(const lt_mask_desc *desc)
{
    if (!desc || !desc->pixels)
        return lt_fail("mask: there are no pixels");
    if (desc->width < 1 || desc->width > LT_MAX_MASK_SIDE || desc->height < 1 ||
        desc->height > LT_MAX_MASK_SIDE)
        return lt_fail("mask: it is %d by %d pixels, and each side must be from 1 to %d",
                       desc->width, desc->height, LT_MAX_MASK_SIDE);
    if (desc->format != LT_MASK_RGBA && desc->format != LT_MASK_ALPHA)
        return lt_fail("mask: %d is not a format", (int)desc->format);
    if (desc->pitch != 0 && desc->pitch < (size_t)desc->width * pixel_size(desc))
        return lt_fail("mask: a pitch of %zu bytes is less than a row of %d pixels", desc->pitch,
                       desc->width);
    return true;
}

static void set_solid(lt_mask *mask, int32_t x, int32_t y)
{
    mask->words[(size_t)y * mask->stride + (size_t)x / WORD_BITS] |= UINT64_C(1) << (x % WORD_BITS);
    mask->left = least(mask->left, x);
    mask->top = least(mask->top, y);
    mask->right = most(mask->right, x + 1);
    mask->bottom = most(mask->bottom, y + 1);
}

lt_mask *lt_mask_create(const lt_mask_desc *desc)
{
    if (!check_desc(desc))
        return NULL;
    size_t width = (size_t)desc->width, stride = (width + WORD_BITS - 1) / WORD_BITS + 1;
    lt_mask *mask = lt_alloc(1, sizeof *mask + stride * (size_t)desc->height * sizeof(uint64_t));
    if (!mask)
        return NULL;
    mask->width = mask->left = desc->width;
    mask->height = mask->top = desc->height;
    mask->stride = stride;

    size_t step = pixel_size(desc), pitch = desc->pitch ? desc->pitch : width * step;
    int threshold = desc->threshold ? desc->threshold : DEFAULT_THRESHOLD;
    for (int32_t y = 0; y < desc->height; y++) {
        const uint8_t *alpha = (const uint8_t *)desc->pixels + (size_t)y * pitch + step - 1;
        for (int32_t x = 0; x < desc->width; x++)
            if (alpha[(size_t)x * step] >= threshold)
                set_solid(mask, desc->flip_x ? desc->width - 1 - x : x,
                          desc->flip_y ? desc->height - 1 - y : y);
    }
    return mask;
}

void lt_mask_destroy(lt_mask *mask)
{
    lt_free(mask);
}

/* Byte by byte, so that the machine's byte order does not show. */
static uint64_t hash_word(uint64_t seed, uint64_t word)
{
    uint8_t bytes[sizeof word];
    for (size_t i = 0; i < sizeof word; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
    return lt_hash(seed, bytes, sizeof bytes);
}

uint64_t lt_mask_hash(uint64_t seed, const lt_mask *mask)
{
    if (!mask)
        return hash_word(seed, 0);
    uint64_t hash = hash_word(seed, (uint64_t)mask->width << 32 | (uint64_t)mask->height);
    for (int32_t y = 0; y < mask->height; y++)
        for (int32_t x = 0; x < mask->width; x += WORD_BITS)
            hash = hash_word(hash, row_of(mask, y)[x / WORD_BITS]);
    return hash;
}

static bool has_pixels(const lt_mask *mask, lt_vec2 at)
{
    return mask && mask->left < mask->right && within_limit(at);
}

/* Rounds halves up, so that moving two masks by the same whole number never changes a result. */
static wide corner_at(lt_vec2 at)
{
    return (wide){ floor(at.x + 0.5), floor(at.y + 0.5) };
}

lt_rect lt_mask_bounds(const lt_mask *mask, lt_vec2 at)
{
    if (!has_pixels(mask, at))
        return (lt_rect){ 0 };
    wide corner = corner_at(at);
    return (lt_rect){ (float)(corner.x + mask->left), (float)(corner.y + mask->top),
                      (float)(mask->right - mask->left), (float)(mask->bottom - mask->top) };
}

bool lt_mask_contains(const lt_mask *mask, lt_vec2 at, lt_vec2 point)
{
    wide pixel = { floorf(point.x), floorf(point.y) };
    return has_pixels(mask, at) && is_solid_at(mask, wide_sub(pixel, corner_at(at)));
}

bool lt_mask_overlap(const lt_mask *a, lt_vec2 a_at, const lt_mask *b, lt_vec2 b_at, lt_vec2 *point)
{
    if (point)
        *point = (lt_vec2){ 0, 0 };
    if (!has_pixels(a, a_at) || !has_pixels(b, b_at))
        return false;
    wide corner = corner_at(a_at), offset = wide_sub(corner_at(b_at), corner);
    if (wide_magnitude(offset) >= LT_MAX_MASK_SIDE)
        return false;
    int32_t dx = (int32_t)offset.x, dy = (int32_t)offset.y;
    int32_t left = most(a->left, b->left + dx), right = least(a->right, b->right + dx);
    int32_t top = most(a->top, b->top + dy), bottom = least(a->bottom, b->bottom + dy);
    for (int32_t y = top; y < bottom && left < right; y++) {
        const uint64_t *row_a = row_of(a, y), *row_b = row_of(b, y - dy);
        for (int32_t x = left; x < right; x += WORD_BITS) {
            uint64_t shared = pixels_from(row_a, x) & pixels_from(row_b, x - dx);
            if (!shared)
                continue;
            if (point)
                *point = narrow(wide_add(corner, (wide){ x + first_pixel(shared) + 0.5, y + 0.5 }));
            return true;
        }
    }
    return false;
}

/* The first x from `from` up to `to` whose pixel is solid, or clear; `to` if there is none. */
static int32_t find_pixel(const uint64_t *row, int32_t from, int32_t to, bool solid)
{
    for (int32_t x = from; x < to; x += WORD_BITS) {
        uint64_t pixels = solid ? pixels_from(row, x) : ~pixels_from(row, x);
        if (pixels)
            return least(x + first_pixel(pixels), to);
    }
    return to;
}

/* A shape without width that lies on the line between two pixels is in the second. */
static void pixel_span(double low, double high, double corner, int32_t size, int32_t *from,
                       int32_t *to)
{
    *from = (int32_t)clamped(floor(low) - corner, 0, size);
    *to = (int32_t)clamped(low < high ? ceil(high) - corner : floor(high) - corner + 1, 0, size);
}

bool lt_mask_overlap_shape(const lt_mask *mask, lt_vec2 at, lt_shape shape)
{
    lti_extent extent;
    if (!has_pixels(mask, at) || !lti_shape_extent(&shape, &extent))
        return false;
    wide corner = corner_at(at), radius = { extent.radius, extent.radius };
    wide low = wide_sub(extent.low, radius), high = wide_add(extent.high, radius);
    int32_t left, right, top, bottom;
    pixel_span(low.x, high.x, corner.x, mask->width, &left, &right);
    pixel_span(low.y, high.y, corner.y, mask->height, &top, &bottom);
    bool fills_span =
        low.x == high.x || low.y == high.y || (shape.kind == LT_SHAPE_BOX && shape.radius == 0);

    /* Each run of solid pixels in a row is one box. */
    for (int32_t y = top; y < bottom; y++) {
        int32_t start, end = left;
        while ((start = find_pixel(row_of(mask, y), end, right, true)) < right) {
            end = find_pixel(row_of(mask, y), start, right, false);
            lt_rect run = { (float)(corner.x + start), (float)(corner.y + y), (float)(end - start),
                            1 };
            if (fills_span || lt_overlap(shape, lt_shape_box(run)))
                return true;
        }
    }
    return false;
}

/* For a ray that is in a solid pixel at once: is the pixel that it comes from solid too? If not it
 * began on the surface, and at a pixel's corner the neighbours tell which way that faces. */
static bool is_inside(const lt_mask *mask, lti_walk *walk)
{
    wide behind = { walk->x.move > 0 ? ceil(walk->x.from) - 1 : floor(walk->x.from),
                    walk->y.move > 0 ? ceil(walk->y.from) - 1 : floor(walk->y.from) };
    if (behind.x != walk->x.cell && is_solid_at(mask, (wide){ walk->x.cell, behind.y }))
        walk->normal = (wide){ walk->x.move > 0 ? -1 : 1, 0 };
    return is_solid_at(mask, behind);
}

static lt_hit started_inside(lt_vec2 from, lt_vec2 move)
{
    lt_vec2 normal = fabsf(move.x) > fabsf(move.y) ? (lt_vec2){ move.x > 0 ? -1.0f : 1.0f, 0 }
                                                   : (lt_vec2){ 0, move.y < 0 ? 1.0f : -1.0f };
    return (lt_hit){ 0, normal, from, 1 };
}

bool lt_mask_raycast(lt_vec2 from, lt_vec2 move, const lt_mask *mask, lt_vec2 at, lt_hit *hit)
{
    if (hit)
        *hit = (lt_hit){ 0 };
    if (!has_pixels(mask, at) || !within_limit(from) || !within_limit(move))
        return false;
    wide local = wide_sub(widen(from), corner_at(at));
    lti_walk walk = { .x = { local.x, move.x, 1, mask->width, 0 },
                      .y = { local.y, move.y, 1, mask->height, 0 } };
    bool going = lti_walk_start(&walk);
    while (going && !is_solid(mask, walk.x.cell, walk.y.cell))
        going = lti_walk_next(&walk);
    if (going && hit) {
        if (walk.time == 0 && is_inside(mask, &walk)) {
            *hit = started_inside(from, move);
        } else {
            wide point = wide_add(widen(from), wide_scale(widen(move), walk.time));
            *hit = (lt_hit){ (float)walk.time, narrow(walk.normal), narrow(point), 0 };
        }
    }
    return going;
}
