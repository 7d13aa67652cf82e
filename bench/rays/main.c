/* Rays against a terrain through its tree, beside testing each triangle with the same test. */
#include "collide/space/mesh.h"
#include "collide3d/samples.h"

#include <latido/loop.h>

#include <string.h>

#define TARGET_SPEED_UP 200.0
#define TARGET_GROWTH 2.0
#define HILL_HEIGHT 4.0f

enum {
    RAYS = 100000,
    BRUTE_RAYS = 200,
    SMALL_CELLS = 71,
    LARGE_CELLS = 224
};

typedef struct ray {
    lt_vec3 from, move;
} ray;

/* From anywhere above the hills to anywhere below them, so that no two in a row share a path. One
 * in ten ends just over the hilltops instead. */
static void make_rays(ray *rays)
{
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < RAYS; i++) {
        lt_vec3 from = any_point(&random, 0, TERRAIN_SIDE),
                to = any_point(&random, 0, TERRAIN_SIDE);
        from.y = lt_random_float(&random, 1.5f * HILL_HEIGHT, 30);
        to.y = (i % 10 == 9 ? 1.31f : -1.5f) * HILL_HEIGHT;
        rays[i] = (ray){ from, lt_sub3(to, from) };
    }
}

typedef struct terrain {
    lt_mesh *mesh;
    size_t triangles;
    double build_ms, ray_ns, brute_ns;
    int hits;
} terrain;

static terrain build(int cells)
{
    terrain built = { .triangles = 2 * (size_t)cells * (size_t)cells,
                      .ray_ns = INFINITY,
                      .brute_ns = INFINITY };
    lt_vec3 *vertices = terrain_vertices(cells, HILL_HEIGHT);
    int64_t start_ns = lt_now_ns();
    built.mesh = mesh_of(vertices, built.triangles);
    built.build_ms = (double)(lt_now_ns() - start_ns) / 1e6;
    lt_free(vertices);
    return built;
}

static void time_tree(terrain *on, const ray *rays)
{
    lt_hit3 hit;
    on->hits = 0;
    int64_t start_ns = lt_now_ns();
    for (int i = 0; i < RAYS; i++)
        on->hits += lt_mesh_raycast(rays[i].from, rays[i].move, on->mesh, NULL, &hit);
    on->ray_ns = fmin(on->ray_ns, (double)(lt_now_ns() - start_ns) / RAYS);
}

/* False if the tree gives another answer. */
static bool time_each_triangle(terrain *on, const ray *rays)
{
    bool agree = true;
    int64_t start_ns = lt_now_ns();
    for (int i = 0; i < BRUTE_RAYS; i++) {
        lti_ray line = lti_ray_of(v3_wide(rays[i].from), lti_ray_path(rays[i].from, rays[i].move));
        double soonest = INFINITY;
        for (size_t t = 0; t < on->triangles; t++) {
            double time = lti_ray_time(&line, &on->mesh->triangles[t]);
            soonest = time >= 0 && time < soonest ? time : soonest;
        }
        lt_hit3 hit;
        agree &= lt_mesh_raycast(rays[i].from, rays[i].move, on->mesh, NULL, &hit)
                     ? hit.time == (float)soonest
                     : soonest > 1;
    }
    on->brute_ns = fmin(on->brute_ns, (double)(lt_now_ns() - start_ns) / BRUTE_RAYS);
    return agree;
}

int main(int argc, char **argv)
{
    bool quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) {
        fputs("usage: bench-rays [--quick]\n", stderr);
        return 2;
    }
    static ray rays[RAYS];
    make_rays(rays);
    terrain sizes[] = { build(SMALL_CELLS), build(LARGE_CELLS) };
    bool ok = sizes[0].mesh && sizes[1].mesh;
    for (int round = 0; ok && round < (quick ? 6 : 30);
         round++) { /* the sizes in turn; the best counts */
        time_tree(&sizes[round % 2], rays);
        ok = time_each_triangle(&sizes[round % 2], rays) ||
             lt_fail("the tree and brute force disagree");
    }
    printf("triangles  build ms  rays that hit  ns a ray  testing each\n");
    for (const terrain *on = sizes; on < sizes + 2; on++) {
        printf("%9zu  %8.1f  %12.1f%%  %8.0f  %12.0f\n", on->triangles, on->build_ms,
               100.0 * on->hits / RAYS, on->ray_ns, on->brute_ns);
        lt_mesh_destroy(on->mesh);
    }
    if (!ok) {
        lt_log(LT_LOG_ERROR, "%s", lt_error());
        return 1;
    }
    double speed_up = sizes[1].brute_ns / sizes[1].ray_ns,
           growth = sizes[1].ray_ns / sizes[0].ray_ns;
    printf("rays: %.0f times faster than testing each (target %.0f); 100,000 triangles cost %.2f "
           "times 10,000 (target %.0f)\n",
           speed_up, TARGET_SPEED_UP, growth, TARGET_GROWTH);
    return speed_up >= TARGET_SPEED_UP && growth <= TARGET_GROWTH ? 0 : 1;
}
