#include "gfx/crowd.h"

#include "gfx/slots.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LARGEST_SIDE = 64,     /* a larger quad's cost is its pixels, which a renderer does as well */
    SMALLEST_CROWD = 256,  /* each picture makes the renderer finish the last one */
    PIXELS_PER_QUAD = 256, /* of the picture, which cost llvmpipe about as much as one quad */
    TEXTURE_STEP = 256,    /* so that a crowd that spreads does not remake it every frame */
    FRACTION_BITS = 16
};

static bool is_small_and_whole(float from, float to)
{
    return fabsf(to - from) <= LARGEST_SIDE && from != to && lti_is_whole(from) && lti_is_whole(to);
}

static lti_edges box_of(const lti_quad *quad)
{
    lt_vec2 a = quad->corner[0], b = quad->corner[2];
    return (lti_edges){ SDL_min(a.x, b.x), SDL_min(a.y, b.y), SDL_max(a.x, b.x),
                        SDL_max(a.y, b.y) };
}

bool lti_crowd_reserve(lti_crowd *crowd, size_t count)
{
    const lti_quad **quads = (const lti_quad **)lti_array_grow(
        (void *)crowd->quads, &crowd->capacity, crowd->count + count, sizeof(const lti_quad *));
    if (quads)
        crowd->quads = quads;
    return quads != NULL;
}

bool lti_crowd_add(lti_crowd *crowd, const lti_quad *quad)
{
    /* Added light is left out: it is clipped at white, so the order of the sums matters. */
    const lt_vec2 *at = quad->corner;
    if (!lti_quad_is_upright_and_even(quad) || !(quad->color[0] & 255) ||
        !is_small_and_whole(at[0].x, at[2].x) || !is_small_and_whole(at[0].y, at[2].y))
        return false;
    lti_edges box = box_of(quad), all = crowd->count ? crowd->bounds : box;
    crowd->bounds = (lti_edges){ SDL_min(all.left, box.left), SDL_min(all.top, box.top),
                                 SDL_max(all.right, box.right), SDL_max(all.bottom, box.bottom) };
    crowd->quads[crowd->count++] = quad;
    return true;
}

static SDL_Rect area_of(const lti_crowd *crowd, const lti_run *run)
{
    lti_edges box = crowd->bounds;
    SDL_Rect area = { 0 }, all = { (int)box.left, (int)box.top, (int)(box.right - box.left),
                                   (int)(box.bottom - box.top) };
    SDL_GetRectIntersection(&all, &run->clip, &area);
    return area;
}

bool lti_crowd_is_dense(const lti_crowd *crowd, const lti_run *run)
{
    if (crowd->count < SMALLEST_CROWD)
        return false;
    SDL_Rect area = area_of(crowd, run);
    return !SDL_RectEmpty(&area) &&
           crowd->count >= (size_t)area.w * (size_t)area.h / PIXELS_PER_QUAD;
}

/* One axis of a quad: the picture's pixels that it covers, and the texels under their centres. */
typedef struct sweep {
    int first, count;
    int32_t texel, step; /* with FRACTION_BITS */
} sweep;

static inline sweep make_sweep(float from, float to, float from_texel, float to_texel, int start,
                               int length)
{
    const float one = 1 << FRACTION_BITS;
    int first = SDL_max((int)SDL_min(from, to), start);
    int end = SDL_min((int)SDL_max(from, to), start + length);
    float step = (to_texel - from_texel) / (to - from);
    float texel = from_texel + ((float)first + 0.5f - from) * step;
    return (sweep){ first - start, end - first, (int32_t)(texel * one), (int32_t)(step * one) };
}

static inline uint32_t load(const uint8_t *pixel)
{
    uint32_t value;
    memcpy(&value, pixel, sizeof value);
    return SDL_Swap32LE(value);
}

static inline uint32_t next_color(const uint8_t *texels, sweep *x)
{
    uint32_t color = load(texels + (ptrdiff_t)(x->texel >> FRACTION_BITS) * 4);
    x->texel += x->step;
    return color;
}

static inline void blend(uint8_t *pixel, uint32_t color, lt_color tint)
{
    uint32_t tinted = tint == LT_WHITE ? color : 0;
    for (int shift = 0; tint != LT_WHITE && shift < 32; shift += 8)
        tinted |= ((color >> shift & 255) * (tint >> (24 - shift) & 255) + 127) / 255 << shift;
    color = SDL_Swap32LE(tinted + lti_pixel_times(load(pixel), 255 - (tinted >> 24)));
    memcpy(pixel, &color, sizeof color);
}

#ifdef __SSE2__
/* In each 16-bit lane, a * b / 255, rounded. */
static inline __m128i times(__m128i a, __m128i b)
{
    return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(a, b), _mm_set1_epi16(128)),
                           _mm_set1_epi16(257));
}

static inline __m128i blend_two(__m128i under, __m128i over, lt_color tint)
{
    if (tint != LT_WHITE)
        over = times(over,
                     _mm_unpacklo_epi8(_mm_set1_epi32((int)SDL_Swap32(tint)), _mm_setzero_si128()));
    __m128i alpha = _mm_shufflehi_epi16(_mm_shufflelo_epi16(over, 0xff), 0xff);
    return _mm_add_epi16(over, times(under, _mm_xor_si128(alpha, _mm_set1_epi16(255))));
}

/* The same bits as blend(), for the next four pixels. */
SDL_FORCE_INLINE void blend_four(uint8_t *pixels, const uint8_t *texels, sweep *x, lt_color tint)
{
    __m128i over, zero = _mm_setzero_si128(), under = _mm_loadu_si128((const void *)pixels);
    if (x->step == 1 << FRACTION_BITS) {
        over = _mm_loadu_si128((const void *)(texels + (ptrdiff_t)(x->texel >> FRACTION_BITS) * 4));
        x->texel += 4 * x->step;
    } else {
        uint32_t a = next_color(texels, x), b = next_color(texels, x);
        uint32_t c = next_color(texels, x), d = next_color(texels, x);
        over = _mm_setr_epi32((int)a, (int)b, (int)c, (int)d);
    }
    __m128i low = blend_two(_mm_unpacklo_epi8(under, zero), _mm_unpacklo_epi8(over, zero), tint);
    __m128i high = blend_two(_mm_unpackhi_epi8(under, zero), _mm_unpackhi_epi8(over, zero), tint);
    _mm_storeu_si128((void *)pixels, _mm_packus_epi16(low, high));
}
#endif

SDL_FORCE_INLINE void copy_row(uint8_t *to, const uint8_t *texels, sweep x, lt_color tint)
{
#ifdef __SSE2__
    for (; x.count >= 4; x.count -= 4, to += 16)
        blend_four(to, texels, &x, tint);
#endif
    for (; x.count > 0; x.count--, to += 4)
        blend(to, next_color(texels, &x), tint);
}

SDL_FORCE_INLINE void copy_rows(uint8_t *to, int pitch, const lti_page *page, sweep x, sweep y,
                                lt_color tint)
{
    const uint8_t *texels = page->pixels;
    ptrdiff_t texel_pitch = (ptrdiff_t)page->width * 4;
    for (ptrdiff_t row = 0; row < y.count; row++, y.texel += y.step)
        copy_row(to + row * pitch, texels + (y.texel >> FRACTION_BITS) * texel_pitch, x, tint);
}

/* Rounding can stray by a texel at most, and so only onto the border that a shared page gives. */
static void copy_quad(uint8_t *picture, int pitch, SDL_Rect area, const lti_page *page,
                      const lti_quad *quad)
{
    const lt_vec2 *at = quad->corner;
    float width = (float)page->width, height = (float)page->height;
    sweep x =
        make_sweep(at[0].x, at[2].x, quad->uv.left * width, quad->uv.right * width, area.x, area.w);
    sweep y = make_sweep(at[0].y, at[2].y, quad->uv.top * height, quad->uv.bottom * height, area.y,
                         area.h);
    if (x.count <= 0 || y.count <= 0)
        return;
    uint8_t *to = picture + (ptrdiff_t)y.first * pitch + (ptrdiff_t)x.first * 4;
    /* With constants, the compiler makes a tighter loop for the usual sprite. */
    if (quad->color[0] == LT_WHITE && x.step == 1 << FRACTION_BITS)
        copy_rows(to, pitch, page, (sweep){ x.first, x.count, x.texel, 1 << FRACTION_BITS }, y,
                  LT_WHITE);
    else
        copy_rows(to, pitch, page, x, y, quad->color[0]);
}

static int round_up(int length)
{
    return (length + TEXTURE_STEP - 1) / TEXTURE_STEP * TEXTURE_STEP;
}

static bool make_texture(lti_crowd *crowd, SDL_Renderer *renderer, int width, int height)
{
    if (crowd->texture) {
        if (crowd->texture->w >= width && crowd->texture->h >= height)
            return true;
        width = SDL_max(width, crowd->texture->w);
        height = SDL_max(height, crowd->texture->h);
        SDL_DestroyTexture(crowd->texture);
    }
    crowd->texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                          round_up(width), round_up(height));
    return crowd->texture && SDL_SetTextureScaleMode(crowd->texture, SDL_SCALEMODE_NEAREST) &&
           SDL_SetTextureBlendMode(crowd->texture, SDL_BLENDMODE_BLEND_PREMULTIPLIED);
}

bool lti_crowd_draw(lti_crowd *crowd, SDL_Renderer *renderer, const lti_run *run, SDL_Rect *drawn)
{
    SDL_Rect area = area_of(crowd, run);
    void *picture;
    int pitch;
    if (!make_texture(crowd, renderer, area.w, area.h) ||
        !SDL_LockTexture(crowd->texture, &(SDL_Rect){ 0, 0, area.w, area.h }, &picture, &pitch))
        return false;
    for (int y = 0; y < area.h; y++)
        memset((uint8_t *)picture + (ptrdiff_t)y * pitch, 0, (size_t)area.w * 4);
    for (size_t i = 0; i < crowd->count; i++)
        copy_quad(picture, pitch, area, run->page, crowd->quads[i]);
    SDL_UnlockTexture(crowd->texture);

    lti_rect_include(drawn, area);
    SDL_FRect to, from = { 0, 0, (float)area.w, (float)area.h };
    SDL_RectToFRect(&area, &to);
    return SDL_RenderTexture(renderer, crowd->texture, &from, &to);
}

void lti_crowd_free(lti_crowd *crowd)
{
    if (crowd->texture)
        SDL_DestroyTexture(crowd->texture);
    lt_free((void *)crowd->quads);
    *crowd = (lti_crowd){ 0 };
}
