/* All the vector code: tests of many boxes at once. Their results are comparisons, so every
 * instruction set gives the same. SSE2 and NEON are always there on their 64-bit processors, so
 * nothing is chosen at run time.
 *
 * lti_test_box tests one box against 8 entries; bit i is for entry first + i.
 *
 * lti_test_block tests 4 entries in a row against 4 later ones each, which needs no shuffles; bit
 * 4 * step + lane is for entry + lane against first + lane + step. *more tells whether any of the 4
 * may overlap an entry beyond those. */
#ifndef LATIDO_COLLIDE_BROADPHASE_LANES_H
#define LATIDO_COLLIDE_BROADPHASE_LANES_H

#include "collide/broadphase/index.h"

#define LTI_BLOCK 4

static inline lti_edges lti_edges_at(const lti_entries *entries, size_t at)
{
    return (lti_edges){ entries->left[at], entries->top[at], entries->right[at],
                        entries->bottom[at] };
}

static inline uint32_t lti_edges_overlap(lti_edges a, lti_edges b)
{
    return (uint32_t)((a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) &
                      (b.top < a.bottom));
}

static inline uint32_t lti_test_box_scalar(const lti_entries *entries, lti_edges box, size_t first)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < LTI_LANES; i++)
        bits |= lti_edges_overlap(box, lti_edges_at(entries, first + i)) << i;
    return bits;
}

static inline uint32_t lti_test_block_scalar(const lti_entries *entries, size_t entry, size_t first,
                                             bool *more)
{
    uint32_t bits = 0;
    *more = false;
    for (uint32_t lane = 0; lane < LTI_BLOCK; lane++) {
        lti_edges box = lti_edges_at(entries, entry + lane);
        for (uint32_t step = 0; step < LTI_BLOCK; step++)
            bits |= lti_edges_overlap(box, lti_edges_at(entries, first + lane + step))
                    << (LTI_BLOCK * step + lane);
        *more |= lti_may_start_before(entries, first + lane + LTI_BLOCK, box.right);
    }
    return bits;
}

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
#define LTI_VECTOR_NAME "SSE2"

typedef __m128 lti_floats;
typedef __m128 lti_flags;
#define lti_load _mm_loadu_ps
#define lti_repeat _mm_set1_ps
#define lti_store _mm_storeu_ps
#define lti_least _mm_min_ps
#define lti_greatest _mm_max_ps
#define lti_add _mm_add_ps
#define lti_subtract _mm_sub_ps
#define lti_less _mm_cmplt_ps
#define lti_both _mm_and_ps
#define lti_any(flags) (_mm_movemask_ps(flags) != 0)
#define lti_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)

static inline uint32_t lti_bits_of(lti_flags a, lti_flags b, lti_flags c, lti_flags d)
{
    __m128i low = _mm_packs_epi32(_mm_castps_si128(a), _mm_castps_si128(b));
    __m128i high = _mm_packs_epi32(_mm_castps_si128(c), _mm_castps_si128(d));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high));
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define LTI_VECTOR_NAME "NEON"

typedef float32x4_t lti_floats;
typedef uint32x4_t lti_flags;
#define lti_load vld1q_f32
#define lti_repeat vdupq_n_f32
#define lti_store vst1q_f32
#define lti_least vminq_f32
#define lti_greatest vmaxq_f32
#define lti_add vaddq_f32
#define lti_subtract vsubq_f32
#define lti_less vcltq_f32
#define lti_both vandq_u32
#define lti_any(flags) (vmaxvq_u32(flags) != 0)

static inline uint32_t lti_bits_of(lti_flags a, lti_flags b, lti_flags c, lti_flags d)
{
    static const uint16_t bits[] = { 0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
                                     0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000 };
    uint16x8_t low = vandq_u16(vcombine_u16(vmovn_u32(a), vmovn_u32(b)), vld1q_u16(bits));
    uint16x8_t high = vandq_u16(vcombine_u16(vmovn_u32(c), vmovn_u32(d)), vld1q_u16(bits + 8));
    return vaddvq_u16(vorrq_u16(low, high));
}
#endif

#ifndef lti_prefetch /* only where it was measured to help */
#define lti_prefetch(address) ((void)(address))
#endif

#ifdef LTI_VECTOR_NAME
typedef struct lti_four_boxes {
    lti_floats left, top, right, bottom;
} lti_four_boxes;

static inline lti_flags lti_test_four(const lti_entries *entries, const lti_four_boxes *boxes,
                                      size_t at)
{
    lti_flags x = lti_both(lti_less(lti_load(entries->left + at), boxes->right),
                           lti_less(boxes->left, lti_load(entries->right + at)));
    lti_flags y = lti_both(lti_less(lti_load(entries->top + at), boxes->bottom),
                           lti_less(boxes->top, lti_load(entries->bottom + at)));
    return lti_both(x, y);
}

static inline uint32_t lti_test_box_vector(const lti_entries *entries, lti_edges box, size_t first)
{
    lti_four_boxes boxes = { lti_repeat(box.left), lti_repeat(box.top), lti_repeat(box.right),
                             lti_repeat(box.bottom) };
    lti_flags low = lti_test_four(entries, &boxes, first),
              high = lti_test_four(entries, &boxes, first + 4);
    return lti_bits_of(low, high, low, high) & 0xFF;
}

static inline uint32_t lti_test_block_vector(const lti_entries *entries, size_t entry, size_t first,
                                             bool *more)
{
    lti_four_boxes boxes = { lti_load(entries->left + entry), lti_load(entries->top + entry),
                             lti_load(entries->right + entry), lti_load(entries->bottom + entry) };
    lti_floats next = lti_load(entries->left + first + LTI_BLOCK);
    *more = lti_any(lti_less(lti_subtract(next, lti_repeat(entries->slack)), boxes.right));
    return lti_bits_of(
        lti_test_four(entries, &boxes, first), lti_test_four(entries, &boxes, first + 1),
        lti_test_four(entries, &boxes, first + 2), lti_test_four(entries, &boxes, first + 3));
}

static inline lt_rect lti_rect_of(lti_floats fields)
{
    float values[4];
    lti_store(values, fields);
    return (lt_rect){ values[0], values[1], values[2], values[3] };
}

/* A quick look at many boxes. True only if each is sound, and then with the range of each field. */
static inline bool lti_all_sound(const lt_rect *boxes, uint32_t count, lt_rect *least,
                                 lt_rect *greatest)
{
    lti_floats low = lti_repeat(FLT_MAX), high = lti_repeat(-FLT_MAX), sum = lti_repeat(0);
    for (const lt_rect *box = boxes; box < boxes + count; box++) {
        lti_floats fields = lti_load((const float *)box);
        low = lti_least(low, fields);
        high = lti_greatest(high, fields);
        sum = lti_add(sum, fields); /* it keeps a NaN, which the others may lose */
    }
    *least = lti_rect_of(low);
    *greatest = lti_rect_of(high);
    return lti_box_is_sound(lti_rect_of(sum)) && lti_box_is_sound(*least) &&
           lti_box_is_sound(*greatest);
}
#else
#define LTI_VECTOR_NAME "none"
#define lti_all_sound(boxes, count, least, greatest) false
#define lti_test_box_vector lti_test_box_scalar
#define lti_test_block_vector lti_test_block_scalar
#endif

/* These two leave out the entries from `end` on, where the run ends. */

static inline uint32_t lti_test_box(const lti_entries *entries, lti_edges box, uint32_t first,
                                    uint32_t end, bool scalar)
{
    uint32_t lanes = end - first < LTI_LANES ? end - first : LTI_LANES;
    uint32_t bits = scalar ? lti_test_box_scalar(entries, box, first)
                           : lti_test_box_vector(entries, box, first);
    return bits & ((1u << lanes) - 1);
}

static inline uint32_t lti_test_block(const lti_entries *entries, uint32_t entry, uint32_t first,
                                      uint32_t end, bool scalar, bool *more)
{
    /* For each n, the bits whose lane + step is below n. */
    static const uint16_t inside[LTI_LANES] = {
        0, 0x1, 0x13, 0x137, 0x137F, 0x37FF, 0x7FFF, 0xFFFF
    };
    uint32_t bits = scalar ? lti_test_block_scalar(entries, entry, first, more)
                           : lti_test_block_vector(entries, entry, first, more);
    return bits & inside[end - first < LTI_LANES ? end - first : LTI_LANES - 1];
}

/* The number of the lowest set bit of 16, by a de Bruijn sequence. */
static inline uint32_t lti_first_bit(uint32_t bits)
{
    static const uint8_t numbers[16] = { 0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12 };
    return numbers[((bits & (0 - bits)) * 0x09AF >> 12) & 15];
}

#endif
