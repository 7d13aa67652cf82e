#include "gfx/emulated.h"

#include <SDL3/SDL_opengl.h>

enum {
    PAGE_BYTES = 4096,
    SLICE_BYTES = 256 << 10,  /* about a fifth of a millisecond */
    SLACK_BYTES = 256 << 10,  /* for the driver's padding, and the small blocks it takes first */
    LARGEST_REUSED = 31 << 20 /* glibc maps anything over 32 MB afresh */
};

bool lti_renderer_is_emulated(SDL_Renderer *renderer)
{
    typedef const GLubyte *(APIENTRY * get_string_fn)(GLenum name);
    if (!SDL_strstr(SDL_GetRendererName(renderer), "opengl") || !SDL_GL_GetCurrentContext())
        return false;
    get_string_fn get_string = (get_string_fn)SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? (const char *)get_string(GL_RENDERER) : NULL;
    return name && SDL_strstr(name, "llvmpipe");
}

/* It is SDL's allocator, because that is the driver's too, which the game's hook need not be. */
bool lti_warm_block_touch(lti_warm_block *block, size_t size)
{
    if (size > LARGEST_REUSED)
        return true;
    size += SLACK_BYTES;
    if (block->size < size) {
        lti_warm_block_free(block);
        SDL_free(SDL_malloc(size)); /* glibc keeps blocks only of a size that it has seen freed */
        block->bytes = SDL_malloc(size);
        block->size = block->bytes ? size : 0;
    }
    size_t end = SDL_min(block->touched + SLICE_BYTES, block->size);
    for (; block->touched < end; block->touched += PAGE_BYTES)
        block->bytes[block->touched] = 0;
    return block->touched >= block->size;
}

void lti_warm_block_free(lti_warm_block *block)
{
    SDL_free(block->bytes);
    *block = (lti_warm_block){ 0 };
}
