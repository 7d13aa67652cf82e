/* Snow. A flake's place follows from its number and the time, so it rewinds with the game. The
 * flakes fill a box that wraps around the eye. */
#include "view.h"

enum {
    FLAKES = 5000
};

/* clang-format off */
static const char vertex_shader[] = GLSL(
    out float opacity;
    void main() {
        const vec3 box = vec3(22.0, 12.0, 22.0);
        vec4 luck = scatter(gl_VertexID);
        vec3 at = luck.xyz * box + seconds * vec3(0.6, -0.6 - 0.5 * luck.w, 0.2);
        at.xz += 0.2 * sin(seconds * vec2(1.1, 0.8) + 50.0 * luck.wx);
        at = eye + mod(at - eye, box) - box / 2.0;
        gl_Position = view_projection * vec4(at, 1.0);
        float far = max(gl_Position.w, 0.5);
        gl_PointSize = max((0.05 + 0.05 * luck.w) / (far * pixel), 2.0);
        opacity = (1.0 - smoothstep(8.0, 11.0, distance(at, eye))) *
                  smoothstep(0.4, 1.6, far);
    }
);

static const char fragment_shader[] = GLSL(
    in float opacity;
    out vec4 color;
    void main() {
        float disc = clamp(2.0 - 4.0 * length(gl_PointCoord - 0.5), 0.0, 0.9);
        color = vec4(1.0, 0.98, 0.96, opacity * disc);
    }
);
/* clang-format on */

bool snow_create(meadow_view *view)
{
    if (!view->gl.is_web) /* there it is always on */
        view->gl.Enable(GL_PROGRAM_POINT_SIZE);
    return gl_compile(&view->gl, &view->snow, vertex_shader, fragment_shader);
}

void snow_draw(const meadow_view *view)
{
    const opengl *gl = &view->gl;
    gl->UseProgram(view->snow.id);
    gl->BindVertexArray(view->no_vertices);
    gl->DepthMask(GL_FALSE);
    gl->DrawArrays(GL_POINTS, 0, FLAKES);
    gl->DepthMask(GL_TRUE);
}
