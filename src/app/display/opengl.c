/* An OpenGL 3.3 context for the game's own drawing: on the window, or off screen for a headless
 * screenshot. */
#include "app/display/opengl.h"

enum {
    DEPTH_BITS = 24,
    STENCIL_BITS = 8
};

static bool start_offscreen_video(void)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    return started || lt_fail("%s", SDL_GetError());
}

static bool create_context(lti_display *display)
{
    if (SDL_strcmp(SDL_GetPlatform(), "Emscripten") == 0)
        return lt_fail("a browser has only WebGL");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, DEPTH_BITS);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, STENCIL_BITS);
    lti_opengl *opengl = display->opengl;
    if (lti_display_create_window(display, SDL_WINDOW_OPENGL))
        opengl->context = SDL_GL_CreateContext(display->window);
    if (!opengl->context)
        return lt_fail("%s", SDL_GetError());
    if (!lti_gl_load(&opengl->gl))
        return false;
    GLint has_back = 0;
    opengl->gl.GetIntegerv(GL_DOUBLEBUFFER, &has_back);
    if (!has_back) /* off screen; Mesa would aim glClearBuffer at the buffer that is not there */
        opengl->gl.DrawBuffer(GL_FRONT);
    return lti_layer_open(&opengl->layer, &opengl->gl, display);
}

static bool open_display(lti_display *display)
{
    display->can_draw = !display->headless || display->wants_picture;
    if (!display->can_draw)
        return true;
    display->opengl = lt_alloc(1, sizeof *display->opengl);
    if (!display->opengl)
        return false;
    if (display->headless)
        return (start_offscreen_video() && create_context(display)) ||
               lt_fail("a headless screenshot of this game needs OpenGL 3.3 through EGL (%s); "
                       "take it without --headless",
                       lt_error());
    return lti_display_start_video() &&
           (create_context(display) ||
            lt_fail("this game needs OpenGL 3.3 (%s); --headless runs without it", lt_error()));
}

static void close_display(lti_display *display)
{
    if (!display->opengl)
        return;
    lti_layer_close(&display->opengl->layer);
    if (display->opengl->context)
        SDL_GL_DestroyContext(display->opengl->context);
    lt_free(display->opengl);
}

static bool set_vsync(lti_display *display, bool on)
{
    (void)display;
    return SDL_GL_SetSwapInterval(on);
}

static void clear(const lti_gl *gl, lt_color color)
{
    const GLfloat parts[4] = { (float)(color >> 24) / 255, (float)(color >> 16 & 255) / 255,
                               (float)(color >> 8 & 255) / 255, 1 };
    gl->ClearBufferfv(GL_COLOR, 0, parts);
}

static void begin(lti_display *display, lti_frame_desc *desc)
{
    lti_opengl *opengl = display->opengl;
    const lti_gl *gl = &opengl->gl;
    SDL_GetWindowSizeInPixels(display->window, &opengl->output.x, &opengl->output.y);
    SDL_Rect viewport = desc->viewport;
    viewport.y = opengl->output.y - viewport.y - viewport.h;
    opengl->viewport = viewport;
    lti_layer_begin(&opengl->layer, opengl->output, desc);

    lti_gl_state state = lti_gl_borrow(gl);
    clear(gl, desc->background);
    gl->ClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    lti_gl_give_back(gl, &state);
    gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->Viewport(viewport.x, viewport.y, viewport.w, viewport.h);
}

/* After the game has drawn, because its own glClear pays no heed to the viewport. */
static void paint_bars(const lti_opengl *opengl)
{
    const lti_gl *gl = &opengl->gl;
    SDL_Point all = opengl->output;
    SDL_Rect inside = opengl->viewport;
    int right = inside.x + inside.w, top = inside.y + inside.h;
    const SDL_Rect bars[] = { { 0, 0, inside.x, all.y },
                              { right, 0, all.x - right, all.y },
                              { 0, 0, all.x, inside.y },
                              { 0, top, all.x, all.y - top } };
    gl->Enable(GL_SCISSOR_TEST);
    for (size_t i = 0; i < SDL_arraysize(bars); i++) {
        if (!SDL_RectEmpty(&bars[i])) {
            gl->Scissor(bars[i].x, bars[i].y, bars[i].w, bars[i].h);
            clear(gl, LT_BLACK);
        }
    }
    gl->Disable(GL_SCISSOR_TEST);
}

static void end(lti_display *display, const lt_frame *frame)
{
    lti_opengl *opengl = display->opengl;
    const lti_gl *gl = &opengl->gl;
    lti_gl_state state = lti_gl_borrow(gl);
    paint_bars(opengl);
    SDL_FlushRenderer(display->renderer);
    SDL_Rect drawn;
    if (lti_frame_drawn(frame, &drawn)) {
        gl->Viewport(0, 0, opengl->output.x, opengl->output.y);
        lti_layer_show(&opengl->layer, gl, drawn);
    }
    lti_gl_give_back(gl, &state);
}

/* macOS swaps nothing unless the window's own framebuffer is bound. */
static void present(lti_display *display)
{
    const lti_gl *gl = &display->opengl->gl;
    GLint bound = 0;
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    SDL_GL_SwapWindow(display->window);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
}

static SDL_Surface *read_picture(lti_display *display)
{
    const lti_gl *gl = &display->opengl->gl;
    SDL_Rect viewport = display->opengl->viewport;
    SDL_Surface *picture = SDL_CreateSurface(viewport.w, viewport.h, SDL_PIXELFORMAT_RGBA32);
    if (!picture) {
        lt_fail("%s", SDL_GetError());
        return NULL;
    }
    lti_gl_state state = lti_gl_borrow(gl);
    gl->ReadPixels(viewport.x, viewport.y, viewport.w, viewport.h, GL_RGBA, GL_UNSIGNED_BYTE,
                   picture->pixels);
    lti_gl_give_back(gl, &state);
    SDL_FlipSurface(picture, SDL_FLIP_VERTICAL);
    return picture;
}

const lti_backend lti_backend_opengl = { .open = open_display,
                                         .close = close_display,
                                         .set_vsync = set_vsync,
                                         .begin = begin,
                                         .end = end,
                                         .present = present,
                                         .read = read_picture };
