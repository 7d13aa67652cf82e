/* Draws a queue with OpenGL. The vertex shader unpacks each quad. */
#include "gfx/device/gl.h"

static void paint_bars(const lti_gl_device *d)
{
    SDL_Point all = d->output;
    SDL_Rect inside = lti_gl_flip(d, d->viewport);
    int right = inside.x + inside.w, top = inside.y + inside.h;
    const SDL_Rect bars[] = { { 0, 0, inside.x, all.y },
                              { right, 0, all.x - right, all.y },
                              { 0, 0, all.x, inside.y },
                              { 0, top, all.x, all.y - top } };
    for (size_t i = 0; i < SDL_arraysize(bars); i++) {
        if (!SDL_RectEmpty(&bars[i])) {
            d->gl.Scissor(bars[i].x, bars[i].y, bars[i].w, bars[i].h);
            lti_gl_fill(&d->gl, LT_BLACK);
        }
    }
}

/* The game's own OpenGL may have left any alpha in the window. */
static void grab(const lti_gl_device *d, const lti_run *run)
{
    const lti_gl *gl = &d->gl;
    SDL_Rect from = lti_gl_flip(d, run->clip);
    gl->Scissor(0, 0, from.w, from.h);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    gl->BlitFramebuffer(from.x, from.y, from.x + from.w, from.y + from.h, 0, from.h, from.w, 0,
                        GL_COLOR_BUFFER_BIT, GL_NEAREST);
    lti_gl_set_color_mask(gl, (GLboolean[]){ GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE });
    lti_gl_fill(gl, LT_BLACK);
    lti_gl_set_color_mask(gl, (GLboolean[]){ GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE });
}

static void set_mix(const lti_gl *gl, lti_mix mix)
{
    lti_gl_set_blending(gl, mix == LTI_MIX_OVER || mix == LTI_MIX_MULTIPLY);
    if (mix == LTI_MIX_MULTIPLY)
        gl->BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void set_numbers(const lti_gl *gl, const lti_value *value)
{
    const float most = 2e9f;
    lti_socket socket = value->socket;
    if (socket.whole)
        gl->Uniform1i(socket.location, (GLint)fminf(fmaxf(value->numbers[0], -most), most));
    else if (socket.count <= 2)
        (socket.count == 1 ? gl->Uniform1fv : gl->Uniform2fv)(socket.location, 1, value->numbers);
    else
        (socket.count == 3 ? gl->Uniform3fv : gl->Uniform4fv)(socket.location, 1, value->numbers);
}

static void set_values(const lti_gl_device *d, lti_gl_state *state, const lti_queue *queue,
                       const lti_shading *shading)
{
    const lti_gl *gl = &d->gl;
    const lti_program *program = shading->program;
    gl->Uniform1fv(program->seconds, 1, &queue->seconds);
    for (int i = 0; i < program->image_count; i++) {
        gl->Uniform1i(program->images[i], LTI_GL_IMAGES_UNIT + i);
        lti_gl_bind(gl, state, LTI_GL_IMAGES_UNIT + i, d->blank.gl_texture, d->samplers[0]);
    }
    for (size_t i = 0; i < shading->value_count; i++) {
        const lti_value *value = &queue->values[shading->first_value + i];
        if (value->socket.count > 0)
            set_numbers(gl, value);
        else
            lti_gl_bind(gl, state, LTI_GL_IMAGES_UNIT + value->socket.location,
                        value->page->gl_texture, d->samplers[value->smooth]);
    }
}

/* The window's rows run upwards, and a page's downwards. */
static void set_mappings(const lti_gl_device *d, const lti_program *program, const lti_run *run)
{
    const lti_gl *gl = &d->gl;
    const lti_page *target = run->target, *page = run->page ? run->page : &d->white;
    SDL_Point size = target ? (SDL_Point){ target->width, target->height } : d->output;
    float down = target ? 1 : -1;
    gl->Viewport(0, 0, size.x, size.y);
    gl->Uniform4fv(program->to_clip, 1,
                   (GLfloat[]){ 2 / (float)size.x, 2 * down / (float)size.y, -1, -down });
    SDL_FRect shown;
    SDL_RectToFRect(target ? &(SDL_Rect){ 0, 0, size.x, size.y } : &d->viewport, &shown);
    gl->Uniform4fv(program->to_screen_uv, 1,
                   (GLfloat[]){ 1 / shown.w, 1 / shown.h, -shown.x / shown.w, -shown.y / shown.h });
    gl->Uniform2fv(program->texel, 1,
                   (GLfloat[]){ 1 / (float)page->width, 1 / (float)page->height });
}

/* Draws `count` of the uploaded quads with a run's settings. */
static bool draw_run(lti_gl_device *d, lti_gl_state *state, const lti_queue *queue,
                     const lti_run *run, size_t first, size_t count)
{
    const lti_gl *gl = &d->gl;
    if (!run->target)
        gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    else if (!lti_gl_aim(gl, run->target))
        return false;
    if (run->mix == LTI_MIX_GRAB) {
        grab(d, run);
        return true;
    }
    const lti_shading *shading = run->shading ? &queue->shadings[run->shading - 1] : NULL;
    lti_program *program = shading                          ? shading->program
                           : run->mix == LTI_MIX_STRAIGHTEN ? &d->straightening
                                                            : &d->plain;
    if (!program->id && !lti_gl_build_own(gl, program, true))
        return false;
    gl->UseProgram(program->id);
    set_mappings(d, program, run);
    if (shading)
        set_values(d, state, queue, shading);
    lti_gl_bind(gl, state, 0, (run->page ? run->page : &d->white)->gl_texture,
                d->samplers[run->page && run->smooth]);
    SDL_Rect clip = run->target ? run->clip : lti_gl_flip(d, run->clip);
    gl->Scissor(clip.x, clip.y, clip.w, clip.h);
    set_mix(gl, run->mix);
    lti_gl_quads_draw(d, program, first, count);
    return true;
}

bool lti_gl_draw(lti_device *device, const lti_queue *queue)
{
    lti_gl_device *d = (lti_gl_device *)device;
    const lti_gl *gl = &d->gl;
    lti_gl_state state = lti_gl_borrow(gl);
    gl->Enable(GL_SCISSOR_TEST);
    if (d->bars_due)
        paint_bars(d);
    d->bars_due = false;
    gl->BindVertexArray(d->vertex_array);
    bool uploaded = queue->quad_count > 0 && lti_gl_quads_upload(d, &state, queue);
    bool ok = uploaded || queue->quad_count == 0;
    for (size_t i = 0, first = 0; uploaded && i < queue->run_count;) {
        const lti_run *run = lti_queue_run(queue, i), *next;
        size_t count = run->count;
        while (++i < queue->run_count && lti_runs_match(run, next = lti_queue_run(queue, i)))
            count += next->count;
        ok &= draw_run(d, &state, queue, run, first, count);
        first += count;
    }
    if (uploaded)
        lti_gl_quads_finish(d);
    lti_gl_give_back(gl, &state);
    return ok;
}
