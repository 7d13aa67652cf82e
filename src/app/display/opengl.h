/* The insides of the OpenGL back end. It finds OpenGL's functions at run time, so that the library
 * does not link to it. */
#ifndef LATIDO_APP_DISPLAY_OPENGL_H
#define LATIDO_APP_DISPLAY_OPENGL_H

#include "app/display/display.h"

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
    X(void, ClearBufferfi, GLenum, GLint, GLfloat, GLint) \
    X(void, ClearBufferfv, GLenum, GLint, const GLfloat *) \
    X(void, ColorMaski, GLuint, GLboolean, GLboolean, GLboolean, GLboolean) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, DeleteShader, GLuint) \
    X(void, DepthMask, GLboolean) \
    X(void, Disable, GLenum) \
    X(void, Disablei, GLenum, GLuint) \
    X(void, DrawArrays, GLenum, GLint, GLsizei) \
    X(void, DrawBuffer, GLenum) \
    X(void, Enable, GLenum) \
    X(void, Enablei, GLenum, GLuint) \
    X(void, GenTextures, GLsizei, GLuint *) \
    X(void, GenVertexArrays, GLsizei, GLuint *) \
    X(void, GetIntegerv, GLenum, GLint *) \
    X(void, GetProgramiv, GLuint, GLenum, GLint *) \
    X(GLint, GetUniformLocation, GLuint, const GLchar *) \
    X(GLboolean, IsEnabled, GLenum) \
    X(GLboolean, IsProgram, GLuint) \
    X(void, LinkProgram, GLuint) \
    X(void, PixelStorei, GLenum, GLint) \
    X(void, PolygonMode, GLenum, GLenum) \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *) \
    X(void, Scissor, GLint, GLint, GLsizei, GLsizei) \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *) \
    X(void, StencilMaskSeparate, GLenum, GLuint) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, \
      const void *) \
    X(void, TexParameteri, GLenum, GLenum, GLint) \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, \
      const void *) \
    X(void, Uniform4f, GLint, GLfloat, GLfloat, GLfloat, GLfloat) \
    X(void, UseProgram, GLuint) \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)
/* clang-format on */

typedef struct lti_gl {
#define LTI_GL_FIELD(result, name, ...) result(APIENTRY *name)(__VA_ARGS__);
    LTI_GL_FUNCTIONS(LTI_GL_FIELD)
#undef LTI_GL_FIELD
} lti_gl;

/* What the lt_draw_ calls drew, on its way from memory to the top of the game's picture. */
typedef struct lti_layer {
    uint32_t *pixels;     /* transparent between frames */
    SDL_Surface *surface; /* the display's, over those pixels */
    SDL_Point size;       /* the part of it in use */
    SDL_Point texture_size;
    SDL_Rect *strips; /* the places that hold something */
    GLuint program, vertex_array, texture;
    GLint strip_uniform;
} lti_layer;

struct lti_opengl {
    SDL_GLContext context;
    lti_gl gl;
    lti_layer layer;
    SDL_Point output;  /* this frame's, in pixels */
    SDL_Rect viewport; /* likewise, from the bottom left */
};

/* opengl_state.c */

enum {
    LTI_GL_SWITCHES = 18,
    LTI_GL_PIXEL_SETTINGS = 10
};

/* All of the game's settings that the back end's own drawing changes. */
typedef struct lti_gl_state {
    GLboolean switches[LTI_GL_SWITCHES];
    GLint pixel_settings[LTI_GL_PIXEL_SETTINGS];
    GLint draw_framebuffer, read_framebuffer, pack_buffer, unpack_buffer;
    GLint program, vertex_array, active_texture, texture, sampler;
    GLint viewport[4], scissor[4], polygon_mode[2];
    GLint color_mask[4], depth_mask, stencil_mask;
    GLint blend, blend_factors[4], blend_equations[2];
} lti_gl_state;

bool lti_gl_load(lti_gl *gl);

/* Returns the game's settings, and leaves the defaults in force, aimed at the window. */
lti_gl_state lti_gl_borrow(const lti_gl *gl);
void lti_gl_give_back(const lti_gl *gl, const lti_gl_state *state);

/* opengl_layer.c. The context frees a layer's OpenGL objects. */

/* Gives the display its surface and its renderer. */
bool lti_layer_open(lti_layer *layer, const lti_gl *gl, lti_display *display);
void lti_layer_close(lti_layer *layer);

/* Aims a frame at the layer, for an output of this size. */
void lti_layer_begin(lti_layer *layer, SDL_Point output, lti_frame_desc *desc);

/* Blends what is within `drawn` over the viewport, and wipes it. It needs the default settings. */
void lti_layer_show(lti_layer *layer, const lti_gl *gl, SDL_Rect drawn);

#endif
