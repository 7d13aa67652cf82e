/* A move is cut into short steps, and each step goes along one axis and then the other. That is
 * what keeps a walker's speed on a slope, and keeps gravity from sliding it down one. */
#include "collide/slide.h"

/* Steps are half the box's shorter side, so the path is never far from the straight line. A move
 * too long for this many has longer steps; each is still swept, so nothing tunnels. */
#define MOST_STEPS 256

/* Slopes and ledges that one step may follow. */
#define MOST_TURNS 1024

/* Rounding to floats can leave a box a skin above its floor, or a little more on a slope. */
#define FLOOR_SKINS 2

static const wide DOWN = { 0, 1 }, UP = { 0, -1 };

/* Goes up to a face. Where that is along an axis the box is put exactly on it, which also undoes
 * any sinking into the skin. */
static void advance(lti_slider *slider, wide direction, const lti_stop *stop)
{
    wide normal = stop->face.normal, *at = &slider->at;
    if (stop->distance < -slider->view.skin)
        return;
    *at = wide_add(*at, wide_scale(direction, greater(stop->distance, 0)));
    if (fabs(face_distance(&stop->face, *at)) >
        slider->view.skin * fabs(wide_dot(normal, direction)))
        return;
    if (direction.x == 0)
        at->y = (stop->face.offset - normal.x * at->x) / normal.y;
    else if (direction.y == 0 && normal.y == 0)
        at->x = stop->face.offset / normal.x;
}

static void stand_on(lti_slider *slider, const lti_stop *stop, wide normal)
{
    slider->grounded = true;
    slider->on_one_way = stop->obstacle.one_way;
    slider->floor = touch_of(&stop->obstacle, normal);
}

static void drop_to_floor(lti_slider *slider, double reach)
{
    lti_stop stop;
    slider->grounded = false;
    if (lti_cast(&slider->view, slider->at, DOWN, reach + FLOOR_SKINS * slider->view.skin, &stop) &&
        is_level_enough(slider, stop.face.normal)) {
        advance(slider, DOWN, &stop);
        stand_on(slider, &stop, stop.face.normal);
    }
}

void lti_find_floor(lti_slider *slider)
{
    drop_to_floor(slider, 0);
}

/* After a walk, follows ground that fell away no faster than the slopes that were passed do. */
static void keep_to_ground(lti_slider *slider, wide from)
{
    double walked = fabs(slider->at.x - from.x), steepest = 0;
    wide below = { slider->at.x, slider->at.y + walked / slider->floor_cosine };
    lti_obstacle obstacle;
    lti_search search = lti_search_start(&slider->view, from, below);
    while (lti_search_next(&search, &obstacle)) {
        wide normal = obstacle.faces[LTI_SLOPE].normal;
        if (obstacle.sloped && normal.y < 0 && is_level_enough(slider, normal))
            steepest = greater(steepest, fabs(normal.x / normal.y));
    }
    drop_to_floor(slider, steepest * walked + slider->step_height);
}

/* Lifts the box on to the ledge in front of it, if that is low and there is room. */
static bool step_up(lti_slider *slider, wide forward)
{
    double skin = slider->view.skin;
    double spare = (slider->grounded ? slider->step_height : 0) + LTI_BURIED_SKINS * skin;
    wide at = slider->at;
    lti_stop stop;
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        if (!lti_cast(&slider->view, at, forward, skin, &stop) || stop.face.normal.y < 0) {
            slider->at = at;
            return turn > 0;
        }
        double rise = lti_way_out(&stop.obstacle, at, UP);
        if (rise <= 0 || rise > spare || lti_cast(&slider->view, at, UP, rise - skin, &stop))
            return false;
        at.y -= rise;
        spare -= rise;
    }
    return false;
}

/* A straight stretch of a step: along its axis, or along a slope that was in the way. */
typedef struct stretch {
    wide direction; /* its part along the axis has a length of 1 */
    double length;  /* to the slope's end */
    double cost;    /* of each unit of that length, out of the step */
} stretch;

/* A walk follows gentle slopes and a fall follows steep ones. Fails if this one is a dead end. */
static bool follow_slope(const lti_slider *slider, wide axis, const lti_stop *stop, stretch *path)
{
    wide normal = stop->face.normal;
    bool walking = axis.y == 0;
    if (normal.x == 0 || normal.y == 0 ||
        (!slider->top_down && is_level_enough(slider, normal) != walking))
        return false;
    double aside = walking ? normal.y : normal.x, ahead = -wide_dot(normal, axis);
    bool wedged = aside * (walking ? path->direction.y : path->direction.x) < 0;
    if (wedged || ahead <= 0)
        return false;
    path->direction = walking ? (wide){ axis.x, ahead / aside } : (wide){ ahead / aside, axis.y };
    double end = path->direction.x > 0 ? stop->obstacle.slope_to : stop->obstacle.slope_from;
    path->length = (end - slider->at.x) / path->direction.x;
    /* Seen from above, only the part of a move that lies along a wall is kept. */
    path->cost = slider->top_down ? 1 / (aside * aside) : 1;
    return path->length > 0;
}

static void report_stop(lti_slider *slider, wide axis, const lti_stop *stop, bool wedged)
{
    /* Between two faces, the box is held as by one that lies square across its way. */
    wide normal = wedged ? wide_scale(axis, -1) : stop->face.normal;
    if (axis.y > 0)
        stand_on(slider, stop, normal);
    else if (axis.y < 0)
        slider->ceiling = touch_of(&stop->obstacle, normal);
    else
        slider->wall = touch_of(&stop->obstacle, normal);
}

static void travel(lti_slider *slider, wide axis, double left)
{
    const stretch straight = { axis, INFINITY, 1 };
    stretch path = straight;
    for (int turn = 0; turn < MOST_TURNS && left > 0; turn++) {
        lti_stop stop;
        double distance = lesser(left / path.cost, path.length);
        if (!lti_cast(&slider->view, slider->at, path.direction, distance, &stop)) {
            slider->at = wide_add(slider->at, wide_scale(path.direction, distance));
            left = distance < path.length ? 0 : left - distance * path.cost;
            path = straight;
            continue;
        }
        advance(slider, path.direction, &stop);
        left -= greater(stop.distance, 0) * path.cost;
        wide normal = stop.face.normal;
        bool wedged = wide_dot(normal, axis) >= 0 ||
                      (path.length < INFINITY && is_level_enough(slider, normal) == (axis.y == 0));
        if (follow_slope(slider, axis, &stop, &path)) {
            if (!is_level_enough(slider, normal))
                slider->wall = touch_of(&stop.obstacle, normal);
        } else if (axis.y == 0 && normal.y == 0 && step_up(slider, axis)) {
            path = straight;
        } else {
            report_stop(slider, axis, &stop, wedged);
            return;
        }
    }
}

/* Up before across, and across before down: either way, a box that can make a ledge does. */
static void take_step(lti_slider *slider, wide step)
{
    if (step.y < 0)
        travel(slider, UP, -step.y);
    wide from = slider->at;
    travel(slider, (wide){ step.x < 0 ? -1 : 1, 0 }, fabs(step.x));
    if (slider->grounded && !slider->top_down)
        keep_to_ground(slider, from);
    else
        slider->grounded = false;
    if (!slider->grounded && step.y > 0)
        travel(slider, DOWN, step.y);
}

void lti_slide(lti_slider *slider, wide move)
{
    double longest = lesser(slider->view.size.x, slider->view.size.y) / 2;
    int steps = move.x == 0 ? 1 : (int)clamped(ceil(wide_magnitude(move) / longest), 1, MOST_STEPS);
    for (int i = 0; i < steps; i++)
        take_step(slider, wide_divide(move, steps));
}
