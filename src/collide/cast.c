#include "collide/cast.h"

/* A direction that was worked out to follow a face closes on it by no more than this. */
#define PARALLEL 1e-12

/* Whether the line hits, and on which face, is judged on the obstacle less its skin, so a seam
 * that is a rounding error proud is not a wall. Where it stops is judged on the obstacle itself, so
 * small moves cannot creep in. */
static bool enter(double skin, wide from, wide direction, lti_stop *stop)
{
    double enter_core = -INFINITY, leave_core = INFINITY;
    stop->distance = -INFINITY;
    for (int i = 0; i < LTI_FACES; i++) {
        double gap = face_distance(&stop->obstacle.faces[i], from);
        double closing = -wide_dot(stop->obstacle.faces[i].normal, direction);
        if (closing > PARALLEL) {
            stop->distance = greater(stop->distance, gap / closing);
            if ((gap + skin) / closing > enter_core) {
                enter_core = (gap + skin) / closing;
                stop->index = (lti_face_index)i;
            }
        } else if (closing < -PARALLEL) {
            leave_core = lesser(leave_core, (gap + skin) / closing);
        } else if (gap + skin >= 0) {
            return false;
        }
    }
    return enter_core >= 0 && enter_core < leave_core;
}

static bool go_deeper(wide from, wide direction, lti_stop *stop)
{
    stop->index = lti_nearest_face(&stop->obstacle, from);
    const lti_face *face = &stop->obstacle.faces[stop->index];
    double closing = -wide_dot(face->normal, direction);
    if (stop->obstacle.one_way || closing <= PARALLEL)
        return false;
    stop->distance = face_distance(face, from) / closing;
    return true;
}

/* The last skin's height of a slope must be climbed too, or the box would reach the next slope
 * from below its surface. */
static bool walks_into_slope(double skin, wide from, wide direction, lti_stop *stop)
{
    return stop->obstacle.sloped && direction.y == 0 &&
           enter(skin * LTI_NOISE_SKINS, from, direction, stop) && stop->index == LTI_SLOPE;
}

/* A box that comes in by a slope's thin end, less than a skin under the surface, is on it. */
static void forgive_lip(double skin, wide from, wide direction, lti_stop *stop)
{
    const lti_face *slope = &stop->obstacle.faces[LTI_SLOPE];
    wide at = wide_add(from, wide_scale(direction, stop->distance));
    if (stop->obstacle.sloped && stop->index > LTI_SLOPE &&
        wide_dot(slope->normal, direction) < -PARALLEL && face_distance(slope, at) >= -skin)
        stop->index = LTI_SLOPE;
}

bool lti_cast_one(double skin, wide from, wide direction, lti_stop *stop)
{
    bool found = walks_into_slope(skin, from, direction, stop) ||
                 enter(skin, from, direction, stop) ||
                 (lti_depth_in(&stop->obstacle, from) > skin && go_deeper(from, direction, stop));
    if (!found)
        return false;
    forgive_lip(skin, from, direction, stop);
    stop->face = stop->obstacle.faces[stop->index];
    return !stop->obstacle.one_way || stop->face.normal.y < 0;
}

/* How much of a face the box lies against. */
static double cover(const lti_view *view, const lti_stop *stop, wide from)
{
    bool wall = stop->face.normal.y == 0;
    const lti_face *faces = stop->obstacle.faces;
    double before = -face_distance(&faces[wall ? LTI_TOP : LTI_LEFT], from);
    double after = -face_distance(&faces[wall ? LTI_BOTTOM : LTI_RIGHT], from);
    double size = wall ? view->size.y : view->size.x;
    return lesser(lesser(before, after), lesser(size, before + after - size));
}

static lt_vec2 motion_of(const lti_view *view, const lti_stop *stop)
{
    int32_t solid = stop->obstacle.solid;
    return solid >= 0 ? view->terrain->solids[solid].moved : (lt_vec2){ 0, 0 };
}

static bool move_alike(const lti_view *view, const lti_stop *a, const lti_stop *b)
{
    lt_vec2 one = motion_of(view, a), other = motion_of(view, b);
    return one.x == other.x && one.y == other.y;
}

/* The cover of a whole surface: of all that lies level with a stop and moves as it does. Ground is
 * no less ground for having a seam under the box. */
static double whole_cover(const lti_view *view, wide from, wide direction, const lti_stop *stop)
{
    wide at = wide_add(from, wide_scale(direction, greater(stop->distance, 0)));
    double sum = 0;
    lti_stop part;
    lti_search search = lti_search_start(view, at, at);
    while (lti_search_next(&search, &part.obstacle))
        if (move_alike(view, stop, &part) && lti_cast_one(view->skin, from, direction, &part) &&
            fabs(part.distance - stop->distance) <= view->skin)
            sum += cover(view, &part, at);
    return lesser(sum, stop->face.normal.y == 0 ? view->size.y : view->size.x);
}

/* Between two stops at one distance: the face that is met more squarely, then
 * the surface that is covered more, then the one that holds still, then the part covered more. */
static bool tells_more(const lti_view *view, wide from, wide direction, const lti_stop *stop,
                       const lti_stop *other)
{
    double closing = -wide_dot(stop->face.normal, direction);
    double other_closing = -wide_dot(other->face.normal, direction);
    if (closing != other_closing)
        return closing > other_closing;
    if (!view->is_v1 && !move_alike(view, stop, other)) {
        double more =
            whole_cover(view, from, direction, stop) - whole_cover(view, from, direction, other);
        if (fabs(more) > view->skin * LTI_NOISE_SKINS)
            return more > 0;
        return wide_magnitude(widen(motion_of(view, stop))) == 0;
    }
    wide at = wide_add(from, wide_scale(direction, greater(stop->distance, 0)));
    return cover(view, stop, at) > cover(view, other, at);
}

bool lti_cast(const lti_view *view, wide from, wide direction, double distance, lti_stop *stop)
{
    lti_search search =
        lti_search_start(view, from, wide_add(from, wide_scale(direction, distance)));
    double noise = view->skin * LTI_NOISE_SKINS;
    bool found = false;
    lti_stop next;
    while (lti_search_next(&search, &next.obstacle)) {
        if (!lti_cast_one(view->skin, from, direction, &next) || next.distance >= distance)
            continue;
        if (!found || next.distance < stop->distance - noise ||
            (next.distance <= stop->distance + noise &&
             tells_more(view, from, direction, &next, stop)))
            *stop = next;
        found = true;
    }
    return found;
}
