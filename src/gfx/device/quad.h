/* Everything is drawn as quads, in the pixels of what they are drawn on. */
#ifndef LATIDO_GFX_DEVICE_QUAD_H
#define LATIDO_GFX_DEVICE_QUAD_H

#include <latido/sprite.h>

typedef struct lti_edges {
    float left, top, right, bottom;
} lti_edges;

typedef struct lti_bounds {
    int16_t left, top, right, bottom;
} lti_bounds;

/* A quad's flags, after the three LT_FLIP_ bits. */
enum {
    LTI_QUAD_FLIPS = 7,
    LTI_QUAD_ADDS = 8,    /* it hides nothing of what is under it */
    LTI_QUAD_PLAIN = 16,  /* it is not a picture */
    LTI_QUAD_PART = 32,   /* what lies right outside its bounds is another picture */
    LTI_QUAD_HALVED_X = 8 /* from this bit, four each: how often its page was halved in x and y */
};

/* One cache line, which the OpenGL device hands to the card as it is: see gl_program.c. */
typedef struct lti_quad {
    union {
        struct {
            lt_vec2 corner[4]; /* in order round it; a triangle repeats its last */
            lt_color color[4]; /* premultiplied */
        } plain;
        struct {
            lti_edges box;    /* from `at`, before it is turned */
            lti_edges source; /* in the page's pixels */
            lt_vec2 at;
            float angle;
            lt_color tint; /* not premultiplied */
        } picture;
    };
    lti_bounds bounds; /* of a picture, all that may be sampled; of a plain quad, its shape's box */
    lt_color flash;
    uint32_t flags;
} lti_quad;

/* The nearest whole number. The sum has no room for a fraction, which is much quicker than a call
 * to floorf. The bias keeps exact halves, which are common, from flickering between two pixels. */
#define LTI_SNAP_BIAS 0.013f
static inline float lti_snap(float value)
{
    const float no_fractions = 12582912.0f;
    float whole = value + LTI_SNAP_BIAS + no_fractions;
    return whole - no_fractions;
}

static inline bool lti_is_whole(float value)
{
    return lti_snap(value) == value;
}

static inline void lti_set_corners(lt_vec2 corners[4], lti_edges box)
{
    corners[0] = (lt_vec2){ box.left, box.top };
    corners[1] = (lt_vec2){ box.right, box.top };
    corners[2] = (lt_vec2){ box.right, box.bottom };
    corners[3] = (lt_vec2){ box.left, box.bottom };
}

/* Each of a pixel's four bytes times factor / 255, rounded. It multiplies two at a time. */
static inline uint32_t lti_pixel_times(uint32_t pixel, uint32_t factor)
{
    uint32_t even = (pixel & 0xff00ff) * factor + 0x800080;
    uint32_t odd = (pixel >> 8 & 0xff00ff) * factor + 0x800080;
    return ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
}

static inline lt_color lti_premultiply(lt_color color)
{
    return (color & 255) == 255 ? color : lti_pixel_times(color | 255, color & 255);
}

/* Where the top left, top right, bottom right and bottom left of a picture's source land. */
static inline void lti_quad_corners(const lti_quad *quad, lt_vec2 corners[4])
{
    static const uint8_t goes_to[8][4] = { { 0, 1, 2, 3 }, { 1, 0, 3, 2 }, { 3, 2, 1, 0 },
                                           { 2, 3, 0, 1 }, { 0, 3, 2, 1 }, { 1, 2, 3, 0 },
                                           { 3, 0, 1, 2 }, { 2, 1, 0, 3 } };
    float angle = quad->picture.angle;
    float cosine = angle == 0 ? 1 : cosf(angle), sine = angle == 0 ? 0 : sinf(angle);
    lt_vec2 box[4], at = quad->picture.at;
    lti_set_corners(box, quad->picture.box);
    for (int i = 0; i < 4; i++) {
        lt_vec2 c = box[goes_to[quad->flags & LTI_QUAD_FLIPS][i]];
        corners[i] =
            (lt_vec2){ at.x + (c.x * cosine - c.y * sine), at.y + (c.x * sine + c.y * cosine) };
    }
}

/* A premultiplied colour as a quad blends it: one with no alpha adds light. */
static inline lt_color lti_quad_color(const lti_quad *quad, lt_color premultiplied)
{
    return quad->flags & LTI_QUAD_ADDS ? premultiplied & ~(lt_color)255 : premultiplied;
}

#endif
