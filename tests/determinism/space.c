/* 3D collision: rotations, convex shapes and a mesh. */
#include "script.h"

#include <latido/collide3d.h>

enum {
    HULL_POINTS = 9,
    TRIANGLES = 300
};

static lt_vec3 any_vec3(script *run, float low, float high)
{
    lt_vec2 flat = any_vec2(run, low, high);
    return (lt_vec3){ flat.x, flat.y, any_float(run, low, high) };
}

static lt_pose any_pose(script *run)
{
    lt_vec3 at = any_vec3(run, -3, 3);
    lt_vec3 axis = any_vec3(run, -1, 1);
    lt_quat turn = lt_quat_around(axis, any_float(run, -4, 4));
    lt_quat other = lt_quat_multiply(turn, lt_quat_between(at, axis));
    return (lt_pose){ at, lt_quat_lerp(turn, other, any_float(run, 0, 1)) };
}

static lt_shape3 any_shape3(script *run, const lt_vec3 *hull)
{
    lt_vec3 at = any_vec3(run, -1, 1);
    lt_vec3 size = any_vec3(run, 0.2f, 2);
    const lt_shape3 kinds[] = { lt_shape3_sphere(at, size.x), lt_shape3_box(at, size),
                                lt_shape3_capsule(at, size, size.y),
                                lt_shape3_hull(hull, HULL_POINTS) };
    lt_shape3 shape = kinds[any_int(run, 0, 3)];
    return lt_shape3_place(shape, any_pose(run));
}

bool run_space(script *run)
{
    lt_vec3 vertices[3 * TRIANGLES], hull[HULL_POINTS];
    for (int i = 0; i < HULL_POINTS; i++)
        hull[i] = any_vec3(run, -2, 2);
    for (int i = 0; i < 3 * TRIANGLES; i++)
        vertices[i] = i % 3 ? lt_add3(vertices[i - 1], any_vec3(run, -2, 2)) : any_vec3(run, -9, 9);
    lt_mesh *mesh =
        lt_mesh_create(&(lt_mesh_desc){ .vertices = vertices,
                                        .vertex_count = sizeof vertices / sizeof *vertices,
                                        .triangle_count = TRIANGLES });
    if (!mesh)
        return false;

    for (int i = 0; i < 1000; i++) {
        lt_shape3 a = any_shape3(run, hull);
        lt_shape3 b = any_shape3(run, hull);
        lt_vec3 move = any_vec3(run, -12, 12);
        lt_pose pose = any_pose(run);
        lt_vec3 nearest[2];
        lt_hit3 hits[4];
        note_int(run, lt_overlap3(a, b));
        note_float(run, lt_distance3(a, b, &nearest[0], &nearest[1]));
        note_int(run, lt_sweep3(a, move, b, &hits[0]));
        note_int(run, lt_raycast3(a.pose.at, move, b, &hits[1]));
        note_int(run, lt_mesh_raycast(a.pose.at, move, mesh, &pose, &hits[2]));
        note_int(run, lt_mesh_sweep(a, move, mesh, &pose, &hits[3]));
        run->hash = lt_hash(run->hash, nearest, sizeof nearest);
        run->hash = lt_hash(run->hash, hits, sizeof hits);
    }
    lt_mesh_destroy(mesh);
    return true;
}
