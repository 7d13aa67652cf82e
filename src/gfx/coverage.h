/* Fills an outline that may overlap itself, so that no pixel is blended twice. Strips of triangles
 * are far cheaper, and are used wherever they do not overlap. */
#ifndef LATIDO_GFX_COVERAGE_H
#define LATIDO_GFX_COVERAGE_H

#include "gfx/state.h"

/* A few rows of pixels, in which the areas of outlines are added up. */
typedef struct lti_coverage lti_coverage;

/* Adds a shape's edges; it is called once for each band of rows. Overlapping outlines must be wound
 * the same way. */
typedef void (*lti_trace_fn)(const void *shape, lti_coverage *band);

/* Whether anything from y = top to bottom is in the band. */
bool lti_coverage_meets(const lti_coverage *band, float top, float bottom);
void lti_coverage_add_edge(lti_coverage *band, lt_vec2 from, lt_vec2 to);

/* The bytes of working memory that filling needs. */
size_t lti_coverage_size(const lt_frame *frame);

/* Everything is in pixels, and the shape lies within the box. */
void lti_coverage_fill(lt_frame *frame, lti_edges box, lti_trace_fn trace, const void *shape,
                       lt_color color, void *memory);

#endif
