/* 2D collision: shapes, bodies made of tagged shapes, and pixel masks.
 *
 * Every query takes any two shapes and gives the same bits on every platform. Queries allocate
 * nothing and may run on any thread. Their result pointers may be NULL; on a miss, the result is
 * zeroed.
 *
 * Touching is not overlapping. Two shapes overlap only if it takes a move of some length to part
 * them, so a shape that rests on another, slides along it or leaves it hits nothing.
 *
 * A zeroed shape is empty and meets nothing. So is one that holds a NaN, an infinity, a negative
 * size, or a number past LT_MAX_COORDINATE. A size of zero is fine. */
#ifndef LATIDO_COLLIDE_H
#define LATIDO_COLLIDE_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LT_MAX_SHAPE_POINTS 8
#define LT_MAX_COORDINATE 1e18f /* of a coordinate, radius or move */

typedef enum lt_shape_kind {
    LT_SHAPE_EMPTY,
    LT_SHAPE_POINT,   /* points[0] */
    LT_SHAPE_SEGMENT, /* from points[0] to points[1] */
    LT_SHAPE_BOX,     /* top left points[0], bottom right points[1] */
    LT_SHAPE_CIRCLE,  /* around points[0] */
    LT_SHAPE_CAPSULE, /* around the segment */
    LT_SHAPE_POLYGON  /* the convex hull of its points */
} lt_shape_kind;

/* A plain value without padding, fit for a game's state. The functions below make one. */
typedef struct lt_shape {
    lt_shape_kind kind;
    int32_t count; /* of points in use */
    float radius;  /* grows a shape of any kind on all sides, rounding its corners */
    lt_vec2 points[LT_MAX_SHAPE_POINTS];
} lt_shape;

/* Given bad numbers, each returns the empty shape and sets lt_error(). */
LT_API lt_shape lt_shape_point(lt_vec2 at);
LT_API lt_shape lt_shape_segment(lt_vec2 from, lt_vec2 to);
LT_API lt_shape lt_shape_box(lt_rect box);
LT_API lt_shape lt_shape_circle(lt_vec2 center, float radius);
LT_API lt_shape lt_shape_capsule(lt_vec2 from, lt_vec2 to, float radius);

/* From 1 to LT_MAX_SHAPE_POINTS corners, in order, either way round. An outline that is concave or
 * crosses itself is refused: the result is empty and lt_error() says why. */
LT_API lt_shape lt_shape_polygon(const lt_vec2 *points, size_t count);

/* The shape turned about (0, 0) by angle, then moved by at. A turned box becomes a polygon. */
LT_API lt_shape lt_shape_place(lt_shape shape, lt_vec2 at, float angle);

/* A tight box that holds all of the shape, for the broad phase; zero for an empty shape. */
LT_API lt_rect lt_shape_bounds(lt_shape shape);

/* Moving the first shape by normal * depth parts the two, and no shorter move does. */
typedef struct lt_contact {
    lt_vec2 normal; /* of length 1; (0, -1) where every way out is as good */
    float depth;
    lt_vec2 point; /* on the second shape's outline, where the two touch once parted */
} lt_contact;

/* Where a sweep or a ray stops. */
typedef struct lt_hit {
    float time;     /* the part of the move made before the hit, from 0 to 1 */
    lt_vec2 normal; /* of length 1, out of what was hit */
    lt_vec2 point;  /* on the outline of what was hit */
    /* Above 0 only if it started inside. The time is then 0, whichever way it moves, and normal,
     * depth and point give the way out, as in lt_contact. */
    float depth;
} lt_hit;

LT_API bool lt_overlap(lt_shape a, lt_shape b);

/* Whether the shapes overlap, and how to part them. */
LT_API bool lt_collide(lt_shape a, lt_shape b, lt_contact *contact);

/* The gap between two shapes and their nearest points. Shapes that overlap give 0, with their
 * contact's point for both; an empty shape gives INFINITY. */
LT_API float lt_distance(lt_shape a, lt_shape b, lt_vec2 *on_a, lt_vec2 *on_b);

/* Moves a in a straight line and finds when it first runs into b, however thin b is. If b moves
 * too, pass a's move less b's, and add b's move * time to the point. An overlap no deeper than the
 * rounding of a's coordinates counts as touching, so a sweep can go on from where one stopped. */
LT_API bool lt_sweep(lt_shape a, lt_vec2 move, lt_shape b, lt_hit *hit);

/* The sweep of a point, from `from` to from + move. */
LT_API bool lt_raycast(lt_vec2 from, lt_vec2 move, lt_shape shape, lt_hit *hit);

/* One shape of a body, in the body's own coordinates. A plain value without padding. */
typedef struct lt_part {
    lt_shape shape;
    int32_t tag; /* the game's own: head, shield, weak spot */
} lt_part;

/* Parts, and where they are now. It only borrows them: make one on the stack for a query. */
typedef struct lt_body {
    const lt_part *parts;
    size_t part_count;
    lt_vec2 at;
    float angle;
    bool flip_x; /* mirrors the parts left to right, before they are turned */
} lt_body;

/* One part's shape where it is in the world; empty past the last part. */
LT_API lt_shape lt_body_shape(const lt_body *body, size_t index);
LT_API lt_rect lt_body_bounds(const lt_body *body);

/* These return the part that was overlapped deepest or hit first, or NULL. A tie goes to the
 * earlier part. */
LT_API const lt_part *lt_body_collide(lt_shape shape, const lt_body *body, lt_contact *contact);
LT_API const lt_part *lt_body_sweep(lt_shape shape, lt_vec2 move, const lt_body *body, lt_hit *hit);
LT_API const lt_part *lt_body_raycast(lt_vec2 from, lt_vec2 move, const lt_body *body, lt_hit *hit);

/* The parts at which two bodies meet; both NULL if they do not. */
typedef struct lt_part_pair {
    const lt_part *a, *b;
} lt_part_pair;

/* The same between two bodies. */
LT_API lt_part_pair lt_bodies_collide(const lt_body *a, const lt_body *b, lt_contact *contact);
LT_API lt_part_pair lt_bodies_sweep(const lt_body *a, lt_vec2 move, const lt_body *b, lt_hit *hit);

/* Which pixels of an image are solid. It never changes, so it belongs with a game's level data.
 * A query places its top left corner `at` a position, rounded to the nearest whole pixel. A pixel
 * owns its top and left edges. A NULL mask is empty. */
typedef struct lt_mask lt_mask;

#define LT_MAX_MASK_SIDE 16384 /* pixels a side */

typedef enum lt_mask_format {
    LT_MASK_RGBA, /* four bytes a pixel, alpha last */
    LT_MASK_ALPHA /* one byte a pixel */
} lt_mask_format;

typedef struct lt_mask_desc {
    const void *pixels; /* the top left pixel, which may lie within a sprite sheet */
    int width, height;
    size_t pitch; /* bytes from one row to the next; 0 if the rows are packed */
    lt_mask_format format;
    uint8_t threshold; /* the least alpha that is solid; 0 means 128 */
    bool flip_x, flip_y;
} lt_mask_desc;

/* Keeps nothing of desc. NULL on failure. */
LT_API lt_mask *lt_mask_create(const lt_mask_desc *desc);
LT_API void lt_mask_destroy(lt_mask *mask);

/* lt_hash of the mask's size and pixels, for hashing level data. */
LT_API uint64_t lt_mask_hash(uint64_t seed, const lt_mask *mask);

/* The smallest box around the solid pixels, for the broad phase; zero if there are none. */
LT_API lt_rect lt_mask_bounds(const lt_mask *mask, lt_vec2 at);

LT_API bool lt_mask_contains(const lt_mask *mask, lt_vec2 at, lt_vec2 point);

/* Whether the masks share a solid pixel. point gets the centre of the first, in reading order. */
LT_API bool lt_mask_overlap(const lt_mask *a, lt_vec2 a_at, const lt_mask *b, lt_vec2 b_at,
                            lt_vec2 *point);

/* Whether the shape overlaps the square of a solid pixel. */
LT_API bool lt_mask_overlap_shape(const lt_mask *mask, lt_vec2 at, lt_shape shape);

/* The first solid pixel that a ray enters. A ray that starts inside one has a depth of 1, and the
 * normal is against the ray's main direction. */
LT_API bool lt_mask_raycast(lt_vec2 from, lt_vec2 move, const lt_mask *mask, lt_vec2 at,
                            lt_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
