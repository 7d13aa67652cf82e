/* The OpenGL functions that Meadow uses, found through SDL. A loader such as glad would do too. */
#ifndef MEADOW_GL_H
#define MEADOW_GL_H

#include <SDL3/SDL_opengl.h>

/* On Windows that brings windows.h, which defines these two as nothing. */
#undef near
#undef far

#include <stdbool.h>
#include <stddef.h>

/* clang-format off */
#define GL_FUNCTIONS(X) \
    X(void, ActiveTexture, GLenum) \
    X(void, AttachShader, GLuint, GLuint) \
    X(void, BindBuffer, GLenum, GLuint) \
    X(void, BindBufferBase, GLenum, GLuint, GLuint) \
    X(void, BindFramebuffer, GLenum, GLuint) \
    X(void, BindRenderbuffer, GLenum, GLuint) \
    X(void, BindTexture, GLenum, GLuint) \
    X(void, BindVertexArray, GLuint) \
    X(void, BlendFunc, GLenum, GLenum) \
    X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, \
      GLenum) \
    X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum) \
    X(void, Clear, GLbitfield) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, DepthMask, GLboolean) \
    X(void, Disable, GLenum) \
    X(void, DrawArrays, GLenum, GLint, GLsizei) \
    X(void, DrawElements, GLenum, GLsizei, GLenum, const void *) \
    X(void, Enable, GLenum) \
    X(void, EnableVertexAttribArray, GLuint) \
    X(void, FramebufferRenderbuffer, GLenum, GLenum, GLenum, GLuint) \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint) \
    X(void, GenBuffers, GLsizei, GLuint *) \
    X(void, GenFramebuffers, GLsizei, GLuint *) \
    X(void, GenRenderbuffers, GLsizei, GLuint *) \
    X(void, GenTextures, GLsizei, GLuint *) \
    X(void, GenVertexArrays, GLsizei, GLuint *) \
    X(void, GetIntegerv, GLenum, GLint *) \
    X(void, GetProgramiv, GLuint, GLenum, GLint *) \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    X(const GLubyte *, GetString, GLenum) \
    X(GLint, GetUniformLocation, GLuint, const GLchar *) \
    X(void, LinkProgram, GLuint) \
    X(void, RenderbufferStorageMultisample, GLenum, GLsizei, GLenum, GLsizei, GLsizei) \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, \
      const void *) \
    X(void, TexParameteri, GLenum, GLenum, GLint) \
    X(void, Uniform1i, GLint, GLint) \
    X(void, Uniform4fv, GLint, GLsizei, const GLfloat *) \
    X(void, UseProgram, GLuint) \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void *) \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)
/* clang-format on */

typedef struct opengl {
#define GL_FIELD(result, name, ...) result(APIENTRY *name)(__VA_ARGS__);
    GL_FUNCTIONS(GL_FIELD)
#undef GL_FIELD
    bool is_web; /* WebGL 2, and not OpenGL 3.3 */
} opengl;

/* Each texture keeps a unit to itself, so it is bound only once. */
typedef enum gl_unit {
    UNIT_LAND,
    UNIT_SKY,
    UNIT_MIRROR
} gl_unit;

/* A shader's text, written as code. */
#define GLSL(...) #__VA_ARGS__

/* `item` is a vec4 or an array of them, for what differs from one draw to the next. */
typedef struct gl_program {
    GLuint id;
    GLint item;
} gl_program;

/* A framebuffer with depth, and with colour in a texture or in several samples a pixel. */
typedef struct gl_target {
    GLuint framebuffer, color, depth;
    int width, height;
} gl_target;

bool gl_load(opengl *gl);

/* Both shaders can use what shared_glsl declares. False with lt_error(). */
bool gl_compile(const opengl *gl, gl_program *program, const char *vertex, const char *fragment);
extern const char shared_glsl[];

/* A new vertex array, which is left bound. */
GLuint gl_vertex_array(const opengl *gl);
void gl_buffer(const opengl *gl, GLenum kind, const void *data, size_t size);

/* A smooth texture, from RGBA floats or NULL. */
GLuint gl_texture(const opengl *gl, gl_unit unit, GLint format, int width, int height,
                  const float *pixels);

/* Aims drawing at a target, and clears its depth. */
void gl_aim(const opengl *gl, const gl_target *target);
gl_target gl_texture_target(const opengl *gl, gl_unit unit, int width, int height);

/* Makes a zeroed target, or changes its size. */
void gl_fit_smooth_target(const opengl *gl, gl_target *target, int width, int height);

#endif
