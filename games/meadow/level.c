/* Builds the level. It uses Latido's sine, not the C library's, so every machine gets the same. */
#include "rules.h"

#define POND_BED (-1.3f)
#define SKY_HEIGHT 50.0f /* above all the ground */
#define TRUNK_RADIUS 0.25f

static float smoothstep(float low, float high, float value)
{
    float t = lt_clamp((value - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

/* A few waves, a rise all round to hide the edge, a knoll to stand on and a hollow for the pond. */
static float height_at(float x, float z)
{
    float waves = 0.45f * lt_sin(0.21f * x + 0.5f) * lt_cos(0.17f * z) +
                  0.18f * lt_sin(0.37f * z - 0.29f * x);
    float hills = 3 + 1.8f * lt_sin(0.075f * x - 0.4f) + lt_sin(0.11f * z + 0.13f * x);
    float rim = hills * smoothstep(18, 60, lt_length2((lt_vec2){ x, z }));
    float knoll = 1.3f * (1 - smoothstep(0, 13, lt_length2((lt_vec2){ x - 1, z - 16 })));
    float from_pond = lt_length2((lt_vec2){ x - POND_X, z - POND_Z });
    return lt_lerp(POND_BED, 0.85f + waves + rim + knoll, smoothstep(3, POND_REACH, from_pond));
}

/* The grid's lines lie closer in the middle, where the archer walks. */
static float grid_line(int index)
{
    float t = 2 * (float)index / GROUND_CELLS - 1;
    return GROUND_REACH * t * (0.45f + 0.55f * t * t);
}

static void shape_ground(meadow_level *level)
{
    const uint32_t row = GROUND_CELLS + 1;
    const uint32_t corners[6] = { 0, row, 1, 1, row, row + 1 };
    uint32_t *index = level->indices;
    for (uint32_t i = 0; i < GROUND_POINTS; i++) {
        float x = grid_line((int)(i % row)), z = grid_line((int)(i / row));
        level->points[i] = (lt_vec3){ x, height_at(x, z), z };
        bool starts_a_cell = i % row < GROUND_CELLS && i / row < GROUND_CELLS;
        for (int corner = 0; starts_a_cell && corner < 6; corner++)
            *index++ = i + corners[corner];
    }
}

/* A ring of woods, with a gap for the low sun to shine through. */
static void plant_trees(meadow_level *level)
{
    const float gap_from = -2.2f, gap_to = -1.72f;
    lt_random random = lt_random_seed(7);
    for (int i = 0; i < TREES; i++) {
        float angle = lt_random_float(&random, gap_to, gap_from + 2 * LT_PI);
        float distance = lt_random_float(&random, ROAMING_REACH - 3, 58);
        float height = lt_random_float(&random, 5, 10.5f);
        lt_vec2 place = lt_scale2(lt_direction2(angle), distance);
        lt_vec3 foot = level_ground(level, (lt_vec3){ place.x, 0, place.y });
        level->trees[i] = (meadow_tree){ foot, height };
        level->trunks[i].shape =
            lt_shape3_capsule(foot, lt_add3(foot, lt_scale3(UP, 0.7f * height)), TRUNK_RADIUS);
    }
}

meadow_level *level_create(void)
{
    meadow_level *level = lt_alloc(1, sizeof *level);
    if (!level)
        return NULL;
    shape_ground(level);
    level->ground = lt_mesh_create(&(lt_mesh_desc){ .vertices = level->points,
                                                    .vertex_count = GROUND_POINTS,
                                                    .indices = level->indices,
                                                    .triangle_count = GROUND_TRIANGLES });
    if (!level->ground) {
        level_destroy(level);
        return NULL;
    }
    plant_trees(level);
    level->dummy_envelope = dummy_envelope();
    level->hash = lt_hash(0, level->points, sizeof level->points);
    level->hash = lt_hash(level->hash, level->trees, sizeof level->trees);
    return level;
}

void level_destroy(meadow_level *level)
{
    if (level)
        lt_mesh_destroy(level->ground);
    lt_free(level);
}

lt_vec3 level_ground(const meadow_level *level, lt_vec3 point)
{
    lt_hit3 hit;
    lt_mesh_raycast((lt_vec3){ point.x, SKY_HEIGHT, point.z }, lt_scale3(UP, -2 * SKY_HEIGHT),
                    level->ground, NULL, &hit);
    point.y = hit.point.y;
    return point;
}
