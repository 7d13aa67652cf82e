/* The sky and the mountains. They are painted once, all the way round, and then only looked up. */
#include "view.h"

enum {
    SKY_WIDTH = 4096,
    SKY_HEIGHT = 384 /* its rows crowd toward the horizon */
};

/* clang-format off */
/* One triangle that covers the screen, behind everything. */
static const char vertex_shader[] = GLSL(
    out vec2 screen;
    out vec3 ray;
    void main() {
        screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
        vec4 far = inverse(view_projection) * vec4(screen, 1.0, 1.0);
        ray = far.xyz / far.w - eye;
        gl_Position = vec4(screen, 0.99999, 1.0);
    }
);

static const char painter[] = GLSL(
    in vec2 screen;
    out vec4 color;

    float noise(vec2 at) {
        ivec2 cell = ivec2(floor(at));
        vec2 t = smoothstep(0.0, 1.0, fract(at));
        int n = cell.x + 1013 * cell.y;
        return mix(mix(scatter(n).x, scatter(n + 1).x, t.x),
                   mix(scatter(n + 1013).x, scatter(n + 1014).x, t.x), t.y);
    }

    float billows(vec2 at) {
        return 0.53 * noise(at) + 0.27 * noise(2.1 * at) + 0.13 * noise(4.3 * at) +
               0.07 * noise(9.1 * at);
    }

    vec3 heavens(vec3 way) {
        float near_sun = max(dot(way, sun), 0.0);
        vec3 light = mix(haze(way), vec3(0.06, 0.17, 0.46), 1.0 - exp(-9.0 * way.y * sqrt(way.y)));
        float cloud = billows(way.xz / (way.y + 0.12) * vec2(1.1, 2.0) + 4.0);
        vec3 lining = mix(vec3(0.95, 0.55, 0.48), vec3(2.4, 1.15, 0.42), pow(near_sun, 7.0));
        vec3 cloud_light = mix(lining, vec3(0.3, 0.28, 0.4), smoothstep(0.55, 0.85, cloud));
        light = mix(light, cloud_light, 0.9 * smoothstep(0.48, 0.68, cloud));
        return light + sunlight * (6.0 * smoothstep(0.9997, 0.99985, near_sun) +
                                   pow(near_sun, 900.0) + 0.2 * pow(near_sun, 90.0));
    }

    /* Lays a range of this height over the light from behind it. */
    vec3 range(vec3 behind, vec3 way, float height, float clearness) {
        vec2 around = normalize(way.xz) * 3.6 + 90.0 * height;
        float peak = 1.0 - 2.0 * abs(billows(around) - 0.5);
        float room_for_sun = 1.0 - 0.3 * pow(max(dot(way, sun), 0.0), 16.0);
        float ridge = height * (0.25 + 0.75 * peak * peak) * room_for_sun;
        float gullies = 0.6 * noise(around * 20.0 - 70.0 * way.y);
        float crags = billows(around * 9.0 + vec2(26.0, -18.0) * way.y + gullies);
        float snow = smoothstep(0.0, 0.012, way.y - 0.175 + 0.13 * crags);
        vec3 snow_light = mix(vec3(0.42, 0.47, 0.78), vec3(1.7, 1.15, 0.95),
                              smoothstep(0.36, 0.55, crags));
        vec3 face = mix(vec3(0.015, 0.04, 0.11), snow_light, snow);
        face = mix(haze(way), face, clearness * (0.7 + 0.3 * way.y / ridge));
        return mix(face, behind, smoothstep(-0.0008, 0.0008, way.y - ridge));
    }

    void main() {
        float angle = 3.14159265 * screen.x;
        float up = pow(0.5 + 0.5 * screen.y, 2.0);
        vec3 way = vec3(sin(angle), 0.0, -cos(angle)) * sqrt(1.0 - up * up) + vec3(0.0, up, 0.0);
        vec3 light = heavens(way);
        light = range(light, way, 0.23, 0.9);
        light = range(light, way, 0.115, 0.95);
        color = vec4(develop(light), 1.0);
    }
);

static const char looker[] = GLSL(
    uniform sampler2D sky_map;
    in vec3 ray;
    out vec4 color;
    void main() {
        float up = max(ray.y * inversesqrt(dot(ray, ray)), 0.0);
        color = textureLod(sky_map, vec2(0.5 + atan(ray.x, -ray.z) / 6.2831853, sqrt(up)), 0.0);
    }
);
/* clang-format on */

bool sky_create(meadow_view *view)
{
    const opengl *gl = &view->gl;
    if (!gl_compile(gl, &view->sky, vertex_shader, painter))
        return false;
    gl_target map = gl_texture_target(gl, UNIT_SKY, SKY_WIDTH, SKY_HEIGHT);
    gl_aim(gl, &map);
    sky_draw(view);
    return gl_compile(gl, &view->sky, vertex_shader, looker);
}

void sky_draw(const meadow_view *view)
{
    view->gl.UseProgram(view->sky.id);
    view->gl.BindVertexArray(view->no_vertices);
    view->gl.DrawArrays(GL_TRIANGLES, 0, 3);
}
