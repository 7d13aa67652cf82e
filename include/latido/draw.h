/* Plain shapes. Curved and slanted edges are smoothed at the window's resolution. A shape with no
 * size, or with a coordinate that is not finite, draws nothing. A line's width is in the same units
 * as its points; a width of 0 is one pixel at any zoom. */
#ifndef LATIDO_DRAW_H
#define LATIDO_DRAW_H

#include <latido/collide.h>
#include <latido/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Its edges fall on whole pixels, so they are sharp and neighbours leave no gap. */
LT_API void lt_draw_rect(lt_frame *frame, lt_rect rect, lt_color color);

/* A rectangle that shades from top to bottom. */
LT_API void lt_draw_gradient(lt_frame *frame, lt_rect rect, lt_color top, lt_color bottom);

/* A rectangle with round corners and smooth edges, which glides between pixels. */
LT_API void lt_draw_rounded(lt_frame *frame, lt_rect rect, float radius, lt_color color);

/* The border of such a rectangle, `width` thick on its inside. The radius may be 0. */
LT_API void lt_draw_border(lt_frame *frame, lt_rect rect, float radius, float width,
                           lt_color color);

/* Such a rectangle, fading to nothing over `spread` units around it: a glow or a soft shadow. A
 * rectangle of no size gives a round spot of light. */
LT_API void lt_draw_glow(lt_frame *frame, lt_rect rect, float radius, float spread, lt_color color);

LT_API void lt_draw_circle(lt_frame *frame, lt_vec2 center, float radius, lt_color color);

/* The border of a circle, `width` thick on its inside. */
LT_API void lt_draw_ring(lt_frame *frame, lt_vec2 center, float radius, float width,
                         lt_color color);

/* A line with round ends. */
LT_API void lt_draw_line(lt_frame *frame, lt_vec2 from, lt_vec2 to, float width, lt_color color);

/* Joined lines through the points, and back to the first if closed. A translucent path is even all
 * over, also where it crosses itself. */
LT_API void lt_draw_path(lt_frame *frame, const lt_vec2 *points, size_t point_count, bool closed,
                         float width, lt_color color);

#define LT_MAX_DRAWN_POLYGON_POINTS 1024

/* Fills a polygon, convex or not, wound either way, whose sides do not cross. One of more than
 * LT_MAX_DRAWN_POLYGON_POINTS points is left out, with a message in the log. */
LT_API void lt_draw_polygon(lt_frame *frame, const lt_vec2 *points, size_t point_count,
                            lt_color color);

/* For debugging: the outline of a collision shape, or of each part of a body, one pixel wide at any
 * zoom. A point shows as a dot. */
LT_API void lt_draw_shape(lt_frame *frame, lt_shape shape, lt_color color);
LT_API void lt_draw_body(lt_frame *frame, const lt_body *body, lt_color color);

#ifdef __cplusplus
}
#endif

#endif
