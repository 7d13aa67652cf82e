#include "scenes.h"

#define BOX_SIZE 16.0f
#define BIG_BOX_SIZE 800.0f
#define MAX_SPEED 2.0f
#define CLUSTER_COUNT 16
#define TICKS_EACH_WAY 32 /* boxes go to and fro, so that a scene keeps its shape */

const char *scene_name(scene_kind kind)
{
    static const char *const names[SCENE_KINDS] = { "uniform", "clusters", "mixed", "static",
                                                    "row",     "column",   "far" };
    return names[kind];
}

static lt_vec2 random_point(lt_random *random, float low, float high)
{
    float x = lt_random_float(random, low, high);
    return (lt_vec2){ x, lt_random_float(random, low, high) };
}

static lt_vec2 gaussian_point(lt_random *random, float sigma)
{
    float radius = sigma * sqrtf(-2 * logf(1 - lt_random_float(random, 0, 1)));
    return lt_scale2(lt_direction2(lt_random_float(random, 0, 2 * LT_PI)), radius);
}

void scene_reset(scene *world)
{
    lt_random random = lt_random_seed(world->count);
    scene_kind kind = world->kind;
    float count = (float)world->count, side = (kind == MIXED_SIZES ? 64.0f : 32.0f) * sqrtf(count);
    lt_vec2 centers[CLUSTER_COUNT];
    for (int i = 0; i < CLUSTER_COUNT; i++)
        centers[i] = random_point(&random, 0, side);

    for (uint32_t i = 0; i < world->count; i++) {
        lt_vec2 at = random_point(&random, 0, side);
        if (kind == CLUSTERS)
            at = lt_add2(centers[i % CLUSTER_COUNT], gaussian_point(&random, side / 40));
        if (kind == ROW)
            at = (lt_vec2){ lt_random_float(&random, 0, 32 * count), 0 };
        if (kind == COLUMN)
            at = (lt_vec2){ 0, lt_random_float(&random, 0, 32 * count) };
        if (kind == ONE_FAR && i == 0)
            at = (lt_vec2){ 1e8f, 1e8f };
        float size = kind == MIXED_SIZES && i % 100 == 0 ? BIG_BOX_SIZE : BOX_SIZE;
        world->boxes[i] = (lt_rect){ at.x, at.y, size, size };
        world->velocities[i] = random_point(&random, -MAX_SPEED, MAX_SPEED);
        if (kind == MOSTLY_STATIC && i % 20 != 0)
            world->velocities[i] = (lt_vec2){ 0, 0 };
    }
    world->tick = 0;
}

void scene_step(scene *world)
{
    world->tick++;
    for (uint32_t i = 0; i < world->count; i++) {
        if ((world->tick + i) % TICKS_EACH_WAY == 0)
            world->velocities[i] = lt_scale2(world->velocities[i], -1);
        world->boxes[i].x += world->velocities[i].x;
        world->boxes[i].y += world->velocities[i].y;
    }
}
