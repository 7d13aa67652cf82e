/* Finds OpenGL's functions, and keeps the device's drawing and the game's settings apart. */
#include "gfx/device/gl.h"

static SDL_FunctionPointer find(const char *name, bool *found_all)
{
    SDL_FunctionPointer function = SDL_GL_GetProcAddress(name);
    if (!function)
        *found_all = lt_fail("it lacks %s", name);
    return function;
}

bool lti_gl_load(lti_gl *gl)
{
    bool found_all = true;
#define LOAD(result, name, ...) \
    gl->name = (result(APIENTRY *)(__VA_ARGS__))find("gl" #name, &found_all);
    LTI_GL_FUNCTIONS(LOAD)
    const char *version = found_all ? (const char *)gl->GetString(GL_VERSION) : NULL;
    gl->desktop = version && !SDL_strstr(version, "OpenGL ES");
    if (gl->desktop) {
        LTI_GL_DESKTOP_FUNCTIONS(LOAD)
    }
#undef LOAD
    return found_all;
}

/* In both tables, what WebGL has too comes first. */
enum {
    WEB_SWITCHES = 7,
    WEB_PIXEL_SETTINGS = 8
};

static const GLenum switches[LTI_GL_SWITCHES] = {
    GL_DEPTH_TEST,      GL_STENCIL_TEST,       GL_SCISSOR_TEST,
    GL_CULL_FACE,       GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_COVERAGE, GL_FRAMEBUFFER_SRGB,   GL_COLOR_LOGIC_OP,
    GL_POLYGON_SMOOTH,  GL_SAMPLE_MASK,        GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,  GL_CLIP_DISTANCE2,     GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,  GL_CLIP_DISTANCE5,     GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
};

static const struct {
    GLenum name;
    GLint preset;
} pixel_settings[LTI_GL_PIXEL_SETTINGS] = {
    { GL_PACK_ALIGNMENT, 4 },    { GL_UNPACK_ALIGNMENT, 4 },   { GL_PACK_ROW_LENGTH, 0 },
    { GL_UNPACK_ROW_LENGTH, 0 }, { GL_PACK_SKIP_ROWS, 0 },     { GL_UNPACK_SKIP_ROWS, 0 },
    { GL_PACK_SKIP_PIXELS, 0 },  { GL_UNPACK_SKIP_PIXELS, 0 }, { GL_PACK_SWAP_BYTES, 0 },
    { GL_UNPACK_SWAP_BYTES, 0 },
};

/* A question can make the driver's thread, or a browser's other process, catch up first. */
static void note(const lti_gl *gl, GLenum name, GLint *values)
{
    if (gl->shared)
        gl->GetIntegerv(name, values);
}

static GLboolean is_on(const lti_gl *gl, GLenum name)
{
    return gl->shared && gl->IsEnabled(name);
}

lti_gl_upload_state lti_gl_borrow_upload(const lti_gl *gl)
{
    lti_gl_upload_state state = { 0 };
    for (int i = 0; i < (gl->desktop ? LTI_GL_PIXEL_SETTINGS : WEB_PIXEL_SETTINGS); i++) {
        note(gl, pixel_settings[i].name, &state.pixel_settings[i]);
        gl->PixelStorei(pixel_settings[i].name, pixel_settings[i].preset);
    }
    note(gl, GL_PIXEL_UNPACK_BUFFER_BINDING, &state.unpack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    note(gl, GL_ACTIVE_TEXTURE, &state.active_texture);
    gl->ActiveTexture(GL_TEXTURE0);
    note(gl, GL_TEXTURE_BINDING_2D, &state.texture);
    return state;
}

void lti_gl_give_back_upload(const lti_gl *gl, const lti_gl_upload_state *state)
{
    if (!gl->shared)
        return;
    for (int i = 0; i < (gl->desktop ? LTI_GL_PIXEL_SETTINGS : WEB_PIXEL_SETTINGS); i++)
        gl->PixelStorei(pixel_settings[i].name, state->pixel_settings[i]);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->unpack_buffer);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->texture);
    gl->ActiveTexture((GLenum)state->active_texture);
}

void lti_gl_bind(const lti_gl *gl, lti_gl_state *state, int unit, GLuint texture, GLuint sampler)
{
    for (; state->units <= unit; state->units++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)state->units);
        note(gl, GL_TEXTURE_BINDING_2D, &state->textures[state->units]);
        note(gl, GL_SAMPLER_BINDING, &state->samplers[state->units]);
    }
    gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->BindSampler((GLuint)unit, sampler);
}

static void borrow_bindings(const lti_gl *gl, lti_gl_state *state)
{
    note(gl, GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    note(gl, GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    note(gl, GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    note(gl, GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
    note(gl, GL_CURRENT_PROGRAM, &state->program);
    note(gl, GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
}

static void give_bindings_back(const lti_gl *gl, const lti_gl_state *state)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (GLuint)state->pack_buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    /* One that was deleted while in use has gone now, and naming it would be an error. */
    gl->UseProgram(gl->IsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
    gl->BindVertexArray((GLuint)state->vertex_array);
    for (int unit = 0; unit < state->units; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->textures[unit]);
        gl->BindSampler((GLuint)unit, (GLuint)state->samplers[unit]);
    }
}

/* Blending and the colour mask are set for the first draw buffer alone, since a game may have given
 * the others their own. */
void lti_gl_set_blending(const lti_gl *gl, bool on)
{
    if (gl->desktop)
        (on ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    else
        (on ? gl->Enable : gl->Disable)(GL_BLEND);
}

void lti_gl_set_color_mask(const lti_gl *gl, const GLboolean mask[4])
{
    if (gl->desktop)
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    else
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
}

static void borrow_output(const lti_gl *gl, lti_gl_state *state)
{
    if (gl->shared) {
        gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
        gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    }
    lti_gl_set_color_mask(gl, (GLboolean[]){ GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE });
    gl->DepthMask(GL_TRUE);
    note(gl, GL_STENCIL_WRITEMASK, &state->stencil_mask);
    gl->StencilMaskSeparate(GL_FRONT, UINT8_MAX);
    state->blend = is_on(gl, GL_BLEND);
    note(gl, GL_BLEND_SRC_RGB, &state->blend_factors[0]);
    note(gl, GL_BLEND_DST_RGB, &state->blend_factors[1]);
    note(gl, GL_BLEND_SRC_ALPHA, &state->blend_factors[2]);
    note(gl, GL_BLEND_DST_ALPHA, &state->blend_factors[3]);
    note(gl, GL_BLEND_EQUATION_RGB, &state->blend_equations[0]);
    note(gl, GL_BLEND_EQUATION_ALPHA, &state->blend_equations[1]);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
}

static void give_output_back(const lti_gl *gl, const lti_gl_state *state)
{
    const GLint *factors = state->blend_factors;
    lti_gl_set_color_mask(gl, state->color_mask);
    gl->DepthMask(state->depth_mask);
    gl->StencilMaskSeparate(GL_FRONT, (GLuint)state->stencil_mask);
    lti_gl_set_blending(gl, state->blend);
    gl->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2],
                          (GLenum)factors[3]);
    gl->BlendEquationSeparate((GLenum)state->blend_equations[0], (GLenum)state->blend_equations[1]);
}

lti_gl_state lti_gl_borrow(const lti_gl *gl)
{
    lti_gl_state state = { .upload = lti_gl_borrow_upload(gl) };
    for (int i = 0; i < (gl->desktop ? LTI_GL_SWITCHES : WEB_SWITCHES); i++) {
        state.switches[i] = is_on(gl, switches[i]);
        gl->Disable(switches[i]);
    }
    note(gl, GL_VIEWPORT, state.viewport);
    note(gl, GL_SCISSOR_BOX, state.scissor);
    if (gl->desktop) {
        note(gl, GL_POLYGON_MODE, state.polygon_mode);
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    borrow_bindings(gl, &state);
    borrow_output(gl, &state);
    return state;
}

void lti_gl_give_back(const lti_gl *gl, const lti_gl_state *state)
{
    if (!gl->shared)
        return;
    for (int i = 0; i < (gl->desktop ? LTI_GL_SWITCHES : WEB_SWITCHES); i++)
        (state->switches[i] ? gl->Enable : gl->Disable)(switches[i]);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    gl->Scissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    if (gl->desktop)
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    give_bindings_back(gl, state);
    give_output_back(gl, state);
    lti_gl_give_back_upload(gl, &state->upload);
}
