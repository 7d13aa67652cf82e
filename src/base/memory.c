#include <latido/base.h>

#include <stdlib.h>
#include <string.h>

static lt_allocator_fn hook;
static void *hook_user;

void lt_set_allocator(lt_allocator_fn allocator, void *user)
{
    hook = allocator;
    hook_user = user;
}

void *lt_realloc(void *block, size_t count, size_t item_size)
{
    void *resized = NULL;
    if (item_size == 0 || count <= (size_t)PTRDIFF_MAX / item_size) {
        size_t size = count * item_size;
        if (size == 0)
            size = 1; /* 0 would free the block */
        resized = hook ? hook(hook_user, block, size) : realloc(block, size);
    }
    if (!resized)
        lt_fail("out of memory: no room for %zu items of %zu bytes", count, item_size);
    return resized;
}

void *lt_alloc(size_t count, size_t item_size)
{
    void *block = lt_realloc(NULL, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void lt_free(void *block)
{
    if (!hook)
        free(block);
    else if (block)
        hook(hook_user, block, 0);
}
