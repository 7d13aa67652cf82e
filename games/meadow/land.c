/* The ground and the woods, and the map that tells shaders the ground's height and light. */
#include "view.h"

#include <string.h>

enum {
    MAP_SIZE = 192,
    TIERS = 5,
    TREE_SIDES = 7,
    TREE_RINGS = 2 + 2 * TIERS
};

/* clang-format off */
static const char vertex_shader[] = GLSL(
    layout(location = 0) in vec3 point;
    layout(location = 1) in vec3 normal;
    out vec3 shade;

    void main() {
        vec4 land = land_at(point.xz);
        float far = smoothstep(4.0, 24.0, distance(point, eye)); /* near by it is under the grass */
        vec3 color = mix(vec3(0.075, 0.135, 0.02), vec3(0.21, 0.18, 0.04), land.a);
        color = mix(vec3(0.05, 0.045, 0.025), color * mix(0.3, 1.0, far), /* mud at the shore */
                    smoothstep(-0.2, 0.1, point.y));
        color = mix(color, vec3(0.62, 0.66, 0.74), land.b);
        float lit = max(dot(normal, sun) + 0.3, 0.0) * land.g * past_dummies(point.xz);
        shade = seen_from_eye(color * (skylight + sunlight * lit), point);
        gl_Position = view_projection * vec4(point, 1.0);
    }
);
/* clang-format on */

static bool create_ground(meadow_view *view)
{
    const meadow_level *level = view->level;
    model_builder ground;
    if (!model_start(&ground, GROUND_POINTS))
        return false;
    ground.vertex_count = GROUND_POINTS;
    ground.index_count = 3 * GROUND_TRIANGLES;
    memcpy(ground.indices, level->indices, sizeof level->indices);
    for (int i = 0; i < GROUND_POINTS; i++) {
        lt_vec3 at = level->points[i], inward = { at.x > 0 ? -1 : 1, 0, at.z > 0 ? -1 : 1 };
        float rise_x = level_ground(level, (lt_vec3){ at.x + inward.x, 0, at.z }).y - at.y;
        float rise_z = level_ground(level, (lt_vec3){ at.x, 0, at.z + inward.z }).y - at.y;
        ground.vertices[i].at = at;
        ground.vertices[i].normal =
            lt_normalize3((lt_vec3){ -rise_x * inward.x, 1, -rise_z * inward.z });
    }
    view->land = model_finish(&ground, &view->gl);
    return true;
}

/* A trunk, and cones that are dark at the hem and snowy above. */
static void add_tree(model_builder *woods, meadow_tree tree)
{
    const model_ring trunk[] = { { -0.3f, 0.25f, { 0.05f, 0.03f, 0.02f, 0 } },
                                 { 0.3f * tree.height, 0.18f, { 0.02f, 0.012f, 0.01f, 0 } } };
    model_turn(woods, trunk, 2, TREE_SIDES, (lt_pose){ .at = tree.foot });
    for (int tier = 0; tier < TIERS; tier++) {
        float t = (float)tier / TIERS, hem = tree.height * (0.13f + 0.78f * t);
        float radius = tree.height * 0.25f * (1 - 0.88f * t);
        const model_ring cone[] = {
            { hem, radius, { 0.003f, 0.022f, 0.014f, 0 } },
            { hem + tree.height * (0.36f - 0.14f * t),
              0,
              { 0.02f, 0.06f, 0.03f, 0.22f + 0.25f * t } },
        };
        lt_quat twist = lt_quat_around(UP, tree.foot.x + 2.0f * (float)tier);
        model_turn(woods, cone, 2, TREE_SIDES, (lt_pose){ tree.foot, twist });
    }
}

static float patches(float x, float z)
{
    return sinf(0.31f * x + 1.7f * sinf(0.23f * z)) * sinf(0.27f * z + 1.3f * sinf(0.4f * x));
}

/* Shadows come from the collision module: a ray toward the sun from each point of the map. */
static bool create_map(meadow_view *view, const lt_mesh *woods)
{
    float(*map)[4] = lt_alloc((size_t)MAP_SIZE * MAP_SIZE, sizeof *map);
    if (!map)
        return false;
    const float step = 2 * LAND_MAP_REACH / MAP_SIZE, first = step / 2 - LAND_MAP_REACH;
    for (int i = 0; i < MAP_SIZE * MAP_SIZE; i++) {
        int column = i % MAP_SIZE, row = i / MAP_SIZE;
        float x = first + step * (float)column, z = first + step * (float)row;
        lt_vec3 at = level_ground(view->level, (lt_vec3){ x, 0, z });
        bool shaded = lt_mesh_raycast(at, lt_scale3(SUN, GROUND_REACH), woods, NULL, NULL);
        float drift = (hypotf(x, z) - 27) / 12 + 0.7f * patches(z + 9, x);
        map[i][0] = at.y;
        map[i][1] = shaded ? 0.12f : 1;
        map[i][2] = lt_clamp(drift, 0, 1);
        map[i][3] = 0.5f + 0.5f * patches(1.6f * x, 1.6f * z);
    }
    gl_texture(&view->gl, UNIT_LAND, GL_RGBA16F, MAP_SIZE, MAP_SIZE, map[0]);
    lt_free(map);
    return true;
}

static bool create_woods(meadow_view *view)
{
    model_builder woods;
    if (!model_start(&woods, (size_t)TREES * TREE_RINGS * TREE_SIDES))
        return false;
    for (int i = 0; i < TREES; i++)
        add_tree(&woods, view->level->trees[i]);
    lt_mesh *mesh = lt_mesh_create(&(lt_mesh_desc){
        woods.vertices, woods.vertex_count, sizeof(vertex), woods.indices, woods.index_count / 3 });
    view->woods = model_finish(&woods, &view->gl);
    bool ok = mesh && create_map(view, mesh);
    lt_mesh_destroy(mesh);
    return ok;
}

bool land_create(meadow_view *view)
{
    return gl_compile(&view->gl, &view->ground, vertex_shader, shaded_glsl) &&
           create_ground(view) && create_woods(view);
}

void land_draw_ground(const meadow_view *view)
{
    view->gl.UseProgram(view->ground.id);
    model_draw(&view->gl, view->land);
}

void land_draw_woods(const meadow_view *view)
{
    const lt_vec3 one = { 1, 1, 1 };
    view->gl.UseProgram(view->solid.id);
    model_draw_at(view, view->woods, (lt_pose){ 0 }, one, one);
}
