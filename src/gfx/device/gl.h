/* The insides of the OpenGL device. It keeps to what OpenGL 3.3 and WebGL 2 share, and finds the
 * functions at run time, so that the library does not link to OpenGL. */
#ifndef LATIDO_GFX_DEVICE_GL_H
#define LATIDO_GFX_DEVICE_GL_H

#include "gfx/device/device.h"

#include <SDL3/SDL_opengl.h>

/* clang-format off */
#define LTI_GL_FUNCTIONS(X) \
    X(void, ActiveTexture, GLenum) \
    X(void, AttachShader, GLuint, GLuint) \
    X(void, BindBuffer, GLenum, GLuint) \
    X(void, BindFramebuffer, GLenum, GLuint) \
    X(void, BindSampler, GLuint, GLuint) \
    X(void, BindTexture, GLenum, GLuint) \
    X(void, BindVertexArray, GLuint) \
    X(void, BlendEquationSeparate, GLenum, GLenum) \
    X(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum) \
    X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, \
      GLenum) \
    X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum) \
    X(GLenum, CheckFramebufferStatus, GLenum) \
    X(void, ClearBufferfi, GLenum, GLint, GLfloat, GLint) \
    X(void, ClearBufferfv, GLenum, GLint, const GLfloat *) \
    X(void, ColorMask, GLboolean, GLboolean, GLboolean, GLboolean) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, DeleteBuffers, GLsizei, const GLuint *) \
    X(void, DeleteFramebuffers, GLsizei, const GLuint *) \
    X(void, DeleteProgram, GLuint) \
    X(void, DeleteSamplers, GLsizei, const GLuint *) \
    X(void, DeleteShader, GLuint) \
    X(void, DeleteTextures, GLsizei, const GLuint *) \
    X(void, DeleteVertexArrays, GLsizei, const GLuint *) \
    X(void, DepthMask, GLboolean) \
    X(void, Disable, GLenum) \
    X(void, DrawArrays, GLenum, GLint, GLsizei) \
    X(void, DrawArraysInstanced, GLenum, GLint, GLsizei, GLsizei) \
    X(void, Enable, GLenum) \
    X(void, EnableVertexAttribArray, GLuint) \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint) \
    X(void, GenBuffers, GLsizei, GLuint *) \
    X(void, GenFramebuffers, GLsizei, GLuint *) \
    X(void, GenSamplers, GLsizei, GLuint *) \
    X(void, GenTextures, GLsizei, GLuint *) \
    X(void, GenVertexArrays, GLsizei, GLuint *) \
    X(void, GetActiveUniform, GLuint, GLuint, GLsizei, GLsizei *, GLint *, GLenum *, GLchar *) \
    X(void, GetBooleanv, GLenum, GLboolean *) \
    X(void, GetIntegerv, GLenum, GLint *) \
    X(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    X(void, GetProgramiv, GLuint, GLenum, GLint *) \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, GLchar *) \
    X(void, GetShaderiv, GLuint, GLenum, GLint *) \
    X(const GLubyte *, GetString, GLenum) \
    X(GLint, GetUniformLocation, GLuint, const GLchar *) \
    X(GLboolean, IsEnabled, GLenum) \
    X(GLboolean, IsProgram, GLuint) \
    X(void, LinkProgram, GLuint) \
    X(void, PixelStorei, GLenum, GLint) \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *) \
    X(void, SamplerParameteri, GLuint, GLenum, GLint) \
    X(void, Scissor, GLint, GLint, GLsizei, GLsizei) \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *) \
    X(void, StencilMaskSeparate, GLenum, GLuint) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, \
      const void *) \
    X(void, TexParameteri, GLenum, GLenum, GLint) \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, \
      const void *) \
    X(void, Uniform1fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform2fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform3fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform4fv, GLint, GLsizei, const GLfloat *) \
    X(void, Uniform1i, GLint, GLint) \
    X(void, UseProgram, GLuint) \
    X(void, VertexAttribDivisor, GLuint, GLuint) \
    X(void, VertexAttribIPointer, GLuint, GLint, GLenum, GLsizei, const void *) \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)

#define LTI_GL_DESKTOP_FUNCTIONS(X) \
    X(GLenum, ClientWaitSync, GLsync, GLbitfield, GLuint64) \
    X(void, DeleteSync, GLsync) \
    X(GLsync, FenceSync, GLenum, GLbitfield) \
    X(void *, MapBufferRange, GLenum, GLintptr, GLsizeiptr, GLbitfield) \
    X(GLboolean, UnmapBuffer, GLenum) \
    X(void, ColorMaski, GLuint, GLboolean, GLboolean, GLboolean, GLboolean) \
    X(void, Disablei, GLenum, GLuint) \
    X(void, DrawBuffer, GLenum) \
    X(void, Enablei, GLenum, GLuint) \
    X(void, PolygonMode, GLenum, GLenum)
/* clang-format on */

typedef struct lti_gl {
    bool shared;  /* with a game whose settings must be put back */
    bool desktop; /* otherwise the second list of functions is not there */
#define LTI_GL_FIELD(result, name, ...) result(APIENTRY *name)(__VA_ARGS__);
    LTI_GL_FUNCTIONS(LTI_GL_FIELD)
    LTI_GL_DESKTOP_FUNCTIONS(LTI_GL_FIELD)
#undef LTI_GL_FIELD
} lti_gl;

/* gl_state.c */

enum {
    LTI_GL_SWITCHES = 19,
    LTI_GL_PIXEL_SETTINGS = 10,
    LTI_GL_QUADS_UNIT = 1, /* the page is on 0 */
    LTI_GL_IMAGES_UNIT = 2,
    LTI_GL_UNITS = LTI_GL_IMAGES_UNIT + LTI_MAX_SHADER_IMAGES
};

/* The game's settings that filling a texture changes. */
typedef struct lti_gl_upload_state {
    GLint pixel_settings[LTI_GL_PIXEL_SETTINGS];
    GLint unpack_buffer, active_texture, texture;
} lti_gl_upload_state;

/* All of the game's settings that the device changes. */
typedef struct lti_gl_state {
    lti_gl_upload_state upload;
    GLboolean switches[LTI_GL_SWITCHES];
    GLint draw_framebuffer, read_framebuffer, pack_buffer, array_buffer, program, vertex_array;
    int units; /* how many of the next two have been borrowed */
    GLint textures[LTI_GL_UNITS], samplers[LTI_GL_UNITS];
    GLint viewport[4], scissor[4], polygon_mode[2];
    GLboolean color_mask[4], depth_mask, blend;
    GLint stencil_mask, blend_factors[4], blend_equations[2];
} lti_gl_state;

bool lti_gl_load(lti_gl *gl);

/* Each returns the game's settings, and leaves the defaults in force, on texture unit 0 and aimed
 * at the window. The first is much the quicker. */
lti_gl_upload_state lti_gl_borrow_upload(const lti_gl *gl);
void lti_gl_give_back_upload(const lti_gl *gl, const lti_gl_upload_state *state);
lti_gl_state lti_gl_borrow(const lti_gl *gl);
void lti_gl_give_back(const lti_gl *gl, const lti_gl_state *state);

/* Binds to a texture unit, having borrowed it first. */
void lti_gl_bind(const lti_gl *gl, lti_gl_state *state, int unit, GLuint texture, GLuint sampler);
void lti_gl_set_blending(const lti_gl *gl, bool on);
void lti_gl_set_color_mask(const lti_gl *gl, const GLboolean mask[4]);

/* gl_program.c */

struct lti_program {
    GLuint id;
    GLint to_clip, to_screen_uv, texel, seconds, quads, first_quad; /* locations */
    int image_count;
    GLint images[LTI_MAX_SHADER_IMAGES]; /* locations, in the order of their texture units */
};

/* The program for runs with no shader, or for LTI_MIX_STRAIGHTEN. */
bool lti_gl_build_own(const lti_gl *gl, lti_program *program, bool straightens);
bool lti_gl_build(const lti_gl *gl, lti_program *program, const char *name, const char *source);
lti_socket lti_gl_find_socket(const lti_gl *gl, const lti_program *program, const char *name);

/* gl.c, gl_draw.c and gl_quads.c */

enum {
    LTI_GL_ROW_QUADS = 512, /* 2048 texels, which every WebGL 2 allows */
    LTI_GL_GATHERED_ROWS = 8,
    LTI_GL_STORES = 3 /* a card is rarely more than two frames behind */
};

/* Holds a frame's quads: a buffer on the desktop, and a texture on the web. */
typedef struct lti_gl_store {
    GLuint id;
    size_t capacity;
    GLsync drawn; /* passes once the card is done with the buffer */
} lti_gl_store;

typedef struct lti_gl_device {
    lti_device device;
    lti_gl gl;
    SDL_Window *window;
    SDL_Point output;  /* this frame's, in pixels */
    SDL_Rect viewport; /* likewise, from the top left */
    bool bars_due;
    GLuint vertex_array, samplers[2];
    lti_gl_store stores[LTI_GL_STORES];
    int turn;
    lti_page white, blank; /* of one pixel: for plain quads, and for an image that is not there */
    lti_program plain, straightening;
    lti_quad gathered[LTI_GL_GATHERED_ROWS * LTI_GL_ROW_QUADS]; /* on their way to a texture */
} lti_gl_device;

/* Binds a page's framebuffer, making it at first. False if the card has no room for it. */
bool lti_gl_aim(const lti_gl *gl, lti_page *page);
void lti_gl_fill(const lti_gl *gl, lt_color color);
bool lti_gl_draw(lti_device *device, const lti_queue *queue);

/* All of a queue's quads go up, in drawing order, before any is drawn, and are finished with after
 * the last. */
bool lti_gl_quads_upload(lti_gl_device *d, lti_gl_state *state, const lti_queue *queue);
void lti_gl_quads_draw(const lti_gl_device *d, const lti_program *program, size_t first,
                       size_t count);
void lti_gl_quads_finish(lti_gl_device *d);
void lti_gl_quads_free(lti_gl_device *d);

/* A rectangle of the window, as OpenGL counts it: from the bottom. */
static inline SDL_Rect lti_gl_flip(const lti_gl_device *d, SDL_Rect rect)
{
    return (SDL_Rect){ rect.x, d->output.y - rect.y - rect.h, rect.w, rect.h };
}

#endif
