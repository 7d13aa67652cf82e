/* Rays and sweeps through a mesh's tree. The walk only rules triangles out, and does so generously,
 * so the answer is the one that testing every triangle would give. */
#include "collide/space/convex.h"
#include "collide/space/mesh.h"

#define SLOWEST 1e-30f /* stands for no motion along an axis, and keeps 0 * infinity out */
#define NEVER_ZERO 1e-20
#define EARLY 0.999999f /* takes the rounding of its four steps off the time of entering a box */
#define SPECK_IN_ROUNDINGS 8 /* the radius of a swept point, which keeps it on one side */

lti_ray lti_ray_of(lti_v3 from, lti_v3 move)
{
    const double o[3] = { from.x, from.y, from.z }, d[3] = { move.x, move.y, move.z };
    int z = fabs(d[0]) > fabs(d[1]) ? 0 : 1;
    z = fabs(d[z]) > fabs(d[2]) ? z : 2;
    int x = (z + 1) % 3, y = (z + 2) % 3;
    return (lti_ray){ { x, y, z }, { o[x], o[y], o[z] }, { d[x] / d[z], d[y] / d[z], 1 / d[z] } };
}

static lti_v3 sheared(const lti_ray *ray, lt_vec3 corner)
{
    const float p[3] = { corner.x, corner.y, corner.z };
    double z = p[ray->axes[2]] - ray->from[2];
    return (lti_v3){ p[ray->axes[0]] - ray->from[0] - ray->shear[0] * z,
                     p[ray->axes[1]] - ray->from[1] - ray->shear[1] * z, z };
}

/* Watertight: a shared corner is sheared to the same bits for every triangle, and a shared edge
 * then gives its two triangles exactly opposite numbers. So a ray is on the inner side of one at
 * least. */
double lti_ray_time(const lti_ray *ray, const lti_triangle *triangle)
{
    lti_v3 a = sheared(ray, triangle->corners[0]), b = sheared(ray, triangle->corners[1]),
           c = sheared(ray, triangle->corners[2]);
    double of_a = b.x * c.y - b.y * c.x, of_b = c.x * a.y - c.y * a.x, of_c = a.x * b.y - a.y * b.x;
    bool left_of_one = (of_a < 0) | (of_b < 0) | (of_c < 0),
         right_of_one = (of_a > 0) | (of_b > 0) | (of_c > 0);
    if (left_of_one == right_of_one) /* outside, or edge on */
        return INFINITY;
    return (of_a * a.z + of_b * b.z + of_c * c.z) / (of_a + of_b + of_c) * ray->shear[2];
}

/* A box on the move through the tree, in the mesh's coordinates. */
typedef struct walk {
    const lt_mesh *mesh;
    int near_side[3];
    float front[3], back[3], inverse[3];
    struct {
        lti_mesh_child child;
        float time;
    } stack[LTI_MESH_MAX_DEPTH * LTI_MESH_WIDTH];
    int depth;
} walk;

static void start_walk(walk *w, const lt_mesh *mesh, lti_v3 low, lti_v3 high, lti_v3 move)
{
    double margin = 4 * LTI_ROUNDING * (v3_largest(low) + v3_largest(high)) + NEVER_ZERO;
    const double sides[2][3] = { { low.x - margin, low.y - margin, low.z - margin },
                                 { high.x + margin, high.y + margin, high.z + margin } };
    const float speeds[3] = { (float)move.x, (float)move.y, (float)move.z };
    for (int axis = 0; axis < 3; axis++) {
        float speed = fabsf(speeds[axis]) < SLOWEST ? SLOWEST : speeds[axis];
        w->near_side[axis] = speed < 0;
        w->front[axis] = (float)sides[speed > 0][axis];
        w->back[axis] = (float)sides[speed < 0][axis];
        w->inverse[axis] = 1 / speed;
    }
    w->mesh = mesh;
    w->stack[0].child = (lti_mesh_child){ 0, 0 };
    w->stack[0].time = 0;
    w->depth = 1;
}

/* Stacks the children that are met before `limit`, the nearest on top. */
static void open_node(walk *w, const lti_mesh_node *node, float limit)
{
    float enter[LTI_MESH_WIDTH] = { 0 }, leave[LTI_MESH_WIDTH] = { limit, limit, limit, limit };
    for (int axis = 0; axis < 3; axis++) {
        const float *nearer = node->bounds[axis][w->near_side[axis]],
                    *further = node->bounds[axis][!w->near_side[axis]];
        for (int i = 0; i < LTI_MESH_WIDTH; i++) {
            float in = (nearer[i] - w->front[axis]) * w->inverse[axis],
                  out = (further[i] - w->back[axis]) * w->inverse[axis];
            enter[i] = in > enter[i] ? in : enter[i];
            leave[i] = out < leave[i] ? out : leave[i];
        }
    }
    int bottom = w->depth;
    for (int i = 0; i < LTI_MESH_WIDTH; i++) {
        enter[i] *= EARLY;
        if (enter[i] > leave[i])
            continue;
        int at = w->depth++;
        for (; at > bottom && w->stack[at - 1].time < enter[i]; at--)
            w->stack[at] = w->stack[at - 1];
        w->stack[at].child = node->children[i];
        w->stack[at].time = enter[i];
    }
}

/* The next leaf that is met before `limit`; at the end, one with no triangles. */
static lti_mesh_child next_leaf(walk *w, float limit)
{
    while (w->depth > 0) {
        lti_mesh_child child = w->stack[--w->depth].child;
        if (w->stack[w->depth].time > limit)
            continue;
        if (child.count > 0)
            return child;
        open_node(w, &w->mesh->nodes[child.first], limit);
    }
    return (lti_mesh_child){ 0, 0 };
}

static bool can_query(const lt_mesh *mesh, const lt_pose *pose, lt_vec3 move)
{
    return mesh && lti_in_limits(move) && (!pose || lti_in_limits(pose->at));
}

static lti_v3 facing_normal(const lti_triangle *triangle, lti_v3 move)
{
    lti_v3 a = v3_wide(triangle->corners[0]);
    lti_v3 normal = v3_cross(v3_sub(v3_wide(triangle->corners[1]), a),
                             v3_sub(v3_wide(triangle->corners[2]), a));
    normal = v3_unit_or(normal, v3_unit_or(move, normal));
    return v3_scale(normal, v3_dot(normal, move) > 0 ? -1 : 1);
}

bool lt_mesh_raycast(lt_vec3 from, lt_vec3 move, const lt_mesh *mesh, const lt_pose *pose,
                     lt_hit3 *hit)
{
    lt_hit3 result = { 0 };
    lti_v3 path = lti_ray_path(from, move);
    if (!can_query(mesh, pose, move) || !lti_in_limits(from) || v3_largest(path) == 0)
        return lti_give_hit(false, result, hit);
    lti_basis basis = lti_basis_of(pose);
    lti_v3 start = lti_unturn(&basis, v3_sub(v3_wide(from), basis.origin)),
           along = lti_unturn(&basis, path);
    lti_ray ray = lti_ray_of(start, along);
    walk w;
    start_walk(&w, mesh, start, start, along);

    double soonest = 1 + LTI_ROUNDING; /* the joint with the next ray is in both */
    const lti_triangle *found = NULL;
    for (lti_mesh_child leaf; (leaf = next_leaf(&w, (float)soonest)).count > 0;) {
        for (const lti_triangle *t = mesh->triangles + leaf.first; leaf.count-- > 0; t++) {
            double time = lti_ray_time(&ray, t);
            if (time >= 0 &&
                (time < soonest || (time == soonest && found && t->index < found->index))) {
                soonest = time;
                found = t;
            }
        }
    }
    if (found)
        result = (lt_hit3){ .time = soonest < 1 ? (float)soonest : 1,
                            .normal = v3_narrow(lti_turn(&basis, facing_normal(found, along))),
                            .point = v3_narrow(v3_add_scaled(v3_wide(from), path, soonest)),
                            .triangle = found->index };
    return lti_give_hit(found != NULL, result, hit);
}

static void start_sweep(walk *w, const lt_mesh *mesh, const lti_basis *basis,
                        const lti_convex *mover, lt_vec3 move)
{
    const lti_v3 axes[3] = { basis->x, basis->y, basis->z };
    double low[3], high[3];
    for (int i = 0; i < 3; i++) {
        low[i] = v3_dot(axes[i],
                        v3_sub(lti_convex_support(mover, v3_scale(axes[i], -1)), basis->origin)) -
                 mover->radius;
        high[i] = v3_dot(axes[i], v3_sub(lti_convex_support(mover, axes[i]), basis->origin)) +
                  mover->radius;
    }
    start_walk(w, mesh, (lti_v3){ low[0], low[1], low[2] }, (lti_v3){ high[0], high[1], high[2] },
               lti_unturn(basis, v3_wide(move)));
}

static bool sweep_triangle(const lti_convex *mover, lt_vec3 move, const lti_basis *basis,
                           const lti_triangle *triangle, lti_impact *impact)
{
    lti_convex target;
    if (!lti_convex_of(
            &(lt_shape3){ .kind = LT_SHAPE3_HULL, .points = triangle->corners, .count = 3 },
            &target))
        return false;
    target.basis = *basis;
    target.in_mesh = true;
    if (!lti_convex_sweep(mover, move, &target, impact))
        return false;
    impact->hit.triangle = triangle->index;
    return true;
}

bool lt_mesh_sweep(lt_shape3 shape, lt_vec3 move, const lt_mesh *mesh, const lt_pose *pose,
                   lt_hit3 *hit)
{
    lti_convex mover;
    lti_impact first = { .hit.time = 1 }, each;
    if (!can_query(mesh, pose, move) || !lti_convex_of(&shape, &mover))
        return lti_give_hit(false, first.hit, hit);
    double speck = SPECK_IN_ROUNDINGS * LTI_ROUNDING *
                   (v3_largest(lti_middle_of(&mover)) + v3_largest(v3_wide(move)));
    if (mover.reach == 0 && mover.radius == 0)
        mover.radius = speck;
    lti_basis basis = lti_basis_of(pose);
    walk w;
    start_sweep(&w, mesh, &basis, &mover, move);
    bool found = false;
    for (lti_mesh_child leaf; (leaf = next_leaf(&w, first.hit.time)).count > 0;) {
        for (const lti_triangle *t = mesh->triangles + leaf.first; leaf.count-- > 0; t++) {
            if (sweep_triangle(&mover, move, &basis, t, &each) &&
                (!found || lti_comes_first(&each, &first) ||
                 (!lti_comes_first(&first, &each) && t->index < first.hit.triangle))) {
                found = true;
                first = each;
            }
        }
    }
    return lti_give_hit(found, first.hit, hit);
}
