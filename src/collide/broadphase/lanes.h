/* The one piece of vector code: a box against LTI_LANES entries. It only compares, so every
 * instruction set gives the same answer. SSE2 and NEON are always there on their 64-bit processors,
 * so nothing is chosen at run time. */
#ifndef LATIDO_COLLIDE_BROADPHASE_LANES_H
#define LATIDO_COLLIDE_BROADPHASE_LANES_H

#include "collide/broadphase/index.h"

/* Bit i is set if entry at + i overlaps the box. */
static inline uint32_t lti_overlaps_scalar(const lti_entries *entries, uint32_t at, lti_edges box)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < LTI_LANES && entries->left[at + i] < box.right; i++)
        bits |= (uint32_t)((box.left < entries->right[at + i]) &
                           (entries->top[at + i] < box.bottom) &
                           (box.top < entries->bottom[at + i]))
                << i;
    return bits;
}

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
#define LTI_VECTOR_NAME "SSE2"

static inline uint32_t lti_overlaps_four(const lti_entries *entries, size_t at, lti_edges box)
{
    __m128 x = _mm_and_ps(_mm_cmplt_ps(_mm_loadu_ps(entries->left + at), _mm_set1_ps(box.right)),
                          _mm_cmplt_ps(_mm_set1_ps(box.left), _mm_loadu_ps(entries->right + at)));
    __m128 y = _mm_and_ps(_mm_cmplt_ps(_mm_loadu_ps(entries->top + at), _mm_set1_ps(box.bottom)),
                          _mm_cmplt_ps(_mm_set1_ps(box.top), _mm_loadu_ps(entries->bottom + at)));
    return (uint32_t)_mm_movemask_ps(_mm_and_ps(x, y));
}

static inline uint32_t lti_overlaps_vector(const lti_entries *entries, uint32_t at, lti_edges box)
{
    return lti_overlaps_four(entries, at, box) | lti_overlaps_four(entries, (size_t)at + 4, box) << 4;
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define LTI_VECTOR_NAME "NEON"

static inline uint16x4_t lti_overlaps_four(const lti_entries *entries, size_t at, lti_edges box)
{
    uint32x4_t x = vandq_u32(vcltq_f32(vld1q_f32(entries->left + at), vdupq_n_f32(box.right)),
                             vcltq_f32(vdupq_n_f32(box.left), vld1q_f32(entries->right + at)));
    uint32x4_t y = vandq_u32(vcltq_f32(vld1q_f32(entries->top + at), vdupq_n_f32(box.bottom)),
                             vcltq_f32(vdupq_n_f32(box.top), vld1q_f32(entries->bottom + at)));
    return vmovn_u32(vandq_u32(x, y));
}

static inline uint32_t lti_overlaps_vector(const lti_entries *entries, uint32_t at, lti_edges box)
{
    static const uint16_t bit_of_lane[LTI_LANES] = { 1, 2, 4, 8, 16, 32, 64, 128 };
    uint16x8_t lanes = vcombine_u16(lti_overlaps_four(entries, at, box),
                                    lti_overlaps_four(entries, (size_t)at + 4, box));
    return vaddvq_u16(vandq_u16(lanes, vld1q_u16(bit_of_lane)));
}

#else
#define LTI_VECTOR_NAME "none"
#define lti_overlaps_vector lti_overlaps_scalar
#endif

/* The same, without the lanes from `end`, where the run ends. */
static inline uint32_t lti_overlaps(const lti_entries *entries, uint32_t at, uint32_t end,
                                    lti_edges box, bool scalar)
{
    uint32_t lanes = end - at < LTI_LANES ? end - at : LTI_LANES;
    uint32_t bits =
        scalar ? lti_overlaps_scalar(entries, at, box) : lti_overlaps_vector(entries, at, box);
    return bits & ((1u << lanes) - 1);
}

/* The number of the lowest set bit of eight, by a de Bruijn sequence. */
static inline uint32_t lti_first_lane(uint32_t bits)
{
    static const uint8_t lanes[LTI_LANES] = { 0, 1, 6, 2, 7, 5, 4, 3 };
    return lanes[((bits & (0 - bits)) * 0x1D >> 5) & 7];
}

#endif
