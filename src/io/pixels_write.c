#include <latido/io.h>

#include <setjmp.h>

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wclobbered" /* none of stb's variables is read after the jump */
#endif

/* stb's PNG writer runs on past a failed allocation. So its blocks are kept on a list, and a
 * failure jumps out of it to free them. */
typedef union block {
    struct {
        union block *previous, *next;
    } links;
    double alignment[2];
} block;

typedef struct writer {
    block blocks; /* the head of a ring */
    jmp_buf out_of_memory;
} writer;

/* stb passes its allocator no context. */
#ifdef _MSC_VER
static __declspec(thread) writer *current;
#else
static _Thread_local writer *current;
#endif

static void *resize(void *bytes, size_t size)
{
    block *old = bytes ? (block *)bytes - 1 : NULL;
    block *moved = lt_realloc(old, sizeof(block) + size, 1);
    if (!moved)
        longjmp(current->out_of_memory, 1);
    if (!old) {
        moved->links.previous = &current->blocks;
        moved->links.next = current->blocks.links.next;
    }
    moved->links.previous->links.next = moved;
    moved->links.next->links.previous = moved;
    return moved + 1;
}

static void release(void *bytes)
{
    if (!bytes)
        return;
    block *gone = (block *)bytes - 1;
    gone->links.previous->links.next = gone->links.next;
    gone->links.next->links.previous = gone->links.previous;
    lt_free(gone);
}

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ASSERT(condition) ((void)0)
#define STBIW_MALLOC(size) resize(NULL, size)
#define STBIW_REALLOC(bytes, size) resize(bytes, size)
#define STBIW_FREE(bytes) release(bytes)
#include <stb_image_write.h>

static bool encode_and_write(const char *path, const uint8_t *pixels, int width, int height)
{
    if (setjmp(current->out_of_memory))
        return lt_fail("%s: %s", path, lt_error());
    int size = 0;
    const uint8_t *file = stbi_write_png_to_mem(pixels, 0, width, height, 4, &size);
    return lt_file_write(path, file, (size_t)size);
}

bool lt_pixels_write(const char *path, const uint8_t *pixels, int width, int height)
{
    if (!path || !pixels)
        return lt_fail("a picture needs a path and pixels");
    if (width < 1 || height < 1 || width > LT_MAX_IMAGE_SIDE || height > LT_MAX_IMAGE_SIDE ||
        width * height > LT_MAX_IMAGE_FILE_AREA)
        return lt_fail("%s: %d by %d pixels is outside the limits of 1 to %d a side and %d in all",
                       path, width, height, LT_MAX_IMAGE_SIDE, LT_MAX_IMAGE_FILE_AREA);
    writer state;
    state.blocks.links.previous = state.blocks.links.next = &state.blocks;
    current = &state;
    bool ok = encode_and_write(path, pixels, width, height);
    for (block *left = state.blocks.links.next; left != &state.blocks;) {
        block *next = left->links.next;
        lt_free(left);
        left = next;
    }
    current = NULL;
    return ok;
}
