/* One tick of a mover: it gets free, is carried, is pushed, makes its own move, and is rounded back
 * to floats. Nothing is remembered between ticks but the box, and whether it is dropping. */
#include "collide/slide.h"

/* Past 45 degrees, so that the commonest slope is not on the edge of being a wall. */
#define DEFAULT_MAX_SLOPE (50 * LT_PI / 180)

/* A slope of exactly max_slope is a floor, whichever way its sine and cosine were rounded. */
#define SLOPE_ROUNDING 1e-5

/* A floor has to face up a little, or following it would climb without bound. */
#define LEAST_FLOOR_COSINE 0.01

/* A box must be this many skins across, or it could slip into the seams between obstacles. */
#define LEAST_SIZE_SKINS 8

/* A push can lead into another solid that pushes back; what is unsettled after this many rounds is
 * a squeeze. */
#define PUSH_ROUNDS 4

/* Less than counts as buried, so that no box starts inside without having been told it was crushed.
 */
#define CRUSHED_SKINS 2.5

/* How far a rounding can let a box into a wedge of one degree. */
#define CREEP_SKINS 16

/* Feet this far under a one-way top have passed it, whichever way they are rounded. */
#define PASSED_SKINS (LTI_BURIED_SKINS + 1)

static const wide WAYS[] = { { 0, -1 }, { -1, 0 }, { 1, 0 }, { 0, 1 } };

/* How far it is to the first free place in a direction; past the limit if there is none within. */
static double distance_to_room(const lti_view *view, wide at, wide way, double limit)
{
    double distance = 0;
    for (bool blocked = true; blocked && distance <= limit;) {
        wide place = wide_add(at, wide_scale(way, distance));
        double farthest = 0;
        lti_obstacle obstacle;
        lti_search search = lti_search_start(view, place, place);
        while (lti_search_next(&search, &obstacle))
            if (!obstacle.one_way && lti_depth_in(&obstacle, place) > view->skin)
                farthest = greater(farthest, lti_way_out(&obstacle, place, way));
        distance += farthest;
        blocked = farthest > 0;
    }
    return distance;
}

/* Takes the shortest way out. It is no longer than the box, so it never leaps over anything. True
 * if the box was buried. */
static bool get_free(lti_slider *slider)
{
    const lti_view *view = &slider->view;
    double depth = lti_deepest(view, slider->at), shortest = INFINITY;
    bool buried = depth > LTI_BURIED_SKINS * view->skin;
    wide from = slider->at;
    for (size_t i = 0; i < sizeof WAYS / sizeof *WAYS && depth > view->skin; i++) {
        double limit = buried ? fabs(wide_dot(WAYS[i], view->size)) : 2 * depth;
        double distance = distance_to_room(view, from, WAYS[i], limit);
        if (distance <= limit && distance < shortest) {
            shortest = distance;
            slider->at = wide_add(from, wide_scale(WAYS[i], distance));
        }
    }
    return buried;
}

/* Moves the box for a solid. Solids that moved do not stop it: they have their say by pushing. */
static void shove(lti_slider *slider, wide move, bool through_one_ways)
{
    lti_slider shoved = *slider;
    shoved.view.moment = LTI_STILL_ONLY;
    shoved.view.drop_through = shoved.view.drop_through || through_one_ways;
    shoved.grounded = false;
    lti_slide(&shoved, move);
    slider->at = shoved.at;
}

typedef struct push {
    wide way;
    double distance;
    lt_touch touch;
    bool in_path; /* the box is in the solid or behind its face, not clipped by a passing corner */
} push;

/* Sweeps the box's way from the tick's start as a solid saw it, so no solid is too fast. */
static bool find_push(const lti_slider *slider, size_t index, wide start, push *found)
{
    const lti_view *view = &slider->view;
    wide moved = widen(view->terrain->solids[index].moved), from = wide_add(start, moved);
    wide relative = wide_sub(slider->at, from);
    double length = wide_magnitude(relative);
    lti_stop stop;
    if (wide_magnitude(moved) == 0 || length == 0 ||
        !lti_solid_obstacle(view, index, &stop.obstacle))
        return false;
    if (!lti_cast_one(view->skin, from, wide_divide(relative, length), &stop) ||
        stop.distance >= length ||
        lti_depth_in(&stop.obstacle, from) > LTI_BURIED_SKINS * view->skin)
        return false;
    wide normal = stop.face.normal;
    found->way = is_level_enough(slider, normal) ? (wide){ 0, normal.y < 0 ? -1 : 1 }
                                                 : (wide){ normal.x < 0 ? -1 : 1, 0 };
    found->distance = lti_way_out(&stop.obstacle, slider->at, found->way);
    found->touch = touch_of(&stop.obstacle, normal);
    const lti_face *faces = stop.obstacle.faces;
    bool level = found->way.x == 0;
    found->in_path =
        face_distance(&faces[level ? LTI_LEFT : LTI_TOP], slider->at) < -view->skin &&
        face_distance(&faces[level ? LTI_RIGHT : LTI_BOTTOM], slider->at) < -view->skin;
    return found->distance > view->skin * LTI_NOISE_SKINS;
}

static bool is_one_way(const lt_solid *solid)
{
    return solid->block.kind == LT_BLOCK_ONE_WAY || solid->block.kind == LT_BLOCK_ONE_WAY_SLOPE;
}

/* Lets each solid of one sort push once. True if any did. */
static bool push_once(lti_slider *slider, wide start, bool one_way)
{
    const lt_terrain *terrain = slider->view.terrain;
    bool pushed = false;
    for (size_t i = 0; i < terrain->solid_count; i++) {
        push found;
        if (is_one_way(&terrain->solids[i]) != one_way || !find_push(slider, i, start, &found))
            continue;
        shove(slider, wide_scale(found.way, found.distance), found.way.y > 0);
        if (found.way.x != 0)
            slider->wall = found.touch;
        else if (found.way.y > 0)
            slider->ceiling = found.touch;
        pushed = true;
    }
    return pushed;
}

/* One-way solids go first and only once: they lift where there is room, and never crush. True if
 * the box is squeezed. */
static bool get_pushed(lti_slider *slider, wide start)
{
    const lt_terrain *terrain = slider->view.terrain;
    push_once(slider, start, true);
    for (int round = 0; round < PUSH_ROUNDS; round++)
        if (!push_once(slider, start, false))
            return false;
    for (size_t i = 0; i < terrain->solid_count; i++) {
        push found;
        if (!is_one_way(&terrain->solids[i]) && find_push(slider, i, start, &found) &&
            found.in_path && found.distance > LTI_BURIED_SKINS * slider->view.skin)
            return true;
    }
    return false;
}

/* Whether a one-way top can fall away under a box, as a lift's or a slope's can. */
static bool can_fall_away(const lti_obstacle *obstacle)
{
    return obstacle->one_way && (obstacle->solid >= 0 || obstacle->sloped);
}

/* How far the box must sink to end a move under every such top that it is in, or `reach` above.
 * -INFINITY if there is none. */
static double lag_of_drop(const lti_slider *slider, double move_x, double reach)
{
    lti_view view = slider->view;
    view.drop_through = false;
    double lag = -INFINITY;
    lti_obstacle obstacle;
    lti_search search = lti_search_start(&view, slider->at, slider->at);
    while (lti_search_next(&search, &obstacle)) {
        if (!can_fall_away(&obstacle) || lti_depth_in(&obstacle, slider->at) <= -reach)
            continue;
        lt_vec2 moved = { 0, 0 };
        if (obstacle.solid >= 0 && view.moment == LTI_BEFORE)
            moved = view.terrain->solids[obstacle.solid].moved;
        wide end = { slider->at.x + move_x - moved.x, slider->at.y - moved.y };
        const lti_face *slope = &obstacle.faces[LTI_SLOPE];
        lag = greater(lag, greater(face_distance(&obstacle.faces[LTI_TOP], end),
                                   face_distance(slope, end) / -slope->normal.y));
    }
    return lag;
}

/* A drop starts from rest. A lift that sinks, or a slope that is run down, would leave the box
 * above the top again, to land on it; so the top takes the box down until it falls faster. */
static void keep_dropping(lti_slider *slider, double move_x, double reach)
{
    double skin = slider->view.skin, lag = lag_of_drop(slider, move_x, reach);
    if (lag > skin)
        shove(slider, (wide){ 0, lag + PASSED_SKINS * skin }, reach > 0);
    else if (reach < 0 && lag > -PASSED_SKINS * skin)
        shove(slider, (wide){ 0, PASSED_SKINS * skin }, false);
}

static bool starts_drop(const lti_slider *slider, wide move)
{
    return slider->view.drop_through && slider->grounded && slider->on_one_way && move.y >= 0;
}

/* Carries and pushes the box, from the solids' old places to their new ones. True if squeezed. */
static bool ride(lti_slider *slider, wide move, lt_vec2 *carried)
{
    wide start = slider->at;
    if (slider->dropping && move.y > 0)
        keep_dropping(slider, move.x, -slider->view.skin);
    if (!slider->top_down && (slider->view.terrain->solid_count > 0 || slider->view.drop_through)) {
        lti_slider probe = *slider;
        probe.at = start;
        probe.view.drop_through = false;
        lti_find_floor(&probe);
        slider->grounded = probe.grounded;
        slider->on_one_way = probe.on_one_way;
        slider->floor = probe.floor;
    }
    if (slider->grounded && slider->floor.solid >= 0)
        shove(slider, widen(slider->view.terrain->solids[slider->floor.solid].moved), false);
    slider->view.moment = LTI_NOW;
    bool squeezed = get_pushed(slider, start);
    *carried = narrow(wide_sub(slider->at, start));
    return squeezed;
}

static void make_own_move(lti_slider *slider, wide move)
{
    /* One tick of drop_through must take the box past the skin, however weak gravity is. */
    if (starts_drop(slider, move)) {
        slider->dropping = !slider->view.is_v1;
        if (slider->dropping)
            keep_dropping(slider, move.x, LTI_BURIED_SKINS * slider->view.skin);
        move.y = greater(move.y, PASSED_SKINS * slider->view.skin);
    }
    /* Aiming at a float means that only y has to be rounded on a slope, so there is no drift. */
    double to_float = (float)(slider->at.x + move.x) - slider->at.x;
    move.x = to_float * move.x > 0 ? to_float : 0;

    slider->grounded = false;
    if (move.y >= 0 && !slider->top_down)
        lti_find_floor(slider);
    lti_slide(slider, move);
    if (move.y >= 0 && !slider->top_down && !slider->grounded)
        lti_find_floor(slider);
    slider->dropping = slider->dropping && !slider->grounded && move.y >= 0 &&
                       lag_of_drop(slider, 0, -slider->view.skin) > -INFINITY;
}

/* How much deeper into the terrain the box would be at a rounded place. */
static double harm_of_rounding(const lti_view *view, wide exact, wide rounded)
{
    double harm = 0;
    lti_obstacle obstacle;
    lti_search search = lti_search_start(view, exact, rounded);
    while (lti_search_next(&search, &obstacle)) {
        if (obstacle.one_way && obstacle.faces[lti_nearest_face(&obstacle, exact)].normal.y >= 0)
            continue;
        double depth = greater(lti_depth_in(&obstacle, exact), 0);
        if (!obstacle.one_way || depth <= view->skin)
            harm += greater(lti_depth_in(&obstacle, rounded) - depth, 0);
    }
    return harm;
}

/* The float on the other side of a value from the nearest. */
static float second_nearest(double value)
{
    float nearest = (float)value;
    return nearest == value ? nearest : nextafterf(nearest, nearest < value ? INFINITY : -INFINITY);
}

/* Rounds away from whatever the box touches. */
static lt_vec2 round_place(const lti_view *view, wide at)
{
    lt_vec2 best = narrow(at), nearest = best;
    lt_vec2 other = { second_nearest(at.x), second_nearest(at.y) };
    if (other.x == nearest.x && other.y == nearest.y)
        return nearest;
    lt_vec2 choices[] = { nearest, { nearest.x, other.y }, { other.x, nearest.y }, other };
    double least = INFINITY, harmless = view->skin * LTI_NOISE_SKINS * LTI_NOISE_SKINS;
    for (size_t i = 0; i < sizeof choices / sizeof *choices && least > harmless; i++) {
        double harm = harm_of_rounding(view, at, widen(choices[i]));
        if (harm < least) {
            least = harm;
            best = choices[i];
        }
    }
    return best;
}

/* Stores the box's new place, and returns how deep in the terrain that is. At the tip of a wedge no
 * float is free, and a box that pressed on would work its way in by roundings; it stays put. */
static double put_down(const lti_slider *slider, lt_rect *box)
{
    const lti_view *view = &slider->view;
    lt_vec2 place = round_place(view, slider->at);
    wide old = { box->x, box->y };
    double depth = lti_deepest(view, widen(place));
    if (depth > view->skin &&
        wide_magnitude(wide_sub(slider->at, old)) < CREEP_SKINS * view->skin) {
        double old_depth = lti_deepest(view, old);
        if (old_depth <= view->skin)
            return old_depth;
    }
    box->x = place.x;
    box->y = place.y;
    return depth;
}

static bool check_mover(const lt_mover *mover, lt_vec2 move)
{
    lt_rect box = mover->box;
    if (!is_sound_rect(box) || !within_limit(move))
        return lt_fail(
            "mover: its box or move is NaN, infinite or past %g, or its size is negative",
            (double)LT_MAX_COORDINATE);
    if (!(mover->max_slope >= 0 && mover->max_slope <= LT_PI / 2))
        return lt_fail("mover: max_slope is %g, and must be in radians, from 0 to pi / 2",
                       (double)mover->max_slope);
    if (!(mover->step_height >= 0 && mover->step_height <= LT_MAX_COORDINATE))
        return lt_fail("mover: step_height must be finite and not negative");
    wide at = { box.x, box.y }, size = { box.width, box.height };
    if (lesser(size.x, size.y) <= LEAST_SIZE_SKINS * lti_skin(at, size))
        return lt_fail("mover: a box of %g by %g is too small to move at (%g, %g)", size.x, size.y,
                       at.x, at.y);
    return true;
}

static void start_slider(const lt_mover *mover, const lt_terrain *terrain, lti_slider *slider)
{
    wide at = { mover->box.x, mover->box.y }, size = { mover->box.width, mover->box.height };
    double cosine = lt_cos(mover->max_slope > 0 ? mover->max_slope : DEFAULT_MAX_SLOPE);
    slider->view = (lti_view){ .terrain = terrain,
                               .size = size,
                               .skin = lti_skin(at, size),
                               .moment = LTI_BEFORE,
                               .drop_through = mover->drop_through };
    slider->at = at;
    slider->floor_cosine = greater(cosine - SLOPE_ROUNDING, LEAST_FLOOR_COSINE);
    slider->step_height = mover->top_down ? 0 : mover->step_height;
    slider->top_down = mover->top_down;
}

/* Games keep movers in their state, so the struct cannot grow: a drop is the sign of a zero. */
static bool is_dropping(const lt_mover *mover)
{
    return mover->floor.normal.y == 0 && signbit(mover->floor.normal.y);
}

static void report_touches(const lti_slider *slider, lt_mover *mover)
{
    mover->on_floor = slider->grounded;
    mover->on_one_way = slider->grounded && slider->on_one_way;
    mover->on_wall = slider->wall.normal.x != 0;
    mover->on_ceiling = slider->ceiling.normal.y != 0;
    mover->floor = slider->grounded ? slider->floor : LTI_NO_TOUCH;
    if (slider->dropping)
        mover->floor.normal.y = -0.0f;
    mover->wall = slider->wall;
    mover->ceiling = slider->ceiling;
}

static bool move_mover(lt_mover *mover, const lt_terrain *terrain, lt_vec2 move, bool is_v1)
{
    if (!mover)
        return lt_fail("mover: it is NULL");
    lti_slider slider = { .wall = LTI_NO_TOUCH, .ceiling = LTI_NO_TOUCH };
    bool was_dropping = is_dropping(mover);
    report_touches(&slider, mover);
    mover->started_inside = mover->crushed = false;
    mover->carried = (lt_vec2){ 0, 0 };
    if (!check_mover(mover, move) || !lti_terrain_check(terrain))
        return false;

    start_slider(mover, terrain, &slider);
    slider.view.is_v1 = is_v1;
    slider.dropping = was_dropping && !is_v1;
    mover->started_inside = get_free(&slider);
    bool squeezed = ride(&slider, widen(move), &mover->carried);
    make_own_move(&slider, widen(move));

    double depth = put_down(&slider, &mover->box);
    mover->crushed = squeezed || depth > CRUSHED_SKINS * slider.view.skin;
    report_touches(&slider, mover);
    return true;
}

bool lt_mover_move(lt_mover *mover, const lt_terrain *terrain, lt_vec2 move)
{
    return move_mover(mover, terrain, move, false);
}

bool lt_mover_move_v1(lt_mover *mover, const lt_terrain *terrain, lt_vec2 move)
{
    return move_mover(mover, terrain, move, true);
}
