/* 3D collision: vectors and rotations, convex shapes, bodies of tagged shapes, and triangle meshes.
 *
 * It follows the rules of collide.h. Queries allocate nothing, may run on any thread and give the
 * same bits on every platform. Their result pointers may be NULL; on a miss, the result is zeroed.
 * Touching is not overlapping, and nor is an overlap within the rounding of the coordinates. A
 * zeroed shape is empty and meets nothing; so is one with a NaN, a negative size or a number past
 * LT_MAX_COORDINATE3. Any axis may be up, and rotations follow the right hand. */
#ifndef LATIDO_COLLIDE3D_H
#define LATIDO_COLLIDE3D_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LT_MAX_COORDINATE3 1e9f /* of a coordinate, radius or move */
#define LT_MAX_MESH_TRIANGLES (1 << 24)

typedef struct lt_vec3 {
    float x, y, z;
} lt_vec3;

static inline lt_vec3 lt_add3(lt_vec3 a, lt_vec3 b)
{
    lt_vec3 sum = { a.x + b.x, a.y + b.y, a.z + b.z };
    return sum;
}

static inline lt_vec3 lt_sub3(lt_vec3 a, lt_vec3 b)
{
    lt_vec3 difference = { a.x - b.x, a.y - b.y, a.z - b.z };
    return difference;
}

static inline lt_vec3 lt_scale3(lt_vec3 v, float factor)
{
    lt_vec3 scaled = { v.x * factor, v.y * factor, v.z * factor };
    return scaled;
}

static inline lt_vec3 lt_lerp3(lt_vec3 a, lt_vec3 b, float t)
{
    lt_vec3 between = { lt_lerp(a.x, b.x, t), lt_lerp(a.y, b.y, t), lt_lerp(a.z, b.z, t) };
    return between;
}

static inline float lt_dot3(lt_vec3 a, lt_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lt_vec3 lt_cross3(lt_vec3 a, lt_vec3 b)
{
    lt_vec3 cross = { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
    return cross;
}

static inline float lt_length3(lt_vec3 v)
{
    return sqrtf(lt_dot3(v, v));
}

/* v with a length of 1; zero if it has no direction. */
LT_API lt_vec3 lt_normalize3(lt_vec3 v);

/* A rotation, laid out as cglm's and glTF's. Its length does not matter, and all zeros, or a NaN,
 * is no rotation. The functions return ones of length 1. */
typedef struct lt_quat {
    float x, y, z, w;
} lt_quat;

LT_API lt_quat lt_quat_around(lt_vec3 axis, float angle);

/* The shortest rotation that turns one direction into another. */
LT_API lt_quat lt_quat_between(lt_vec3 from, lt_vec3 to);

/* The rotation b, and then a. */
LT_API lt_quat lt_quat_multiply(lt_quat a, lt_quat b);
LT_API lt_quat lt_quat_inverse(lt_quat q);

/* From a at t = 0 to b at t = 1, the short way round and at an even speed. */
LT_API lt_quat lt_quat_lerp(lt_quat a, lt_quat b, float t);
LT_API lt_vec3 lt_rotate3(lt_vec3 v, lt_quat rotation);

/* Where something is: rotated about its origin, then moved. A plain value, fit for a game's state.
 */
typedef struct lt_pose {
    lt_vec3 at;
    lt_quat rotation;
} lt_pose;

typedef enum lt_shape3_kind {
    LT_SHAPE3_EMPTY,
    LT_SHAPE3_SPHERE,
    LT_SHAPE3_BOX,     /* from -half to half */
    LT_SHAPE3_CAPSULE, /* around the segment from -half to half */
    LT_SHAPE3_HULL     /* the convex hull of its points */
} lt_shape3_kind;

/* A hull borrows its points, so keep poses in a game's state and shapes in its level data. */
typedef struct lt_shape3 {
    lt_shape3_kind kind;
    lt_pose pose;
    lt_vec3 half;
    float radius; /* grows a shape of any kind on all sides, rounding its edges */
    const lt_vec3 *points;
    size_t count;
} lt_shape3;

/* Given bad numbers, each returns the empty shape and sets lt_error(). */
LT_API lt_shape3 lt_shape3_sphere(lt_vec3 center, float radius);
LT_API lt_shape3 lt_shape3_box(lt_vec3 center, lt_vec3 half_size);
LT_API lt_shape3 lt_shape3_capsule(lt_vec3 from, lt_vec3 to, float radius);

/* Any points in any order. A query's time grows with their number. */
LT_API lt_shape3 lt_shape3_hull(const lt_vec3 *points, size_t count);

/* The shape rotated about the origin, then moved. */
LT_API lt_shape3 lt_shape3_place(lt_shape3 shape, lt_pose pose);

/* Where a sweep or a ray stops. */
typedef struct lt_hit3 {
    float time;     /* the part of the move made before the hit, from 0 to 1 */
    lt_vec3 normal; /* of length 1, out of what was hit */
    lt_vec3 point;  /* on its surface */
    /* Above 0 only if it started inside; the time is then 0, whichever way it moves. Moving by
     * normal * depth parts the two, or the shape and that triangle. No shorter move does if only
     * the radii overlap; any deeper, it is the shortest that a search finds. */
    float depth;
    uint32_t triangle; /* its index, if a mesh was hit */
} lt_hit3;

LT_API bool lt_overlap3(lt_shape3 a, lt_shape3 b);

/* The gap between two shapes and their nearest points. Shapes that overlap give 0, and a point that
 * they share; an empty shape gives INFINITY. */
LT_API float lt_distance3(lt_shape3 a, lt_shape3 b, lt_vec3 *on_a, lt_vec3 *on_b);

/* Moves a in a straight line and finds when it first runs into b. */
LT_API bool lt_sweep3(lt_shape3 a, lt_vec3 move, lt_shape3 b, lt_hit3 *hit);

/* The sweep of a point, from `from` to from + move. */
LT_API bool lt_raycast3(lt_vec3 from, lt_vec3 move, lt_shape3 shape, lt_hit3 *hit);

/* One shape of a body, in the body's own coordinates. */
typedef struct lt_part3 {
    lt_shape3 shape;
    int32_t tag; /* the game's own: head, knee */
} lt_part3;

/* Parts, and where they are now. It only borrows them: make one on the stack for a query. */
typedef struct lt_body3 {
    const lt_part3 *parts;
    size_t part_count;
    lt_pose pose;
} lt_body3;

/* A sphere that holds every part, to test first. Make it once for the zero pose, and place it. */
LT_API lt_shape3 lt_body3_envelope(const lt_body3 *body);

/* These return the part that was hit first, or NULL. A tie goes to the deeper part.
 * A sweep with no move finds what a shape overlaps. */
LT_API const lt_part3 *lt_body3_sweep(lt_shape3 shape, lt_vec3 move, const lt_body3 *body,
                                      lt_hit3 *hit);
LT_API const lt_part3 *lt_body3_raycast(lt_vec3 from, lt_vec3 move, const lt_body3 *body,
                                        lt_hit3 *hit);

/* Triangles in a bounding-volume hierarchy. It never changes, so it belongs with level data. It is
 * a surface with two sides and no inside. A NULL mesh is empty. */
typedef struct lt_mesh lt_mesh;

typedef struct lt_mesh_desc {
    const void *vertices; /* each starts with three floats */
    size_t vertex_count;
    size_t stride;           /* bytes from one vertex to the next; 0 if they are packed */
    const uint32_t *indices; /* three for a triangle; NULL takes the vertices in order */
    size_t triangle_count;
} lt_mesh_desc;

/* Keeps nothing of desc. Fails on an index out of range, or a vertex that is NaN or past the limit.
 * A triangle with no area is fine: it acts as the line or point that it is. */
LT_API lt_mesh *lt_mesh_create(const lt_mesh_desc *desc);
LT_API void lt_mesh_destroy(lt_mesh *mesh);

/* pose places the mesh, and may be NULL. A tie goes to the deeper triangle. No ray slips between
 * triangles that share an edge or corner, nor between one ray's end and the next's start at
 * lt_add3(from, move); so a ray that starts on the surface hits it. */
LT_API bool lt_mesh_raycast(lt_vec3 from, lt_vec3 move, const lt_mesh *mesh, const lt_pose *pose,
                            lt_hit3 *hit);
LT_API bool lt_mesh_sweep(lt_shape3 shape, lt_vec3 move, const lt_mesh *mesh, const lt_pose *pose,
                          lt_hit3 *hit);

#ifdef __cplusplus
}
#endif

#endif
