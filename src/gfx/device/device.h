/* How quads reach pixels. A device keeps pages of pixels, and draws a queue of quads from them.
 * Pixels are RGBA bytes with premultiplied alpha, in rows from the top. */
#ifndef LATIDO_GFX_DEVICE_DEVICE_H
#define LATIDO_GFX_DEVICE_DEVICE_H

#include "gfx/device/quad.h"

#include <SDL3/SDL.h>

typedef enum lti_page_kind {
    LTI_PAGE_IMAGES, /* can be drawn on, with LTI_MIX_REPLACE */
    LTI_PAGE_GLYPHS,
    LTI_PAGE_SINGLE,
    LTI_PAGE_CANVAS /* can be drawn on, and starts transparent */
} lti_page_kind;

/* A shared page is white around (1, 1), so that plain quads can join its sprites' run. */
#define LTI_WHITE_AT 1.0f

typedef struct lti_page {
    struct lti_page *next;
    lti_page_kind kind;
    int width, height;
    struct lti_packer *packer; /* NULL unless it is shared */

    /* The device's. */
    SDL_Texture *texture;
    uint8_t *pixels;
    uint32_t gl_texture, gl_framebuffer;
} lti_page;

/* How a run's colours meet those of its target. */
typedef enum lti_mix {
    LTI_MIX_OVER,
    LTI_MIX_MULTIPLY,
    LTI_MIX_REPLACE,
    LTI_MIX_MASK,       /* the target times the run's alpha; only on a device that cannot flash */
    LTI_MIX_STRAIGHTEN, /* replaces, and undoes premultiplying; only on a device with shaders */
    LTI_MIX_GRAB        /* the screen inside the clip, made opaque, replaces it; likewise */
} lti_mix;

/* Quads that lie in a row and share their settings. */
typedef struct lti_run {
    lti_page *page;   /* NULL if they are all plain */
    lti_page *target; /* NULL for the screen */
    SDL_Rect clip;
    uint32_t first, count;
    uint32_t shading; /* from 1; 0 for no shader */
    uint8_t mix;      /* an lti_mix */
    bool smooth;
} lti_run;

typedef struct lti_program lti_program;

/* Where a program takes a uniform, and what it takes. */
typedef struct lti_socket {
    int location; /* -1 if it has none of that name */
    int count;    /* of numbers; 0 for an image, and -1 for what cannot be set */
    bool whole;
} lti_socket;

typedef struct lti_value {
    lti_socket socket;
    float numbers[4];
    const lti_page *page; /* a whole image, not premultiplied */
    bool smooth;
} lti_value;

/* A program, with its uniforms as they were at one moment. */
typedef struct lti_shading {
    lti_program *program;
    size_t first_value, value_count;
    bool owns_program; /* its shader has let go of it */
} lti_shading;

typedef struct lti_queue {
    const lti_quad *quads;
    const lti_run *runs;
    const uint32_t *order; /* indices of runs */
    size_t quad_count, run_count;
    const lti_shading *shadings;
    const lti_value *values;
    float seconds;
} lti_queue;

#define LTI_MAX_SHADER_IMAGES 7

typedef struct lti_device lti_device;

/* Those that fail leave the cause in lt_error(). */
typedef struct lti_device_calls {
    void (*destroy)(lti_device *device);

    /* A page that could not be made is freed too. */
    bool (*make_page)(lti_device *device, lti_page *page);
    void (*free_page)(lti_device *device, lti_page *page);
    bool (*write)(lti_device *device, lti_page *page, SDL_Rect rect, const uint8_t *pixels);

    SDL_Point (*output_size)(lti_device *device);
    /* Starts a frame: the viewport gets the background, between black bars. This is where a
     * driver that waits for the screen before it draws does so. */
    void (*clear)(lti_device *device, SDL_Rect viewport, lt_color background);
    bool (*draw)(lti_device *device, const lti_queue *queue);
    SDL_Surface *(*read)(lti_device *device, SDL_Rect rect);

    /* SDL's renderer, aimed at a canvas or the screen. NULL on a device that is not built on it. */
    SDL_Renderer *(*lend)(lti_device *device, lti_page *target);

    /* NULL on a device without shaders. `name` is for the error. */
    lti_program *(*compile)(lti_device *device, const char *name, const char *source);
    void (*free_program)(lti_device *device, lti_program *program);
    lti_socket (*find_socket)(lti_device *device, const lti_program *program, const char *name);
} lti_device_calls;

struct lti_device {
    const lti_device_calls *calls;
    int largest_side;
    bool flashes; /* otherwise it ignores a quad's flash */
};

/* Each is NULL on failure. What it is given must outlive it. */

/* For any of SDL's renderers but the software one. */
lti_device *lti_renderer_device_create(SDL_Renderer *renderer);

/* For SDL's software renderer. */
lti_device *lti_cpu_device_create(SDL_Renderer *renderer);

/* For the current OpenGL 3.3 or WebGL 2 context, which it may share with the game. */
lti_device *lti_gl_device_create(SDL_Window *window, bool shared);

/* Presents the window of such a device. */
void lti_gl_device_swap(lti_device *device);

/* Whether two runs can be drawn as one. */
static inline bool lti_runs_match(const lti_run *a, const lti_run *b)
{
    return a->page == b->page && a->target == b->target && a->shading == b->shading &&
           a->mix == b->mix && a->smooth == b->smooth && SDL_RectsEqual(&a->clip, &b->clip);
}

static inline void lti_prefetch(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* The run at a place in the order. Sorted runs are met in no order of memory, so this starts the
 * cache misses of those that follow. */
static inline const lti_run *lti_queue_run(const lti_queue *queue, size_t place)
{
    const size_t runs_ahead = 16, quads_ahead = 8;
    if (place + runs_ahead < queue->run_count) {
        lti_prefetch(&queue->runs[queue->order[place + runs_ahead]]);
        lti_prefetch(&queue->quads[queue->runs[queue->order[place + quads_ahead]].first]);
    }
    return &queue->runs[queue->order[place]];
}

#endif
