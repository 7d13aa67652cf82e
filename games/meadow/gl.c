/* OpenGL's chores. */
#include "gl.h"

#include <latido/base.h>

#include <SDL3/SDL_video.h>

#include <string.h>

enum {
    SAMPLES = 4 /* which every OpenGL 3.3 has */
};

bool gl_load(opengl *gl)
{
    bool found = true;
#define LOAD(result, name, ...)                                                    \
    gl->name = (result(APIENTRY *)(__VA_ARGS__))SDL_GL_GetProcAddress("gl" #name); \
    found &= gl->name != NULL;
    GL_FUNCTIONS(LOAD)
#undef LOAD
    gl->is_web = found && strstr((const char *)gl->GetString(GL_VERSION), "OpenGL ES");
    return found || lt_fail("this OpenGL lacks some of version 3.3");
}

static GLuint attach(const opengl *gl, GLuint program, GLenum kind, const char *source)
{
    const char *version = gl->is_web
                              ? "#version 300 es\nprecision highp float; precision highp int;"
                                "precision highp sampler2D;\n"
                              : "#version 330 core\n";
    const char *pieces[] = { version, shared_glsl, "\n", source };
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, sizeof pieces / sizeof *pieces, pieces, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    return shader;
}

bool gl_compile(const opengl *gl, gl_program *program, const char *vertex, const char *fragment)
{
    GLuint id = gl->CreateProgram();
    GLuint vertex_shader = attach(gl, id, GL_VERTEX_SHADER, vertex);
    GLuint fragment_shader = attach(gl, id, GL_FRAGMENT_SHADER, fragment);
    gl->LinkProgram(id);
    GLint linked = 0;
    gl->GetProgramiv(id, GL_LINK_STATUS, &linked);
    if (!linked) {
        char first[512] = "", second[512] = "";
        gl->GetShaderInfoLog(vertex_shader, sizeof first, NULL, first);
        gl->GetShaderInfoLog(fragment_shader, sizeof second, NULL, second);
        return lt_fail("a shader does not build: %s %s", first, second);
    }
    gl->UseProgram(id);
    gl->Uniform1i(gl->GetUniformLocation(id, "land_map"), UNIT_LAND);
    gl->Uniform1i(gl->GetUniformLocation(id, "sky_map"), UNIT_SKY);
    gl->Uniform1i(gl->GetUniformLocation(id, "mirror"), UNIT_MIRROR);
    *program = (gl_program){ id, gl->GetUniformLocation(id, "item") };
    return true;
}

GLuint gl_vertex_array(const opengl *gl)
{
    GLuint array = 0;
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    return array;
}

void gl_buffer(const opengl *gl, GLenum kind, const void *data, size_t size)
{
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(kind, buffer);
    gl->BufferData(kind, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

GLuint gl_texture(const opengl *gl, gl_unit unit, GLint format, int width, int height,
                  const float *pixels)
{
    GLuint texture = 0;
    gl->GenTextures(1, &texture);
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA,
                   pixels ? GL_FLOAT : GL_UNSIGNED_BYTE, pixels);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void gl_aim(const opengl *gl, const gl_target *target)
{
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, target->width, target->height);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
}

static void size_buffer(const opengl *gl, const gl_target *target, bool is_depth, int samples)
{
    GLuint buffer = is_depth ? target->depth : target->color;
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, samples,
                                       is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, target->width,
                                       target->height);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER,
                                is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                GL_RENDERBUFFER, buffer);
}

gl_target gl_texture_target(const opengl *gl, gl_unit unit, int width, int height)
{
    gl_target target = { .color = gl_texture(gl, unit, GL_RGBA8, width, height, NULL),
                         .width = width,
                         .height = height };
    gl->GenFramebuffers(1, &target.framebuffer);
    gl->GenRenderbuffers(1, &target.depth);
    size_buffer(gl, &target, true, 0);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.color, 0);
    return target;
}

void gl_fit_smooth_target(const opengl *gl, gl_target *target, int width, int height)
{
    if (!target->framebuffer) {
        gl->GenFramebuffers(1, &target->framebuffer);
        gl->GenRenderbuffers(1, &target->color);
        gl->GenRenderbuffers(1, &target->depth);
    }
    if (width == target->width && height == target->height)
        return;
    target->width = width;
    target->height = height;
    size_buffer(gl, target, false, SAMPLES);
    size_buffer(gl, target, true, SAMPLES);
}
