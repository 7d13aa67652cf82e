/* Builds a mesh's tree from the top, splitting where the children's surface area, weighted by their
 * triangles, is least: that is the chance that a ray has to look at them. */
#include "collide/space/mesh.h"

#include <float.h>
#include <string.h>

enum {
    BINS = 16,
    LEAF_SIZE = 4
};

typedef struct box {
    float low[3], high[3];
} box;

static const box nothing = { { FLT_MAX, FLT_MAX, FLT_MAX }, { -FLT_MAX, -FLT_MAX, -FLT_MAX } };

static box joined(box a, box b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
        a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
    }
    return a;
}

static box box_of(const lti_triangle *triangles, uint32_t count)
{
    box all = nothing;
    for (uint32_t i = 0; i < count; i++) {
        for (const lt_vec3 *p = triangles[i].corners; p < triangles[i].corners + 3; p++)
            all = joined(all, (box){ { p->x, p->y, p->z }, { p->x, p->y, p->z } });
    }
    return all;
}

static double area_of(box b)
{
    double x = (double)b.high[0] - b.low[0], y = (double)b.high[1] - b.low[1],
           z = (double)b.high[2] - b.low[2];
    return x * y + y * z + z * x;
}

static int bin_of(const box *item, const box *all, int axis)
{
    double width = (double)all->high[axis] - all->low[axis];
    double middle = ((double)item->low[axis] + item->high[axis]) / 2 - all->low[axis];
    int bin = width > 0 ? (int)(middle / width * BINS) : 0;
    return bin < BINS ? bin : BINS - 1;
}

typedef struct cut {
    double cost;
    int axis, first_right_bin;
} cut;

typedef struct bin {
    box bounds;
    uint32_t count;
} bin;

static bin merged(bin a, bin b)
{
    return (bin){ joined(a.bounds, b.bounds), a.count + b.count };
}

static cut cheapest_cut(const lti_triangle *triangles, uint32_t count, const box *all)
{
    bin bins[3][BINS];
    for (int i = 0; i < 3 * BINS; i++)
        bins[i / BINS][i % BINS] = (bin){ nothing, 0 };
    for (uint32_t i = 0; i < count; i++) {
        bin item = { box_of(&triangles[i], 1), 1 };
        for (int axis = 0; axis < 3; axis++) {
            bin *into = &bins[axis][bin_of(&item.bounds, all, axis)];
            *into = merged(*into, item);
        }
    }
    cut best = { DBL_MAX, 0, 0 };
    for (int axis = 0; axis < 3; axis++) {
        bin right[BINS + 1] = { [BINS] = { nothing, 0 } }, left = { nothing, 0 };
        for (int i = BINS - 1; i > 0; i--)
            right[i] = merged(right[i + 1], bins[axis][i]);
        for (int i = 1; i < BINS; i++) {
            left = merged(left, bins[axis][i - 1]);
            double cost =
                area_of(left.bounds) * left.count + area_of(right[i].bounds) * right[i].count;
            if (left.count > 0 && right[i].count > 0 && cost < best.cost)
                best = (cut){ cost, axis, i };
        }
    }
    return best;
}

/* Reorders the triangles into two groups, and returns the size of the first. */
static uint32_t split(lti_triangle *triangles, uint32_t count, int depth)
{
    box all = box_of(triangles, count);
    cut best = cheapest_cut(triangles, count, &all);
    if (best.first_right_bin == 0 || depth >= LTI_MESH_BALANCED_DEPTH)
        return count / 2;
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        box item = box_of(&triangles[i], 1);
        if (bin_of(&item, &all, best.axis) < best.first_right_bin) {
            lti_triangle moved = triangles[i];
            triangles[i] = triangles[left];
            triangles[left++] = moved;
        }
    }
    return left;
}

/* Splits the largest group until there are four, or all are leaves. */
static void group(lt_mesh *mesh, lti_mesh_child *groups, int depth)
{
    for (int used = 1; used < LTI_MESH_WIDTH; used++) {
        lti_mesh_child *largest = groups;
        for (int i = 1; i < used; i++)
            largest = groups[i].count > largest->count ? &groups[i] : largest;
        if (largest->count <= LEAF_SIZE)
            return;
        uint32_t left = split(mesh->triangles + largest->first, largest->count, depth);
        groups[used] = (lti_mesh_child){ largest->first + left, largest->count - left };
        largest->count = left;
    }
}

static uint32_t build_node(lt_mesh *mesh, lti_mesh_child all, int depth)
{
    uint32_t index = mesh->node_count++;
    lti_mesh_node *node = &mesh->nodes[index];
    *node = (lti_mesh_node){ .children = { all } };
    group(mesh, node->children, depth);
    for (int i = 0; i < LTI_MESH_WIDTH; i++) {
        lti_mesh_child child = node->children[i];
        box bounds = box_of(mesh->triangles + child.first, child.count);
        for (int axis = 0; axis < 3; axis++) {
            node->bounds[axis][0][i] = bounds.low[axis];
            node->bounds[axis][1][i] = bounds.high[axis];
        }
        if (child.count > LEAF_SIZE)
            node->children[i] = (lti_mesh_child){ build_node(mesh, child, depth + 1), 0 };
    }
    return index;
}

static bool copy_triangles(lt_mesh *mesh, const lt_mesh_desc *desc)
{
    size_t stride = desc->stride ? desc->stride : sizeof(lt_vec3);
    for (size_t i = 0; i < 3 * desc->triangle_count; i++) {
        size_t vertex = desc->indices ? desc->indices[i] : i;
        lt_vec3 *corner = &mesh->triangles[i / 3].corners[i % 3];
        if (vertex >= desc->vertex_count)
            return lt_fail("triangle %zu uses vertex %zu, and there are %zu", i / 3, vertex,
                           desc->vertex_count);
        memcpy(corner, (const char *)desc->vertices + vertex * stride, sizeof *corner);
        if (!lti_in_limits(*corner))
            return lt_fail("vertex %zu is NaN or past %g", vertex, LT_MAX_COORDINATE3);
        mesh->triangles[i / 3].index = (uint32_t)(i / 3);
    }
    return true;
}

static bool check_desc(const lt_mesh_desc *desc)
{
    if (!desc || (desc->triangle_count > 0 && !desc->vertices))
        return lt_fail("a mesh needs vertices");
    if (desc->stride > 0 && desc->stride < sizeof(lt_vec3))
        return lt_fail("a stride of %zu bytes is less than a vertex", desc->stride);
    if (desc->triangle_count > LT_MAX_MESH_TRIANGLES)
        return lt_fail("%zu triangles are more than the limit of %d", desc->triangle_count,
                       LT_MAX_MESH_TRIANGLES);
    if (desc->triangle_count == 0 && desc->vertex_count > 0)
        lt_log(LT_LOG_WARNING, "a mesh has vertices, but triangle_count is 0, so it is empty");
    return true;
}

lt_mesh *lt_mesh_create(const lt_mesh_desc *desc)
{
    lt_mesh *mesh = check_desc(desc) ? lt_alloc(1, sizeof *mesh) : NULL;
    if (!mesh)
        return NULL;
    /* A node that has a node under it has four children, and any other has five triangles or more.
     */
    size_t most_nodes = desc->triangle_count / 3 + 1;
    mesh->triangles = lt_alloc(desc->triangle_count, sizeof *mesh->triangles);
    mesh->nodes = lt_realloc(NULL, most_nodes, sizeof *mesh->nodes);
    if (!mesh->triangles || !mesh->nodes || !copy_triangles(mesh, desc)) {
        lt_mesh_destroy(mesh);
        return NULL;
    }
    build_node(mesh, (lti_mesh_child){ 0, (uint32_t)desc->triangle_count }, 0);
    lti_mesh_node *trimmed = lt_realloc(mesh->nodes, mesh->node_count, sizeof *mesh->nodes);
    mesh->nodes = trimmed ? trimmed : mesh->nodes;
    return mesh;
}

void lt_mesh_destroy(lt_mesh *mesh)
{
    if (mesh) {
        lt_free(mesh->triangles);
        lt_free(mesh->nodes);
    }
    lt_free(mesh);
}
