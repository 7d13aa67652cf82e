/* 2D collision: shapes, masks, the mover and the broad phase. */
#include "script.h"

#include <latido/broadphase.h>
#include <latido/mover.h>

static lt_shape any_local_shape(script *run)
{
    lt_vec2 end = any_vec2(run, -20, 20);
    float radius = any_float(run, 1, 15);
    lt_vec2 corners[5];
    for (int i = 0; i < 5; i++)
        corners[i] = lt_scale2(lt_direction2((float)i * 1.2f), radius);

    switch (any_int(run, 0, 5)) {
    case 0:
        return lt_shape_point(end);
    case 1:
        return lt_shape_segment(corners[0], end);
    case 2:
        return lt_shape_box(any_rect(run, 10, 30));
    case 3:
        return lt_shape_circle(end, radius);
    case 4:
        return lt_shape_capsule(corners[0], end, radius);
    default:
        return lt_shape_polygon(corners, 5);
    }
}

static lt_shape any_shape(script *run)
{
    lt_shape shape = any_local_shape(run);
    lt_vec2 at = any_vec2(run, -25, 25);
    float angle = any_int(run, 0, 1) ? any_float(run, -4, 4) : 0;
    return lt_shape_place(shape, at, angle);
}

static void note_hit(script *run, bool found, const lt_hit *hit)
{
    note_int(run, found);
    if (found) {
        note_float(run, hit->time);
        note_vec2(run, hit->normal);
        note_vec2(run, hit->point);
        note_float(run, hit->depth);
    }
}

bool run_shapes(script *run)
{
    for (int i = 0; i < 5000; i++) {
        lt_shape a = any_shape(run);
        lt_shape b = any_shape(run);
        lt_vec2 move = any_vec2(run, -80, 80);
        lt_contact contact;
        lt_vec2 on_a, on_b;
        lt_hit hit;
        note_int(run, lt_overlap(a, b));
        note_int(run, lt_collide(a, b, &contact));
        note_vec2(run, contact.normal);
        note_float(run, contact.depth);
        note_vec2(run, contact.point);
        note_float(run, lt_distance(a, b, &on_a, &on_b));
        note_vec2(run, on_a);
        note_vec2(run, on_b);
        note_hit(run, lt_sweep(a, move, b, &hit), &hit);
        note_hit(run, lt_raycast(a.points[0], move, b, &hit), &hit);

        const lt_part parts[] = { { a, 1 }, { b, 2 } };
        const lt_body body = { parts, 2, { 5, 5 }, move.x, i % 2 };
        const lt_part *part = lt_body_sweep(b, move, &body, &hit);
        note_int(run, part ? part->tag : 0);
        note_hit(run, part != NULL, &hit);
    }
    return true;
}

bool run_masks(script *run)
{
    enum {
        WIDTH = 150,
        HEIGHT = 40
    };
    uint8_t alpha[WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof alpha; i++)
        alpha[i] = (uint8_t)any_int(run, 0, 132);
    lt_mask *mask = lt_mask_create(&(lt_mask_desc){
        .pixels = alpha, .width = WIDTH, .height = HEIGHT, .format = LT_MASK_ALPHA });
    if (!mask)
        return false;

    run->hash = lt_mask_hash(run->hash, mask);
    for (int i = 0; i < 2000; i++) {
        lt_vec2 a = any_vec2(run, -60, 60);
        lt_vec2 b = any_vec2(run, -60, 60);
        lt_vec2 move = any_vec2(run, -200, 200);
        lt_vec2 point;
        lt_hit hit;
        note_int(run, lt_mask_contains(mask, a, b));
        if (lt_mask_overlap(mask, a, mask, b, &point))
            note_vec2(run, point);
        note_int(run, lt_mask_overlap_shape(mask, a, any_shape(run)));
        note_hit(run, lt_mask_raycast(b, move, mask, a, &hit), &hit);
    }
    lt_mask_destroy(mask);
    return true;
}

bool run_mover(script *run)
{
    enum {
        SIDE = 24,
        TILE = 16
    };
    static const lt_block blocks[] = {
        { LT_BLOCK_EMPTY, 0, 0 }, { LT_BLOCK_SOLID, 0, 0 },    { LT_BLOCK_ONE_WAY, 0, 0 },
        { LT_BLOCK_SLOPE, 0, 1 }, { LT_BLOCK_SLOPE, 0.5f, 0 }, { LT_BLOCK_CEILING_SLOPE, 0, 1 },
    };
    uint16_t cells[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        cells[i] = any_int(run, 0, 4) ? 0 : (uint16_t)any_int(run, 1, 5);
    lt_solid platform = { .box = { 150, 200, 90, 8 } };
    const lt_terrain terrain = { { cells, SIDE, SIDE, { TILE, TILE }, { 0, 0 }, blocks, 6 },
                                 &platform,
                                 1 };

    lt_mover mover = { .box = { 0, 0, 9, 13 }, .step_height = 3 };
    for (int i = 0; i < 10000; i++) {
        if (i % 100 == 0) {
            mover.box.x = any_float(run, 0, SIDE * TILE);
            mover.box.y = any_float(run, 0, SIDE * TILE);
        }
        lt_vec2 swing = lt_scale2(lt_direction2((float)i / 30), 40);
        lt_solid_move(&platform, lt_add2((lt_vec2){ 150, 200 }, swing));
        lt_vec2 move = lt_add2(any_vec2(run, -6, 6), (lt_vec2){ 0, 2 });
        if (!lt_mover_move(&mover, &terrain, move))
            return false;
        run->hash = lt_hash(run->hash, &mover, sizeof mover);

        lt_hit hit;
        lt_vec2 from = { mover.box.x, mover.box.y };
        note_hit(run, lt_terrain_raycast(from, lt_scale2(move, 20), &terrain, &hit, NULL), &hit);
    }
    return true;
}

enum {
    MAX_BOXES = 3000,
    MAX_RESULTS = 30000
};

typedef struct crowd {
    lt_rect boxes[MAX_BOXES];
    lt_layers layers[MAX_BOXES];
    lt_pair pairs[MAX_RESULTS];
    uint32_t indices[MAX_BOXES];
    lt_crossing crossings[MAX_BOXES];
} crowd;

static bool query_crowd(script *run, lt_broadphase *index, crowd *all, size_t count, bool layered)
{
    float reach = 16 * sqrtf((float)count);
    for (size_t i = 0; i < count; i++) {
        all->boxes[i] = any_rect(run, reach, i % 100 ? 24 : 300);
        all->layers[i].on = 1u << any_int(run, 0, 2);
        all->layers[i].seeks = (uint32_t)any_int(run, 0, 7);
    }
    lt_rect region = any_rect(run, reach / 2, reach);
    lt_vec2 from = any_vec2(run, -reach, reach);
    size_t pairs, indices, crossings;
    if (!lt_broadphase_build(index, all->boxes, layered ? all->layers : NULL, count) ||
        !lt_broadphase_pairs(index, all->pairs, MAX_RESULTS, &pairs) ||
        !lt_broadphase_region(index, region, 3, all->indices, MAX_BOXES, &indices) ||
        !lt_broadphase_ray(index, from, lt_scale2(from, -2), 6, all->crossings, MAX_BOXES,
                           &crossings))
        return false;
    run->hash = lt_hash(run->hash, all->pairs, pairs * sizeof *all->pairs);
    run->hash = lt_hash(run->hash, all->indices, indices * sizeof *all->indices);
    run->hash = lt_hash(run->hash, all->crossings, crossings * sizeof *all->crossings);
    return true;
}

bool run_broadphase(script *run)
{
    crowd *all = lt_alloc(1, sizeof *all);
    lt_broadphase *index = lt_broadphase_create(0);
    bool ok = all && index;
    for (size_t count = 3; ok && count <= MAX_BOXES; count *= 10)
        ok =
            query_crowd(run, index, all, count, false) && query_crowd(run, index, all, count, true);
    lt_broadphase_destroy(index);
    lt_free(all);
    return ok;
}
