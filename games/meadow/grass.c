/* Grass. A blade has no data: the shader works out its place and shape from its number. The ground
 * is cut into tiles, and a far tile gets fewer, wider and plainer blades. */
#include "view.h"

#define TILE_SIZE 2.0f
#define GRASS_REACH 30.0f
#define LUSH_REACH 3.5f /* beyond this, blades thin out with the square of the distance */
#define CURVED_REACH 4.5f

enum {
    MOST_BLADES = 2400, /* on a tile */
    FEWER_BLADES = 600,
    BLADE_POINTS = 5 /* two at the root, two half way up, and the tip */
};

/* clang-format off */
static const char vertex_shader[] = GLSL(
    uniform vec4 item; /* the tile's corner, its size, and the blades it would have 1 m away */
    out vec3 shade;

    void main() {
        int blade = gl_VertexID / 5;
        int point = gl_VertexID % 5;
        vec4 luck = scatter(blade + 4099 * int(item.x) + 350003 * int(item.y));
        vec2 place = item.xy + item.z * luck.xy;
        vec4 land = land_at(place);
        float far = distance(place, eye.xz);

        /* A blade shrinks away as it comes up for leaving out, so none ever pops. */
        float wanted = item.w / max(far * far, 12.25);
        float size = clamp(4.0 * (1.0 - float(blade) / wanted), 0.0, 1.0) *
                     smoothstep(-0.05, 0.05, land.r) * (1.0 - land.b) *
                     clamp((30.0 - far) / 6.0, 0.0, 1.0);
        float height = size * (0.17 + 0.26 * luck.z * luck.z + 0.1 * land.a);
        float width = size * (0.27 + 0.3 * clamp(far, 3.5, 14.0)) * inversesqrt(item.w);

        float gust = sin(dot(place, vec2(0.55, 0.25)) - 1.9 * seconds + sin(0.4 * place.y));
        float flutter = sin(5.0 * seconds + 40.0 * luck.w);
        vec2 lean = vec2(0.9, 0.35) * (0.42 + 0.36 * gust + 0.07 * flutter) +
                    0.9 * (fract(37.0 * luck.zw) - 0.5);
        float t = point < 2 ? 0.0 : point < 4 ? 0.6 : 1.0;
        vec2 away = (place - eye.xz) / max(far, 0.001);
        vec2 across = vec2(-away.y, away.x) * (point == 4 ? 0.0 : float(point % 2) * 2.0 - 1.0);
        place += across * width * (1.0 - 0.35 * t) + lean * height * t * t;
        vec3 at = vec3(place.x, land.r + height * t * (1.0 - 0.25 * t * dot(lean, lean)), place.y);

        vec3 color = mix(vec3(0.06, 0.16, 0.018), vec3(0.27, 0.23, 0.045), land.a * (0.3 + luck.w));
        float through = 0.55 + 0.35 * max(dot(away, sun.xz), 0.0) + 0.15 * gust; /* backlit */
        float lit = through * (mix(0.08, 0.4, smoothstep(7.0, 20.0, far)) + t * t);
        lit *= (0.55 + 0.7 * luck.z) * land.g * past_dummies(place);
        color = mix(color, vec3(0.55), t * t * t * smoothstep(0.75, 1.0, luck.w)); /* frost */
        shade = seen_from_eye(color * (skylight * (0.25 + t) + sunlight * lit), at);
        gl_Position = view_projection * vec4(at, 1.0);
    }
);
/* clang-format on */

static const uint16_t curved[] = { 0, 1, 2, 2, 1, 3, 2, 3, 4 }, straight[] = { 0, 1, 4 };

static GLuint create_blades(const opengl *gl, const uint16_t *pattern, int length)
{
    uint16_t indices[MOST_BLADES * sizeof curved / sizeof *curved];
    for (int i = 0; i < MOST_BLADES * length; i++)
        indices[i] = (uint16_t)(i / length * BLADE_POINTS + pattern[i % length]);
    GLuint array = gl_vertex_array(gl);
    gl_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, indices, sizeof *indices * MOST_BLADES * (size_t)length);
    return array;
}

bool grass_create(meadow_view *view)
{
    view->near_blades = create_blades(&view->gl, curved, sizeof curved / sizeof *curved);
    view->far_blades = create_blades(&view->gl, straight, sizeof straight / sizeof *straight);
    return gl_compile(&view->gl, &view->grass, vertex_shader, shaded_glsl);
}

static void draw_tile(const meadow_view *view, vec4 planes[6], float x, float z)
{
    lt_vec3 eye = view->camera.eye;
    float far = hypotf(eye.x - lt_clamp(eye.x, x, x + TILE_SIZE),
                       eye.z - lt_clamp(eye.z, z, z + TILE_SIZE));
    if (far > GRASS_REACH)
        return;
    float y = level_ground(view->level, (lt_vec3){ x + TILE_SIZE / 2, 0, z + TILE_SIZE / 2 }).y;
    const float slack = 0.5f; /* for the slope, and for blades that lean out */
    vec3 box[2] = { { x - slack, y - slack, z - slack },
                    { x + TILE_SIZE + slack, y + 2 * slack, z + TILE_SIZE + slack } };
    if (y < -slack || !glm_aabb_frustum(box, planes))
        return;

    const opengl *gl = &view->gl;
    float lush = view->fine ? MOST_BLADES : FEWER_BLADES;
    const float item[4] = { x, z, TILE_SIZE, lush * LUSH_REACH * LUSH_REACH };
    size_t blades = (size_t)fminf(item[3] / fmaxf(far * far, 1), lush);
    bool is_curved = view->fine || far < CURVED_REACH;
    gl->BindVertexArray(is_curved ? view->near_blades : view->far_blades);
    gl->Uniform4fv(view->grass.item, 1, item);
    size_t indices = (is_curved ? sizeof curved : sizeof straight) / sizeof *curved;
    gl->DrawElements(GL_TRIANGLES, (GLsizei)(blades * indices), GL_UNSIGNED_SHORT, NULL);
}

/* 0, 1, -1, 2, -2 and so on: near tiles come first, and hide the others. */
static float outward(int step)
{
    int steps = step % 2 ? (step + 1) / 2 : -step / 2;
    return (float)steps;
}

void grass_draw(meadow_view *view)
{
    vec4 planes[6];
    glm_frustum_planes(view->camera.view_projection, planes);
    view->gl.UseProgram(view->grass.id);
    const int reach = (int)(GRASS_REACH / TILE_SIZE);
    float x = floorf(view->camera.eye.x / TILE_SIZE), z = floorf(view->camera.eye.z / TILE_SIZE);
    for (int row = 0; row <= 2 * reach; row++) {
        for (int column = 0; column <= 2 * reach; column++)
            draw_tile(view, planes, (x + outward(column)) * TILE_SIZE,
                      (z + outward(row)) * TILE_SIZE);
    }
}
