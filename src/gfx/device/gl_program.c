/* The GLSL around a game's shade function, and what the driver says of it. */
#include "gfx/device/gl.h"

#include <string.h>

_Static_assert(sizeof(lti_quad) == 64 && offsetof(lti_quad, bounds) == 48 &&
                   LTI_GL_ROW_QUADS == 512,
               "the vertex shader reads a quad as four groups of four words, 512 to a row");

#define GLSL(...) #__VA_ARGS__ "\n"

/* clang-format off */

/* The two ways that a quad arrives, for which see gl_quads.c. Each gives the number of the vertex in
 * a strip of two triangles. */
static const char quad_from_buffer[] = GLSL(
    layout(location = 0) in uvec4 first;
    layout(location = 1) in uvec4 second;
    layout(location = 2) in uvec4 third;
    layout(location = 3) in uvec4 last;

    int fetch_quad() { return gl_VertexID; }
);

static const char quad_from_texture[] = GLSL(
    uniform highp usampler2D lti_quads;
    uniform int lti_first_quad;
    uvec4 first, second, third, last;

    int fetch_quad() {
        int quad = lti_first_quad + gl_VertexID / 6, vertex = gl_VertexID % 6;
        ivec2 at = ivec2(quad % 512 * 4, quad / 512);
        first = texelFetch(lti_quads, at, 0);
        second = texelFetch(lti_quads, at + ivec2(1, 0), 0);
        third = texelFetch(lti_quads, at + ivec2(2, 0), 0);
        last = texelFetch(lti_quads, at + ivec2(3, 0), 0);
        return vertex < 3 ? vertex : vertex - 2;
    }
);

/* Leaves its findings in the globals, with the source and its bounds in the page's pixels. The
 * numbers are the flags of quad.h. A plain quad shows the page's white. */
static const char unpack_quad[] = GLSL(
    uniform vec4 lti_to_clip;
    uniform vec2 lti_texel;
    vec2 corner, pixel;
    vec4 color, source, edges, bounds;
    bool plain;
    float covers;

    vec4 unpack(uint c) { return vec4(ivec4(uvec4(c >> 24, c >> 16, c >> 8, c) & 255u)) / 255.0; }

    void unpack_quad() {
        int vertex = fetch_quad();
        bvec2 far = bvec2(vertex < 2, (vertex & 1) == 1);
        corner = vec2(far);
        plain = (last.w & 16u) != 0u;
        covers = (last.w & 8u) != 0u ? 0.0 : 1.0;
        edges = vec4(ivec4(uvec4(last.x << 16, last.x, last.y << 16, last.y)) >> 16);
        if (plain) {
            pixel = uintBitsToFloat(far.y ? (far.x ? second.xy : second.zw)
                                          : (far.x ? first.zw : first.xy));
            color = unpack(far.y ? (far.x ? third.z : third.w) : (far.x ? third.y : third.x));
            source = bounds = vec4(1.0);
        } else {
            if ((last.w & 4u) != 0u) far = far.yx;
            far = notEqual(far, bvec2(last.w & 1u, last.w & 2u));
            vec2 at = uintBitsToFloat(uvec2(far.x ? first.z : first.x, far.y ? first.w : first.y));
            float angle = uintBitsToFloat(third.z);
            if (angle != 0.0) {
                angle -= 6.2831853 * round(angle / 6.2831853);
                at = cos(angle) * at + sin(angle) * vec2(-at.y, at.x);
            }
            pixel = uintBitsToFloat(third.xy) + at;
            color = unpack(third.w);
            source = uintBitsToFloat(second);
            bounds = edges + vec4(0.5, 0.5, -0.5, -0.5);
        }
        gl_Position = vec4(pixel * lti_to_clip.xy + lti_to_clip.zw, 0.0, 1.0);
    }
);

static const char own_vertex[] = GLSL(
    out vec2 lti_at;
    out vec4 lti_color;
    flat out vec4 lti_bounds;
    flat out vec3 lti_flash;

    void main() {
        unpack_quad();
        vec4 flash = unpack(last.z);
        lti_at = mix(source.xy, source.zw, corner) * lti_texel;
        lti_bounds = bounds * lti_texel.xyxy;
        lti_color = vec4(color.rgb * (plain ? 1.0 : color.a * (1.0 - flash.a)), color.a * covers);
        lti_flash = flash.rgb * flash.a * color.a;
    }
);

static const char own_fragment[] = GLSL(
    in vec2 lti_at;
    in vec4 lti_color;
    flat in vec4 lti_bounds;
    flat in vec3 lti_flash;

    vec4 texel() { return texture(lti_page, clamp(lti_at, lti_bounds.xy, lti_bounds.zw)); }
);

static const char plain_main[] = GLSL(
    void main() {
        vec4 c = texel();
        lti_result = c * lti_color + vec4(lti_flash * c.a, 0.0);
    }
);

static const char straightening_main[] = GLSL(
    void main() { lti_result = lti_straighten(texel()); }
);

/* Light that was added to a transparent canvas has colour and no alpha, so it is given some. */
static const char any_fragment[] = GLSL(
    uniform sampler2D lti_page;
    out vec4 lti_result;

    vec4 lti_straighten(vec4 c) {
        float alpha = max(max(c.r, c.g), max(c.b, c.a));
        return vec4(c.rgb / max(alpha, 1e-6), alpha);
    }
);

static const char shaded_vertex[] = GLSL(
    uniform vec4 lti_to_screen_uv;
    out vec2 lti_uv, lt_screen_uv;
    out vec4 lti_color;
    flat out vec2 lt_source_size, lti_kind;
    flat out vec4 lti_source, lti_bounds, lti_flash;

    void main() {
        unpack_quad();
        vec2 halved = vec2(uvec2(1u) << (uvec2(last.w >> 8, last.w >> 12) & 15u));
        lt_source_size = plain ? max(edges.zw - edges.xy, 1.0) : (source.zw - source.xy) * halved;
        lti_uv = plain ? (pixel - edges.xy) / lt_source_size : corner;
        lt_screen_uv = pixel * lti_to_screen_uv.xy + lti_to_screen_uv.zw;
        lti_color = color;
        lti_kind = vec2(plain, covers);
        lti_source = vec4(source.xy, source.zw - source.xy) * lti_texel.xyxy;
        lti_bounds = bounds * lti_texel.xyxy;
        lti_flash = unpack(last.z);
    }
);

/* It all comes before the game's source, so that any error is in the game's own lines. */
static const char shaded_fragment[] = GLSL(
    uniform float lt_seconds;
    in vec2 lti_uv, lt_screen_uv;
    in vec4 lti_color;
    flat in vec2 lt_source_size, lti_kind;
    flat in vec4 lti_source, lti_bounds, lti_flash;
    vec2 lt_pixel_size;

    vec4 picture(vec2 uv) {
        vec2 at = clamp(lti_source.xy + uv * lti_source.zw, lti_bounds.xy, lti_bounds.zw);
        return lti_straighten(textureLod(lti_page, at, 0.0));
    }

    vec4 shade(vec2 uv, vec4 tint);

    void main() {
        vec2 across = dFdx(lti_uv), down = dFdy(lti_uv);
        lt_pixel_size = sqrt(across * across + down * down);
        vec4 tint = lti_kind.x > 0.0 ? lti_straighten(lti_color) : lti_color;
        vec4 c = clamp(shade(clamp(lti_uv, 0.0, 1.0), tint), 0.0, 1.0);
        lti_result = vec4(mix(c.rgb, lti_flash.rgb, lti_flash.a) * c.a, c.a * lti_kind.y);
    }
) "#line 1\n";
/* clang-format on */

/* Drivers start a message with "0:12(5):", "ERROR: 0:12:" or "0(12) :". 0 if it has none. */
static long line_in(const char *message, const char **rest)
{
    const char *at = message + strspn(message, "ERROR: ");
    if (at[0] != '0' || (at[1] != ':' && at[1] != '('))
        return 0;
    char *end;
    long line = SDL_strtol(at + 2, &end, 10);
    *rest = end + strspn(end, "0123456789()");
    *rest += strspn(*rest, ": ");
    return line;
}

/* The first error is the one to mend. Warnings can come before it. */
static bool fail_with_log(const char *name, char *log)
{
    char *error = SDL_strcasestr(log, "error");
    const char *message = error ? error : log;
    while (message > log && message[-1] != '\n')
        message--;
    log[message - log + (ptrdiff_t)strcspn(message, "\r\n")] = '\0';
    long line = line_in(message, &message);
    return line > 0 ? lt_fail("%s:%ld: %s", name, line, message)
                    : lt_fail("%s: %s", name, *message ? message : "the driver refused it");
}

static bool attach(const lti_gl *gl, GLuint program, GLenum kind, const char *name,
                   const char *const parts[3])
{
    const char *version = gl->desktop ? "#version 330 core\n"
                                      : "#version 300 es\nprecision highp float;\n"
                                        "precision highp int;\nprecision highp sampler2D;\n";
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, 4, (const char *[]){ version, parts[0], parts[1], parts[2] }, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[4096] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        gl->AttachShader(program, shader);
    else
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->DeleteShader(shader);
    return compiled || fail_with_log(name, log);
}

typedef struct uniform {
    char name[256];
    GLint size;
    GLenum type;
} uniform;

/* False past the last. */
static bool uniform_at(const lti_gl *gl, GLuint program, GLint index, uniform *found)
{
    GLint count = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    *found = (uniform){ 0 };
    if (index < count)
        gl->GetActiveUniform(program, (GLuint)index, sizeof found->name, NULL, &found->size,
                             &found->type, found->name);
    return index < count;
}

static bool find_images(const lti_gl *gl, lti_program *program, const char *name)
{
    uniform u;
    for (GLint i = 0; uniform_at(gl, program->id, i, &u); i++) {
        if (u.type != GL_SAMPLER_2D || strcmp(u.name, "lti_page") == 0)
            continue;
        if (u.size > 1 || program->image_count == LTI_MAX_SHADER_IMAGES)
            return lt_fail("%s: a shader can have %d sampler2D uniforms, and no array of them",
                           name, LTI_MAX_SHADER_IMAGES);
        program->images[program->image_count++] = gl->GetUniformLocation(program->id, u.name);
    }
    return true;
}

static bool link_program(const lti_gl *gl, GLuint id, const char *name)
{
    GLint linked = 0;
    char log[4096] = "";
    gl->LinkProgram(id);
    gl->GetProgramiv(id, GL_LINK_STATUS, &linked);
    if (!linked)
        gl->GetProgramInfoLog(id, sizeof log, NULL, log);
    return linked || fail_with_log(name, log);
}

static bool build(const lti_gl *gl, lti_program *program, const char *name, const char *vertex,
                  const char *fragment, const char *ending)
{
    const char *fetch = gl->desktop ? quad_from_buffer : quad_from_texture;
    GLuint id = gl->CreateProgram();
    *program = (lti_program){ .id = id };
    if (!attach(gl, id, GL_VERTEX_SHADER, name, (const char *[]){ fetch, unpack_quad, vertex }) ||
        !attach(gl, id, GL_FRAGMENT_SHADER, name,
                (const char *[]){ any_fragment, fragment, ending }) ||
        !link_program(gl, id, name) || !find_images(gl, program, name)) {
        gl->DeleteProgram(id);
        program->id = 0;
        return false;
    }
    program->to_clip = gl->GetUniformLocation(id, "lti_to_clip");
    program->to_screen_uv = gl->GetUniformLocation(id, "lti_to_screen_uv");
    program->texel = gl->GetUniformLocation(id, "lti_texel");
    program->quads = gl->GetUniformLocation(id, "lti_quads");
    program->first_quad = gl->GetUniformLocation(id, "lti_first_quad");
    program->seconds = gl->GetUniformLocation(id, "lt_seconds");
    return true;
}

bool lti_gl_build_own(const lti_gl *gl, lti_program *program, bool straightens)
{
    return build(gl, program, "Latido's own shader", own_vertex, own_fragment,
                 straightens ? straightening_main : plain_main);
}

bool lti_gl_build(const lti_gl *gl, lti_program *program, const char *name, const char *source)
{
    if (!strstr(source, "shade"))
        return lt_fail("%s: a shader must define vec4 shade(vec2 uv, vec4 tint)", name);
    return build(gl, program, name, shaded_vertex, shaded_fragment, source);
}

/* An array is listed once, as "lights[0]". */
static bool is_named(const char *listed, const char *name)
{
    size_t stem = strcspn(name, "[");
    const char *after = strchr(name, ']');
    return strcmp(listed, name) == 0 ||
           ((!after || !after[1]) && strncmp(listed, name, stem) == 0 &&
            strcmp(listed + stem, "[0]") == 0);
}

lti_socket lti_gl_find_socket(const lti_gl *gl, const lti_program *program, const char *name)
{
    static const GLenum floats[] = { GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4 };
    lti_socket socket = { gl->GetUniformLocation(program->id, name), -1, false };
    for (int i = 0; i < program->image_count; i++) {
        if (program->images[i] == socket.location)
            return (lti_socket){ .location = i };
    }
    uniform u;
    for (GLint i = 0; uniform_at(gl, program->id, i, &u); i++) {
        if (!is_named(u.name, name))
            continue;
        socket.whole = u.type == GL_INT || u.type == GL_BOOL;
        for (int count = 1; count <= 4; count++) {
            if (u.type == floats[count - 1] || (socket.whole && count == 1))
                socket.count = count;
        }
    }
    return socket;
}
