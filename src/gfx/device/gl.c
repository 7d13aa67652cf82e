/* The device on OpenGL: its life, its pages and the window. */
#include "gfx/device/gl.h"

static const lti_gl *functions(lti_device *device)
{
    return &((lti_gl_device *)device)->gl;
}

void lti_gl_fill(const lti_gl *gl, lt_color color)
{
    GLfloat parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = (float)(color >> (24 - 8 * i) & 255) / 255;
    gl->ClearBufferfv(GL_COLOR, 0, parts);
}

bool lti_gl_aim(const lti_gl *gl, lti_page *page)
{
    bool is_new = !page->gl_framebuffer;
    if (is_new)
        gl->GenFramebuffers(1, &page->gl_framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, page->gl_framebuffer);
    if (!is_new)
        return true;
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, page->gl_texture,
                             0);
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           lt_fail("the graphics card cannot draw on %d x %d pixels", page->width, page->height);
}

static void make_texture(const lti_gl *gl, lti_page *page, const void *pixels)
{
    gl->GenTextures(1, &page->gl_texture);
    gl->BindTexture(GL_TEXTURE_2D, page->gl_texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST); /* so no mipmaps */
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page->width, page->height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, pixels);
}

static bool make_page(lti_device *device, lti_page *page)
{
    const lti_gl *gl = functions(device);
    lti_gl_state state = lti_gl_borrow(gl);
    make_texture(gl, page, NULL);
    bool ok = page->kind != LTI_PAGE_CANVAS || lti_gl_aim(gl, page);
    if (ok && page->kind == LTI_PAGE_CANVAS)
        lti_gl_fill(gl, 0);
    lti_gl_give_back(gl, &state);
    return ok;
}

static void free_page(lti_device *device, lti_page *page)
{
    functions(device)->DeleteFramebuffers(1, &page->gl_framebuffer);
    functions(device)->DeleteTextures(1, &page->gl_texture);
}

static bool write_page(lti_device *device, lti_page *page, SDL_Rect rect, const uint8_t *pixels)
{
    const lti_gl *gl = functions(device);
    lti_gl_upload_state state = lti_gl_borrow_upload(gl);
    gl->BindTexture(GL_TEXTURE_2D, page->gl_texture);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.w, rect.h, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels);
    lti_gl_give_back_upload(gl, &state);
    return true;
}

static SDL_Point output_size(lti_device *device)
{
    lti_gl_device *d = (lti_gl_device *)device;
    SDL_GetWindowSizeInPixels(d->window, &d->output.x, &d->output.y);
    return d->output;
}

/* The bars are painted after the game has drawn, because its own glClear pays no heed to the
 * viewport. */
static void clear(lti_device *device, SDL_Rect viewport, lt_color background)
{
    lti_gl_device *d = (lti_gl_device *)device;
    const lti_gl *gl = &d->gl;
    d->viewport = viewport;
    d->bars_due = true;
    lti_gl_state state = lti_gl_borrow(gl);
    lti_gl_fill(gl, background | 255);
    gl->ClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    lti_gl_give_back(gl, &state);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    viewport = lti_gl_flip(d, viewport);
    gl->Viewport(viewport.x, viewport.y, viewport.w, viewport.h);
}

static SDL_Surface *read_picture(lti_device *device, SDL_Rect rect)
{
    const lti_gl *gl = functions(device);
    SDL_Surface *picture = SDL_CreateSurface(rect.w, rect.h, SDL_PIXELFORMAT_RGBA32);
    if (!picture) {
        lt_fail("%s", SDL_GetError());
        return NULL;
    }
    rect = lti_gl_flip((lti_gl_device *)device, rect);
    lti_gl_state state = lti_gl_borrow(gl);
    gl->ReadPixels(rect.x, rect.y, rect.w, rect.h, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
    lti_gl_give_back(gl, &state);
    SDL_FlipSurface(picture, SDL_FLIP_VERTICAL);
    return picture;
}

/* macOS swaps nothing unless the window's own framebuffer is bound. */
void lti_gl_device_swap(lti_device *device)
{
    const lti_gl *gl = functions(device);
    GLint bound = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    SDL_GL_SwapWindow(((lti_gl_device *)device)->window);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
}

static lti_program *compile(lti_device *device, const char *name, const char *source)
{
    lti_program *program = lt_alloc(1, sizeof *program);
    if (program && lti_gl_build(functions(device), program, name, source))
        return program;
    lt_free(program);
    return NULL;
}

static void free_program(lti_device *device, lti_program *program)
{
    functions(device)->DeleteProgram(program->id);
    lt_free(program);
}

static lti_socket find_socket(lti_device *device, const lti_program *program, const char *name)
{
    return lti_gl_find_socket(functions(device), program, name);
}

static void destroy(lti_device *device)
{
    lti_gl_device *d = (lti_gl_device *)device;
    const lti_gl *gl = &d->gl;
    gl->DeleteProgram(d->plain.id);
    gl->DeleteProgram(d->straightening.id);
    free_page(device, &d->white);
    free_page(device, &d->blank);
    gl->DeleteSamplers(2, d->samplers);
    lti_gl_quads_free(d);
    gl->DeleteVertexArrays(1, &d->vertex_array);
    lt_free(d);
}

static void make_objects(lti_gl_device *d)
{
    const lti_gl *gl = &d->gl;
    lti_gl_state state = lti_gl_borrow(gl);
    gl->GenVertexArrays(1, &d->vertex_array);
    gl->GenSamplers(2, d->samplers);
    for (int smooth = 0; smooth < 2; smooth++) {
        GLuint sampler = d->samplers[smooth];
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    d->white = d->blank = (lti_page){ .width = 1, .height = 1 };
    make_texture(gl, &d->white, (const uint8_t[]){ 255, 255, 255, 255 });
    make_texture(gl, &d->blank, (const uint8_t[]){ 0, 0, 0, 0 });
    lti_gl_give_back(gl, &state);
}

lti_device *lti_gl_device_create(SDL_Window *window, bool shared)
{
    static const lti_device_calls calls = { .destroy = destroy,
                                            .make_page = make_page,
                                            .free_page = free_page,
                                            .write = write_page,
                                            .output_size = output_size,
                                            .clear = clear,
                                            .draw = lti_gl_draw,
                                            .read = read_picture,
                                            .compile = compile,
                                            .free_program = free_program,
                                            .find_socket = find_socket };
    lti_gl_device *d = lt_alloc(1, sizeof *d);
    if (!d || !lti_gl_load(&d->gl) || !lti_gl_build_own(&d->gl, &d->plain, false)) {
        lt_free(d);
        return NULL;
    }
    const lti_gl *gl = &d->gl;
    GLint largest = 0, has_back = 1;
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (gl->desktop)
        gl->GetIntegerv(GL_DOUBLEBUFFER, &has_back);
    if (!has_back) /* off screen; Mesa would aim glClearBuffer at the buffer that is not there */
        gl->DrawBuffer(GL_FRONT);
    d->device = (lti_device){ &calls, SDL_min(largest, LT_MAX_IMAGE_SIDE), .flashes = true };
    d->window = window;
    d->gl.shared = shared;
    make_objects(d);
    return &d->device;
}
