/* The pond: ripples, which bend the reflection that view.c has drawn and catch the sun. */
#include "view.h"

enum {
    MIRROR_WIDTH = 256, /* the ripples hide how coarse it is */
    MIRROR_HEIGHT = 144,
    FINE_MIRROR = 3 /* times as large */
};

/* clang-format off */
static const char vertex_shader[] = GLSL(
    uniform vec4 item; /* the middle, and the reach */
    out vec3 at;
    out vec4 clip;
    void main() {
        vec2 place = item.xy + item.z * (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0);
        at = vec3(place.x, 0.0, place.y);
        gl_Position = clip = view_projection * vec4(at, 1.0);
    }
);

static const char fragment_shader[] = GLSL(
    uniform sampler2D mirror;
    in vec3 at;
    in vec4 clip;
    out vec4 color;

    vec2 ripple(vec2 place, vec2 wave, float rate) {
        return normalize(wave) * sin(dot(place, wave) - rate * seconds);
    }

    void main() {
        vec2 swell = ripple(at.xz, vec2(1.3, 3.1), 1.3) + ripple(at.xz, vec2(-2.9, 4.3), 1.7);
        vec2 place = at.xz + 0.13 * swell;
        vec2 chop = ripple(place, vec2(13.0, 8.0), 3.1) + ripple(place, vec2(-9.0, 17.0), 3.9) +
                    ripple(place, vec2(3.0, -29.0), 4.7);
        vec2 slope = 0.012 * swell + 0.022 * chop;
        vec3 look = normalize(at - eye);
        vec3 bounced = reflect(look, normalize(vec3(slope.x, 1.0, slope.y)));

        vec2 screen = 0.5 + 0.5 * clip.xy / clip.w + slope * vec2(0.12, 0.22);
        float grazing = (1.0 + look.y) * (1.0 + look.y);
        vec3 reflected = textureLod(mirror, screen, 0.0).rgb * vec3(0.88, 0.93, 1.0);
        vec3 water = mix(vec3(0.02, 0.17, 0.28), reflected, 0.2 + 0.78 * grazing);
        float near_sun = dot(bounced, sun);
        float glint = smoothstep(0.999, 0.9998, near_sun) + 0.2 * smoothstep(0.985, 1.0, near_sun);
        water += vec3(1.0, 0.62, 0.22) * glint;
        color = vec4(water, clamp(0.15 - 7.0 * land_at(at.xz).r, 0.0, 1.0));
    }
);
/* clang-format on */

bool pond_create(meadow_view *view)
{
    int scale = view->fine ? FINE_MIRROR : 1;
    view->mirror =
        gl_texture_target(&view->gl, UNIT_MIRROR, scale * MIRROR_WIDTH, scale * MIRROR_HEIGHT);
    return gl_compile(&view->gl, &view->pond, vertex_shader, fragment_shader);
}

void pond_draw(const meadow_view *view)
{
    const opengl *gl = &view->gl;
    gl->UseProgram(view->pond.id);
    gl->Uniform4fv(view->pond.item, 1, (const float[4]){ POND_X, POND_Z, POND_REACH });
    gl->BindVertexArray(view->no_vertices);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}
