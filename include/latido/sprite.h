/* Images, and the ways to draw them: sprites, tiles, backdrops and canvases.
 *
 * Small images are packed into atlases by themselves, so sprites from many images can be drawn in
 * any order at the cost of one. An image that is still loading draws nothing. One that is broken,
 * released or zero draws a magenta chequerboard. */
#ifndef LATIDO_SPRITE_H
#define LATIDO_SPRITE_H

#include <latido/frame.h>
#include <latido/io.h>
#include <latido/sheet.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lt_image {
    uint32_t id;
} lt_image;

/* An image from a copy of width * height pixels, row by row from the top. Each is four bytes: red,
 * green, blue and alpha, not premultiplied. Zero on failure, as past LT_MAX_IMAGE_SIDE. */
LT_API lt_image lt_image_create(lt_gfx *gfx, int width, int height, const void *pixels);

/* An image from the bytes of a PNG or JPEG file, as from an archive or an array in the program.
 * They are decoded at once, and not kept. Zero on failure. */
LT_API lt_image lt_image_decode(lt_gfx *gfx, const void *bytes, size_t size);

/* Replaces all of an image's pixels, at any size; what has been drawn with it keeps the old ones.
 * It is quick enough for every frame, and quickest at the same size and before the image is drawn.
 * False, with nothing changed, for a canvas or a stale handle. */
LT_API bool lt_image_update(lt_gfx *gfx, lt_image image, int width, int height, const void *pixels);

/* An image that can be drawn on, transparent at first. Zero on failure. It keeps its picture from
 * frame to frame, unless the system resets the graphics device, which clears it. */
LT_API lt_image lt_canvas_create(lt_gfx *gfx, int width, int height);

/* Frees an image or canvas for the room to be used again. Zero and stale handles are ignored. */
LT_API void lt_image_destroy(lt_gfx *gfx, lt_image image);

/* In pixels; (0, 0) until it has loaded, and for a broken or stale one. */
LT_API lt_vec2 lt_image_size(const lt_gfx *gfx, lt_image image);

#define LT_MAX_CANVAS_DEPTH 16

/* Until lt_frame_end_canvas(), drawing goes to this canvas, a unit to a pixel, with settings and
 * layers of its own. It is cleared first, unless `clear` is 0. Canvases can nest. False, with
 * nothing changed, if the image is not a canvas or is open already. */
LT_API bool lt_frame_begin_canvas(lt_frame *frame, lt_image canvas, lt_color clear);

/* Returns to the screen or the outer canvas, and to the settings it had. */
LT_API void lt_frame_end_canvas(lt_frame *frame);

/* Bits to combine. As in Tiled, the diagonal flip swaps x and y, and is done first. */
enum {
    LT_FLIP_X = 1,
    LT_FLIP_Y = 2,
    LT_FLIP_DIAGONAL = 4
};

typedef enum lt_filter {
    LT_FILTER_DEFAULT, /* sharp in a pixel-art game, otherwise smooth */
    LT_FILTER_SHARP,
    LT_FILTER_SMOOTH
} lt_filter;

typedef struct lt_sprite {
    lt_image image;
    lt_vec2 at;     /* where the origin goes */
    lt_vec2 origin; /* what it turns and grows about: (0, 0) is top left, (0.5, 0.5) the middle */
    lt_rect source; /* the part of the image, in pixels; a size of (0, 0) means all of it */
    lt_vec2 size;   /* before scaling; (0, 0) means a unit for each pixel of the source */
    float scale;    /* 0 means 1, so tween it with lt_size_lerp; negative draws nothing */
    float angle;    /* radians, clockwise */
    unsigned flip;  /* LT_FLIP_ bits; the picture is flipped where it stands */
    lt_color tint;  /* multiplies the picture; 0 means white, so tween it with lt_color_fade */
    lt_filter filter;
    lt_color flash; /* covers the picture, within its outline, as far as its alpha says */
} lt_sprite;

/* Sprites out of view cost next to nothing. */
LT_API void lt_draw_sprite(lt_frame *frame, const lt_sprite *sprite);

/* A whole image, with its top left corner at a point. */
LT_API void lt_draw_image(lt_frame *frame, lt_image image, lt_vec2 at);

/* Fills a rectangle with a part of an image. Tiles that share an edge show no seam at any zoom or
 * scroll, and nothing of their neighbours in the image. source, flip and tint are as a sprite's. */
LT_API void lt_draw_tile(lt_frame *frame, lt_image image, lt_rect source, lt_rect rect,
                         unsigned flip, lt_color tint);

typedef struct lt_backdrop {
    lt_image image;
    lt_vec2 at;       /* its top left corner while the camera looks at (0, 0) */
    lt_vec2 parallax; /* 0 stays with the camera, as the sky does; 1 stays with the world */
    float scale;      /* 0 means 1 */
    lt_color tint;    /* 0 means white */
    bool repeat_x, repeat_y;
} lt_backdrop;

/* Distant scenery. Set the camera first. */
LT_API void lt_draw_backdrop(lt_frame *frame, const lt_backdrop *backdrop);

#ifdef __cplusplus
}
#endif

#endif
