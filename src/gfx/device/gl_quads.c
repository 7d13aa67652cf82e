/* How quads reach the vertex shader. On the desktop they are instances in a mapped buffer. WebGL
 * cannot map one, and a browser with no graphics card pays a whole draw for each instance, so there
 * they are rows of a texture.
 *
 * The stores take turns, so the driver need neither wait for the card nor find new memory in every
 * frame. */
#include "gfx/device/gl.h"

#include <string.h>

enum {
    GROUP = 16, /* bytes of an attribute, or of a texel */
    GROUPS = sizeof(lti_quad) / GROUP
};

static size_t with_room_to_grow(size_t quads)
{
    return (quads + quads / 2) / LTI_GL_ROW_QUADS * LTI_GL_ROW_QUADS + LTI_GL_ROW_QUADS;
}

static bool upload_to_buffer(const lti_gl *gl, lti_gl_store *store, const lti_queue *queue)
{
    if (!store->id)
        gl->GenBuffers(1, &store->id);
    gl->BindBuffer(GL_ARRAY_BUFFER, store->id);
    /* One that the card is still reading gets new memory after all. */
    bool busy = store->drawn && gl->ClientWaitSync(store->drawn, 0, 0) == GL_TIMEOUT_EXPIRED;
    if (store->drawn)
        gl->DeleteSync(store->drawn);
    store->drawn = NULL;
    if (busy || store->capacity < queue->quad_count) {
        store->capacity = with_room_to_grow(queue->quad_count);
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(store->capacity * sizeof(lti_quad)), NULL,
                       GL_DYNAMIC_DRAW);
    }
    lti_quad *to =
        gl->MapBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(queue->quad_count * sizeof *to),
                           GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!to) {
        store->capacity = 0;
        return false;
    }
    for (size_t i = 0; i < queue->run_count; i++) {
        const lti_run *run = lti_queue_run(queue, i);
        memcpy(to, queue->quads + run->first, run->count * sizeof *to);
        to += run->count;
    }
    gl->UnmapBuffer(GL_ARRAY_BUFFER);
    for (GLuint i = 0; i < GROUPS; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }
    return true;
}

/* Returns the next row. */
static int put_rows(const lti_gl_device *d, int row, size_t quads)
{
    int rows = (int)((quads + LTI_GL_ROW_QUADS - 1) / LTI_GL_ROW_QUADS);
    if (rows > 0)
        d->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, row, LTI_GL_ROW_QUADS * GROUPS, rows,
                            GL_RGBA_INTEGER, GL_UNSIGNED_INT, d->gathered);
    return row + rows;
}

static bool upload_to_texture(lti_gl_device *d, lti_gl_state *state, lti_gl_store *store,
                              const lti_queue *queue)
{
    const lti_gl *gl = &d->gl;
    size_t most = (size_t)d->device.largest_side * LTI_GL_ROW_QUADS, gathered = 0;
    if (queue->quad_count > most)
        return false;
    if (!store->id)
        gl->GenTextures(1, &store->id);
    lti_gl_bind(gl, state, LTI_GL_QUADS_UNIT, store->id, d->samplers[0]);
    if (store->capacity < queue->quad_count) {
        store->capacity = SDL_min(with_room_to_grow(queue->quad_count), most);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, LTI_GL_ROW_QUADS * GROUPS,
                       (GLsizei)(store->capacity / LTI_GL_ROW_QUADS), 0, GL_RGBA_INTEGER,
                       GL_UNSIGNED_INT, NULL);
    }
    int row = 0;
    for (size_t i = 0; i < queue->run_count; i++) {
        const lti_run *run = lti_queue_run(queue, i);
        for (uint32_t quad = run->first; quad < run->first + run->count; quad++) {
            d->gathered[gathered++] = queue->quads[quad];
            if (gathered == SDL_arraysize(d->gathered)) {
                row = put_rows(d, row, gathered);
                gathered = 0;
            }
        }
    }
    put_rows(d, row, gathered);
    return true;
}

bool lti_gl_quads_upload(lti_gl_device *d, lti_gl_state *state, const lti_queue *queue)
{
    d->turn = (d->turn + 1) % LTI_GL_STORES;
    lti_gl_store *store = &d->stores[d->turn];
    return (d->gl.desktop ? upload_to_buffer(&d->gl, store, queue)
                          : upload_to_texture(d, state, store, queue)) ||
           lt_fail("the graphics card has no room for %zu quads in a frame", queue->quad_count);
}

void lti_gl_quads_draw(const lti_gl_device *d, const lti_program *program, size_t first,
                       size_t count)
{
    const lti_gl *gl = &d->gl;
    if (!gl->desktop) {
        gl->Uniform1i(program->quads, LTI_GL_QUADS_UNIT);
        gl->Uniform1i(program->first_quad, (GLint)first);
        gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)(6 * count));
        return;
    }
    for (GLuint i = 0; i < GROUPS; i++) {
        uintptr_t offset = first * sizeof(lti_quad) + (uintptr_t)i * GROUP;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
        gl->VertexAttribIPointer(i, 4, GL_UNSIGNED_INT, sizeof(lti_quad), (const void *)offset);
    }
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}

void lti_gl_quads_finish(lti_gl_device *d)
{
    if (d->gl.desktop)
        d->stores[d->turn].drawn = d->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void lti_gl_quads_free(lti_gl_device *d)
{
    const lti_gl *gl = &d->gl;
    for (int i = 0; i < LTI_GL_STORES; i++) {
        (gl->desktop ? gl->DeleteBuffers : gl->DeleteTextures)(1, &d->stores[i].id);
        if (d->stores[i].drawn)
            gl->DeleteSync(d->stores[i].drawn);
    }
}
