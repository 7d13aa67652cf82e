/* A sprite's frames, each shown for a time of its own, with named animations and boxes: what an
 * Aseprite file holds. <latido/aseprite.h> loads and draws one.
 *
 * This is plain data and integer arithmetic, and is part of the core: the rules can choose a frame
 * and read its hit box as level data. Lengths are pixels. Strings are UTF-8 and never NULL. */
#ifndef LATIDO_FLIPBOOK_H
#define LATIDO_FLIPBOOK_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lt_flipbook_frame {
    lt_rect source; /* its part of the image */
    lt_vec2 size;   /* before it was trimmed */
    lt_vec2 offset; /* of the source, in that size */
    int duration_ms;
} lt_flipbook_frame;

/* An animation. */
typedef struct lt_flipbook_tag {
    const char *name, *data; /* data is the editor's user data */
    int first, last;         /* frames, from 0, with first <= last */
    bool reverse;            /* it starts on the last */
    bool ping_pong; /* each pass runs back over the one before, without repeating its end */
    int repeat;     /* passes, after which its final frame stays; 0 is for ever */
} lt_flipbook_tag;

/* A slice, from one frame until its next key. All is measured from the untrimmed frame's corner. */
typedef struct lt_flipbook_key {
    int frame;
    lt_rect bounds;
    lt_rect center; /* of a nine-slice; no size if it is not one */
    lt_vec2 pivot;  /* the corner of the bounds if it has none */
    bool has_pivot;
} lt_flipbook_key;

typedef struct lt_flipbook_slice {
    const char *name, *data;
    const lt_flipbook_key *keys; /* by frame */
    int key_count;
} lt_flipbook_slice;

typedef struct lt_flipbook {
    const lt_flipbook_frame *frames;
    const lt_flipbook_tag *tags;
    const lt_flipbook_slice *slices;
    int frame_count, tag_count, slice_count;
    const char *image_path; /* for lt_assets_image */

    /* For a replay's level hash. It covers durations, sizes, tags and slices, and not the picture
     * or how it is packed and trimmed. */
    uint64_t hash;
} lt_flipbook;

/* The frame to show this many ticks after an animation began, at `ups` ticks a second (0 is 60);
 * before then, its first. A NULL tag loops over all the frames. -1 if there is no such tag. */
LT_API int lt_flipbook_frame_at(const lt_flipbook *book, const char *tag, int64_t ticks, int ups);

/* The first tick by which an animation is over or, if it never ends, has come round once. 0 if
 * there is no such tag. */
LT_API int64_t lt_flipbook_ticks(const lt_flipbook *book, const char *tag, int ups);

/* A slice as it is in a frame. NULL if there is none of that name, or it is not in that frame. */
LT_API const lt_flipbook_key *lt_flipbook_slice_at(const lt_flipbook *book, const char *name,
                                                   int frame);

#ifdef __cplusplus
}
#endif

#endif
