/* OpenGL that is emulated on the processor, as in a virtual machine. Its driver takes a texture's
 * memory from the C library and clears it in one call, which is slow only because the pages are
 * new to the process. So they are touched beforehand, a slice at a time, and handed back to the C
 * library just before the driver asks. An allocator that does not reuse them loses nothing. */
#ifndef LATIDO_GFX_EMULATED_H
#define LATIDO_GFX_EMULATED_H

#include <SDL3/SDL.h>

typedef struct lti_warm_block {
    uint8_t *bytes;
    size_t size, touched;
} lti_warm_block;

bool lti_renderer_is_emulated(SDL_Renderer *renderer);

/* Touches a slice of the memory for a texture of this many bytes. True when no more is needed. */
bool lti_warm_block_touch(lti_warm_block *block, size_t size);

void lti_warm_block_free(lti_warm_block *block);

#endif
