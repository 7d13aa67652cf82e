/* What lies behind a shader's handle, and what a frame keeps of its shaders. */
#ifndef LATIDO_GFX_SHADER_H
#define LATIDO_GFX_SHADER_H

#include "gfx/image.h"

typedef struct lti_uniform {
    char name[LT_MAX_UNIFORM_NAME + 1];
    int count; /* of numbers; 0 for an image */
    float numbers[4];
    lt_image image;
    lt_filter filter;
    lti_socket socket;
} lti_uniform;

/* Uniforms are kept by name, so they can be set while it is loading and outlast a reload. */
typedef struct lti_shader {
    lti_slot slot;
    lti_program *program; /* NULL until it has had a good source */
    char *source;
    lti_uniform *uniforms;
    size_t uniform_count, uniform_capacity;
    uint32_t shading, shading_era;
} lti_shader;

typedef struct lti_shaders {
    lti_slots slots;
    bool told_of_device;
    uint32_t era; /* a shading is good for later quads until this changes */

    /* This frame's. */
    lti_shading *shadings;
    size_t shading_count, shading_capacity;
    lti_value *values;
    size_t value_count, value_capacity;
    uint32_t effects[LT_MAX_EFFECTS]; /* shadings */
    size_t effect_count;
    lti_place picture; /* what an effect reads */
} lti_shaders;

void lti_shaders_init(lti_shaders *shaders);
void lti_shaders_free(lt_gfx *gfx);

/* An image has changed, so that shadings taken before are not for quads that follow. */
void lti_shaders_outdate(lt_gfx *gfx);

/* Finds a new program's sockets, and names the uniforms that do not fit it. */
void lti_shader_connect_uniforms(lt_gfx *gfx, lti_shader *shader);

/* The shader and its uniforms as they are now, for a run; 0 if it cannot draw. */
uint32_t lti_shader_shading(lt_frame *frame, lt_shader shader);

/* Whether a run's uniforms show the image. */
bool lti_shading_shows(const lti_shaders *shaders, uint32_t shading, const lti_image *image);

/* Queues the effects that have been added, over all that is in the queue. */
void lti_frame_apply_effects(lt_frame *frame);

/* Once the frame has been drawn. */
void lti_shaders_end_frame(lt_gfx *gfx);

#endif
