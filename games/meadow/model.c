/* Solid things. Every one is turned, as on a lathe, and lit at its vertices. */
#include "view.h"

#include <string.h>

/* clang-format off */
static const char vertex_shader[] = GLSL(
    layout(location = 0) in vec3 point;
    layout(location = 1) in vec3 point_normal;
    layout(location = 2) in vec4 point_color;
    uniform vec4 item[4]; /* place, rotation, scale, tint */
    out vec3 shade;

    void main() {
        vec3 at = item[0].xyz + rotate(point * item[2].xyz, item[1]);
        vec3 normal = normalize(rotate(point_normal / item[2].xyz, item[1]));
        vec3 toward_eye = normalize(eye - at);
        vec3 color = mix(point_color.rgb * item[3].rgb, vec3(0.8), point_color.a);
        float rim = pow(1.0 - abs(dot(normal, toward_eye)), 3.0) * max(-dot(toward_eye, sun), 0.0);
        float lit = max(0.75 * dot(normal, sun) + 0.25, 0.0) + 0.6 * rim;
        vec3 bounce = vec3(0.34, 0.27, 0.14);
        vec3 light = color * (sunlight * lit + skylight * (0.75 + 0.45 * normal.y) + bounce);
        shade = seen_from_eye(light, at);
        gl_Position = view_projection * vec4(at, 1.0);
    }
);

const char shaded_glsl[] = GLSL(
    in vec3 shade;
    out vec4 color;
    void main() { color = vec4(shade, 1.0); }
);
/* clang-format on */

bool model_compile(meadow_view *view)
{
    return gl_compile(&view->gl, &view->solid, vertex_shader, shaded_glsl);
}

bool model_start(model_builder *builder, size_t most_vertices)
{
    *builder = (model_builder){ .vertices = lt_alloc(most_vertices, sizeof(vertex)),
                                .indices = lt_alloc(most_vertices, 6 * sizeof(uint32_t)) };
    if (builder->vertices && builder->indices)
        return true;
    lt_free(builder->vertices);
    lt_free(builder->indices);
    return false;
}

static void join_rings(model_builder *builder, uint32_t lower, uint32_t sides)
{
    for (uint32_t side = 0; side < sides; side++) {
        uint32_t a = lower + side, b = lower + (side + 1) % sides;
        const uint32_t quad[6] = { a, a + sides, b, b, a + sides, b + sides };
        memcpy(builder->indices + builder->index_count, quad, sizeof quad);
        builder->index_count += 6;
    }
}

void model_turn(model_builder *builder, const model_ring *rings, int count, int sides, lt_pose pose)
{
    for (int i = 0; i < count; i++) {
        const model_ring *below = &rings[i > 0 ? i - 1 : i];
        const model_ring *above = &rings[i + 1 < count ? i + 1 : i];
        float outward = above->y - below->y, upward = below->radius - above->radius;
        if (i + 1 < count)
            join_rings(builder, builder->vertex_count, (uint32_t)sides);
        for (int side = 0; side < sides; side++) {
            lt_vec2 out = lt_direction2(2 * LT_PI * (float)side / (float)sides);
            lt_vec3 at = { out.x * rings[i].radius, rings[i].y, out.y * rings[i].radius };
            lt_vec3 normal = lt_normalize3((lt_vec3){ out.x * outward, upward, out.y * outward });
            vertex *point = &builder->vertices[builder->vertex_count++];
            point->at = lt_add3(pose.at, lt_rotate3(at, pose.rotation));
            point->normal = lt_rotate3(normal, pose.rotation);
            memcpy(point->color, rings[i].color, sizeof point->color);
        }
    }
}

model model_finish(model_builder *builder, const opengl *gl)
{
    model shape = { gl_vertex_array(gl), (GLsizei)builder->index_count };
    gl_buffer(gl, GL_ARRAY_BUFFER, builder->vertices, builder->vertex_count * sizeof(vertex));
    gl_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, builder->indices,
              builder->index_count * sizeof(uint32_t));
    for (GLuint i = 0; i < 3; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
        const void *offset = (const void *)(i * sizeof(lt_vec3));
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, i < 2 ? 3 : 4, GL_FLOAT, GL_FALSE, sizeof(vertex), offset);
    }
    lt_free(builder->vertices);
    lt_free(builder->indices);
    return shape;
}

void model_draw(const opengl *gl, model shape)
{
    gl->BindVertexArray(shape.array);
    gl->DrawElements(GL_TRIANGLES, shape.index_count, GL_UNSIGNED_INT, NULL);
}

void model_draw_at(const meadow_view *view, model shape, lt_pose pose, lt_vec3 scale, lt_vec3 tint)
{
    lt_quat q = pose.rotation;
    const float item[4][4] = { { pose.at.x, pose.at.y, pose.at.z },
                               { q.x, q.y, q.z, q.w },
                               { scale.x, scale.y, scale.z },
                               { tint.x, tint.y, tint.z } };
    view->gl.Uniform4fv(view->solid.item, 4, item[0]);
    model_draw(&view->gl, shape);
}
