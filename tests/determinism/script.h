/* A scripted run of each core module, folded into one hash a module. Every platform and compiler
 * must arrive at the hashes in golden.txt. Values are hashed field by field, never as structs with
 * padding or pointers, and random numbers are drawn one a statement. */
#ifndef DETERMINISM_SCRIPT_H
#define DETERMINISM_SCRIPT_H

#include <latido/math.h>

#include <string.h>

typedef struct script {
    uint64_t hash;
    lt_random random;
    const char *recording; /* the path of Pong's */
} script;

static inline void note_int(script *run, int64_t value)
{
    run->hash = lt_hash(run->hash, &value, sizeof value);
}

static inline void note_double(script *run, double value)
{
    run->hash = lt_hash(run->hash, &value, sizeof value);
}

static inline void note_float(script *run, float value)
{
    run->hash = lt_hash(run->hash, &value, sizeof value);
}

static inline void note_vec2(script *run, lt_vec2 value)
{
    note_float(run, value.x);
    note_float(run, value.y);
}

static inline float any_float(script *run, float low, float high)
{
    return lt_random_float(&run->random, low, high);
}

static inline int32_t any_int(script *run, int32_t low, int32_t high)
{
    return lt_random_int(&run->random, low, high);
}

static inline lt_vec2 any_vec2(script *run, float low, float high)
{
    float x = any_float(run, low, high);
    float y = any_float(run, low, high);
    return (lt_vec2){ x, y };
}

static inline lt_rect any_rect(script *run, float reach, float size)
{
    lt_vec2 at = any_vec2(run, -reach, reach);
    lt_vec2 sides = any_vec2(run, 1, size);
    return (lt_rect){ at.x, at.y, sides.x, sides.y };
}

/* Each returns false, with lt_error(), if it could not run. */
bool run_math(script *run);
bool run_motion(script *run);
bool run_pool(script *run);
bool run_loop(script *run);
bool run_shapes(script *run);
bool run_masks(script *run);
bool run_mover(script *run);
bool run_broadphase(script *run);
bool run_space(script *run);
bool run_input(script *run);
bool run_sim(script *run);
bool run_pong(script *run);

#endif
