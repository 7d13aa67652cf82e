#ifndef LATIDO_TESTS_COLLIDE3D_CHECK_H
#define LATIDO_TESTS_COLLIDE3D_CHECK_H

#include "collide3d/samples.h"
#include "support/test.h"

#define assert_near3(value, expected, tolerance) \
    assert_near(lt_length3(lt_sub3(value, expected)), 0, tolerance)

static inline lt_shape3 moved(lt_shape3 shape, lt_vec3 move, float time)
{
    return lt_shape3_place(shape, (lt_pose){ .at = lt_scale3(move, time) });
}

#endif
