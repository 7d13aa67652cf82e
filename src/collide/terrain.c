/* Questions about tiles and solids that move nothing. */
#include "collide/obstacle.h"
#include "collide/walk.h"

static const lt_grid no_grid;

static int32_t locate(float at, float origin, float tile_size, int32_t count)
{
    double cell = tile_size > 0 ? ((double)at - origin) / tile_size : -1;
    return cell >= 0 && cell < count ? (int32_t)cell : -1;
}

bool lt_grid_locate(const lt_grid *grid, lt_vec2 point, int32_t *column, int32_t *row)
{
    grid = grid ? grid : &no_grid;
    int32_t x = locate(point.x, grid->origin.x, grid->tile_size.x, grid->columns);
    int32_t y = locate(point.y, grid->origin.y, grid->tile_size.y, grid->rows);
    bool within = x >= 0 && y >= 0;
    if (column)
        *column = within ? x : -1;
    if (row)
        *row = within ? y : -1;
    return within;
}

lt_rect lt_grid_rect(const lt_grid *grid, int32_t column, int32_t row)
{
    grid = grid ? grid : &no_grid;
    return (lt_rect){ (float)(grid->origin.x + (double)column * grid->tile_size.x),
                      (float)(grid->origin.y + (double)row * grid->tile_size.y), grid->tile_size.x,
                      grid->tile_size.y };
}

void lt_solid_move(lt_solid *solid, lt_vec2 to)
{
    solid->moved = (lt_vec2){ to.x - solid->box.x, to.y - solid->box.y };
    solid->box.x = to.x;
    solid->box.y = to.y;
}

bool lt_terrain_overlap(const lt_terrain *terrain, lt_rect box)
{
    if (!lti_terrain_check(terrain) || !is_sound_rect(box))
        return false;
    lti_view view = { .terrain = terrain, .size = { box.width, box.height } };
    wide at = { box.x, box.y };
    return lti_deepest(&view, at) > lti_skin(at, view.size);
}

typedef struct ray {
    lti_view view;
    wide from, move;
    double time; /* of the first hit so far; 1 before there is one */
    lt_hit hit;
    lt_touch touch;
} ray;

/* Whether a tile's top or bottom has another tile against it. */
static bool is_covered(const ray *cast, const lti_obstacle *tile, int face)
{
    wide normal = tile->faces[face].normal;
    lti_obstacle next;
    return tile->solid < 0 && normal.x == 0 &&
           lti_tile_obstacle(&cast->view, tile->column, tile->row + (int32_t)normal.y, &next) &&
           !next.one_way;
}

/* When the ray's line enters an obstacle, and by which face. False if it misses or has left it. */
static bool ray_enters(const ray *cast, const lti_obstacle *obstacle, double *time, int *face)
{
    double leave = INFINITY;
    *time = -INFINITY;
    for (int i = 0; i < LTI_FACES; i++) {
        wide normal = obstacle->faces[i].normal;
        double distance = face_distance(&obstacle->faces[i], cast->from);
        double closing = -wide_dot(normal, cast->move);
        bool owns_edge = normal.y < 0 || (normal.y == 0 && normal.x < 0);
        if (closing == 0 && (distance > 0 || (distance == 0 && !owns_edge)))
            return false;
        if (closing < 0) {
            leave = lesser(leave, distance / closing);
        } else if (closing > 0 &&
                   (distance / closing > *time ||
                    (distance / closing == *time && is_covered(cast, obstacle, *face)))) {
            *time = distance / closing;
            *face = i;
        }
    }
    return *time <= leave && leave > 0;
}

static void try_obstacle(ray *cast, const lti_obstacle *obstacle)
{
    double time, depth = 0;
    int face = LTI_TOP;
    if (!ray_enters(cast, obstacle, &time, &face) || greater(time, 0) >= cast->time)
        return;
    double rounding = wide_magnitude(cast->from) * LTI_ROUNDING;
    if (time == -INFINITY || face_distance(&obstacle->faces[face], cast->from) < -rounding) {
        /* It began inside; or on the surface but for rounding, and is leaving. */
        face = (int)lti_nearest_face(obstacle, cast->from);
        depth = lti_depth_in(obstacle, cast->from);
        if (obstacle->one_way ||
            (depth <= rounding && wide_dot(obstacle->faces[face].normal, cast->move) > 0))
            return;
        depth = narrow_depth(depth);
    }
    wide normal = obstacle->faces[face].normal;
    if (obstacle->one_way && normal.y >= 0)
        return;
    cast->time = greater(time, 0);
    wide point = wide_add(cast->from, wide_scale(cast->move, cast->time));
    point = wide_add(point, wide_scale(normal, depth));
    cast->hit = (lt_hit){ (float)cast->time, narrow(normal), narrow(point), (float)depth };
    cast->touch = touch_of(obstacle, normal);
}

static void cast_ray(ray *cast, const lt_terrain *terrain)
{
    const lt_grid *grid = &terrain->grid;
    lti_obstacle obstacle;
    wide local = wide_sub(cast->from, widen(grid->origin));
    lti_walk walk = { .x = { local.x, cast->move.x, grid->tile_size.x, grid->columns, 0 },
                      .y = { local.y, cast->move.y, grid->tile_size.y, grid->rows, 0 } };
    bool going = grid->columns > 0 && grid->rows > 0 && lti_walk_start(&walk);
    for (; going && cast->time == 1; going = lti_walk_next(&walk))
        if (lti_tile_obstacle(&cast->view, walk.x.cell, walk.y.cell, &obstacle))
            try_obstacle(cast, &obstacle);
    for (size_t i = 0; i < terrain->solid_count; i++)
        if (lti_solid_obstacle(&cast->view, i, &obstacle))
            try_obstacle(cast, &obstacle);
}

bool lt_terrain_raycast(lt_vec2 from, lt_vec2 move, const lt_terrain *terrain, lt_hit *hit,
                        lt_touch *touch)
{
    ray cast = { .view = { .terrain = terrain },
                 .from = widen(from),
                 .move = widen(move),
                 .time = 1,
                 .touch = LTI_NO_TOUCH };
    if (lti_terrain_check(terrain) && within_limit(from) && within_limit(move))
        cast_ray(&cast, terrain);
    if (hit)
        *hit = cast.hit;
    if (touch)
        *touch = cast.touch;
    return cast.time < 1;
}
