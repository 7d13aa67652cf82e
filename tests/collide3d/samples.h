/* Seeded shapes and meshes, for the tests and the benchmark. */
#ifndef LATIDO_TESTS_COLLIDE3D_SAMPLES_H
#define LATIDO_TESTS_COLLIDE3D_SAMPLES_H

#include <latido/collide3d.h>

enum {
    MOST_POINTS = 24
};

static inline lt_vec3 v(float x, float y, float z)
{
    return (lt_vec3){ x, y, z };
}

static inline lt_vec3 any_point(lt_random *random, float low, float high)
{
    lt_vec3 point;
    point.x = lt_random_float(random, low, high);
    point.y = lt_random_float(random, low, high);
    point.z = lt_random_float(random, low, high);
    return point;
}

static inline lt_pose any_pose(lt_random *random, float reach)
{
    lt_vec3 at = any_point(random, -reach, reach), axis = any_point(random, -1, 1);
    return (lt_pose){ at, lt_quat_around(axis, lt_random_float(random, -LT_PI, LT_PI)) };
}

/* A solid shape a few units across. A hull's points are kept in `points`. */
static inline lt_shape3 any_shape(lt_random *random, lt_vec3 points[MOST_POINTS], float reach)
{
    size_t count = (size_t)lt_random_int(random, 6, MOST_POINTS);
    for (size_t i = 0; i < MOST_POINTS; i++)
        points[i] = any_point(random, -2, 2);
    float radius = lt_random_float(random, 0.1f, 1.5f);
    const lt_shape3 kinds[] = { lt_shape3_sphere(points[0], radius),
                                lt_shape3_capsule(points[0], points[1], radius),
                                lt_shape3_box(points[0], any_point(random, 0.1f, 2)),
                                lt_shape3_hull(points, count) };
    lt_shape3 shape = kinds[lt_random_int(random, 0, 3)];
    return lt_shape3_place(shape, any_pose(random, reach));
}

/* The furthest point in a direction, worked out with none of the library's queries. */
static inline lt_vec3 furthest(const lt_shape3 *shape, lt_vec3 direction)
{
    lt_vec3 d = lt_rotate3(direction, lt_quat_inverse(shape->pose.rotation)), half = shape->half;
    lt_vec3 core = lt_scale3(half, lt_dot3(half, d) < 0 ? -1.0f : 1.0f);
    if (shape->kind == LT_SHAPE3_BOX)
        core = v(copysignf(half.x, d.x), copysignf(half.y, d.y), copysignf(half.z, d.z));
    for (size_t i = 0; i < shape->count; i++)
        core = i == 0 || lt_dot3(shape->points[i], d) > lt_dot3(core, d) ? shape->points[i] : core;
    return lt_add3(lt_add3(shape->pose.at, lt_rotate3(core, shape->pose.rotation)),
                   lt_scale3(lt_normalize3(direction), shape->radius));
}

#define TERRAIN_SIDE 100.0f

/* A corner of a grid of cells over the same hills, however fine it is. */
static inline lt_vec3 terrain_point(int cells, int column, int row, float height)
{
    float x = TERRAIN_SIDE * (float)column / (float)cells,
          z = TERRAIN_SIDE * (float)row / (float)cells;
    return v(x,
             height * (lt_sin(x * 0.21f) * lt_cos(z * 0.17f) + 0.3f * lt_sin(x * 0.7f + z * 0.9f)),
             z);
}

/* Six vertices for each cell, for lt_free. */
static inline lt_vec3 *terrain_vertices(int cells, float height)
{
    static const int corners[6][2] = { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } };
    lt_vec3 *vertices = lt_alloc((size_t)cells * (size_t)cells, 6 * sizeof *vertices);
    for (int i = 0; vertices && i < 6 * cells * cells; i++)
        vertices[i] = terrain_point(cells, i / 6 % cells + corners[i % 6][0],
                                    i / 6 / cells + corners[i % 6][1], height);
    return vertices;
}

static inline lt_mesh *mesh_of(const lt_vec3 *vertices, size_t triangles)
{
    return lt_mesh_create(&(lt_mesh_desc){
        .vertices = vertices, .vertex_count = 3 * triangles, .triangle_count = triangles });
}

#endif
