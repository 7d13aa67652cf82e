/* The dummies, the arrows and the bow. A dummy is drawn from the very shapes that arrows hit. */
#include "view.h"

#define SMALL_ANGLE 0.012f /* under this, a ball is too small to show its corners */
#define ARROW_LENGTH 0.8f
#define BOW_REACH 0.56f /* from the grip to a tip */

enum {
    SIDES = 12,
    BALL_RINGS = 9,
    SMALL_BALL_RINGS = 5,
    LIMB_PIECES = 9
};

static const lt_vec3 one = { 1, 1, 1 };
static const lt_vec3 straw = { 0.5f, 0.3f, 0.1f }, sacking = { 0.68f, 0.55f, 0.38f };
static const lt_vec3 paint = { 0.8f, 0.5f, 0.03f }, wound = { 0.75f, 0.015f, 0.01f };
static const lt_vec3 wood = { 0.17f, 0.06f, 0.022f }, leather = { 0.045f, 0.022f, 0.014f };
static const lt_vec3 glove = { 0.13f, 0.06f, 0.03f }, sleeve = { 0.02f, 0.05f, 0.08f };
static const lt_vec3 tunics[] = { { 0.5f, 0.04f, 0.03f }, { 0.04f, 0.16f, 0.5f } };

static bool turn_model(meadow_view *view, model *shape, const model_ring *rings, int count,
                       int sides)
{
    model_builder builder;
    if (!model_start(&builder, (size_t)count * (size_t)sides))
        return false;
    model_turn(&builder, rings, count, sides, (lt_pose){ 0 });
    *shape = model_finish(&builder, &view->gl);
    return true;
}

static bool create_ball(meadow_view *view, model *shape, int count)
{
    model_ring rings[BALL_RINGS];
    for (int i = 0; i < count; i++) {
        float angle = LT_PI * (float)i / (float)(count - 1);
        rings[i] = (model_ring){ -cosf(angle), sinf(angle), { 1, 1, 1, 0 } };
    }
    return turn_model(view, shape, rings, count, 2 * count - 2);
}

/* Its tip is at the origin and it points up. A turned shape with two sides is flat: a feather. */
static bool create_arrow(meadow_view *view)
{
    static const model_ring shaft[] = {
        { -ARROW_LENGTH, 0.0045f, { 0.3f, 0.16f, 0.06f, 0 } },
        { -0.08f, 0.0045f, { 0.42f, 0.25f, 0.1f, 0 } },
        { -0.07f, 0.014f, { 0.05f, 0.06f, 0.08f, 0 } },
        { 0, 0, { 0.4f, 0.42f, 0.5f, 0 } },
    };
    static const model_ring feather[] = {
        { -0.775f, 0.004f, { 0.8f, 0.75f, 0.7f, 0 } },
        { -0.785f, 0.024f, { 0.8f, 0.75f, 0.7f, 0 } },
        { -0.72f, 0.02f, { 0.7f, 0.02f, 0.015f, 0 } },
        { -0.66f, 0.004f, { 0.7f, 0.02f, 0.015f, 0 } },
    };
    const int rings = sizeof shaft / sizeof *shaft;
    model_builder builder;
    if (!model_start(&builder, (size_t)rings * (SIDES + 2 * 2)))
        return false;
    model_turn(&builder, shaft, rings, SIDES, (lt_pose){ 0 });
    model_turn(&builder, feather, rings, 2, (lt_pose){ 0 });
    model_turn(&builder, feather, rings, 2, (lt_pose){ .rotation = lt_quat_around(UP, LT_PI / 2) });
    view->arrow = model_finish(&builder, &view->gl);
    return true;
}

bool figures_create(meadow_view *view)
{
    static const model_ring rod[] = { { 0, 1, { 1, 1, 1, 0 } }, { 1, 1, { 1, 1, 1, 0 } } };
    return turn_model(view, &view->rod, rod, 2, SIDES) &&
           create_ball(view, &view->ball, BALL_RINGS) &&
           create_ball(view, &view->small_ball, SMALL_BALL_RINGS) && create_arrow(view);
}

static lt_vec3 placed(lt_pose pose, lt_vec3 point)
{
    return lt_add3(pose.at, lt_rotate3(point, pose.rotation));
}

static void draw_ball(const meadow_view *view, lt_vec3 at, float radius, lt_vec3 tint)
{
    bool is_small = radius < SMALL_ANGLE * lt_length3(lt_sub3(at, view->camera.eye));
    model_draw_at(view, is_small ? view->small_ball : view->ball, (lt_pose){ .at = at },
                  lt_scale3(one, radius), tint);
}

static void draw_rod(const meadow_view *view, lt_vec3 from, lt_vec3 to, float radius, lt_vec3 tint)
{
    lt_vec3 way = lt_sub3(to, from);
    model_draw_at(view, view->rod, (lt_pose){ from, lt_quat_between(UP, way) },
                  (lt_vec3){ radius, lt_length3(way), radius }, tint);
}

static void draw_arrow(const meadow_view *view, lt_vec3 tip, lt_vec3 way, float fatness)
{
    model_draw_at(view, view->arrow, (lt_pose){ tip, lt_quat_between(UP, way) },
                  (lt_vec3){ fatness, 1, fatness }, one);
}

static void draw_dummy(const meadow_view *view, const meadow_dummy *dummy, lt_vec3 tunic)
{
    lt_part3 parts[DUMMY_PARTS];
    lt_body3 body = dummy_body(dummy, parts);
    for (int i = 0; i < DUMMY_PARTS; i++) {
        lt_shape3 shape = lt_shape3_place(parts[i].shape, body.pose);
        lt_vec3 tint = parts[i].tag == PART_HEAD   ? sacking
                       : parts[i].tag == PART_KNEE ? (dummy->wounds ? wound : paint)
                       : i == DUMMY_TORSO          ? tunic
                                                   : straw;
        lt_vec3 from = placed(shape.pose, lt_scale3(shape.half, -1));
        draw_ball(view, from, shape.radius, tint);
        if (shape.kind == LT_SHAPE3_CAPSULE) {
            lt_vec3 to = placed(shape.pose, shape.half);
            draw_rod(view, from, to, shape.radius, tint);
            draw_ball(view, to, shape.radius, tint);
        }
    }
    lt_shape3 head = parts[DUMMY_HEAD].shape;
    for (int side = -1; side <= 1; side += 2) { /* buttons for eyes */
        lt_vec3 eye = lt_scale3((lt_vec3){ 0.36f * (float)side, 0.15f, 0.85f }, head.radius);
        draw_ball(view, placed(body.pose, lt_add3(head.pose.at, eye)), 0.03f, leather);
    }
}

void figures_draw(const meadow_view *view, const meadow_state *meadow)
{
    view->gl.UseProgram(view->solid.id);
    for (int i = 0; i < DUMMIES; i++)
        draw_dummy(view, &meadow->dummies[i], tunics[i % 2]);
    for (const meadow_arrow *arrow = meadow->arrows; arrow < meadow->arrows + ARROWS; arrow++) {
        lt_pose pose = { 0 };
        if (arrow->phase == ARROW_IN_DUMMY)
            pose = meadow->dummies[arrow->dummy].pose;
        lt_vec3 tip = placed(pose, arrow->tip);
        float far = lt_length3(lt_sub3(tip, view->camera.eye));
        if (arrow->phase != ARROW_UNUSED && far > 2 * ARROW_LENGTH) /* fatter, or it would vanish */
            draw_arrow(view, tip, lt_rotate3(arrow->velocity, pose.rotation),
                       1 + fminf(far / 6, 3));
    }
}

/* Draws half the bow, from the grip to a tip, and returns the tip. In the bow's own coordinates the
 * arrow points along -z. */
static lt_vec3 draw_limb(const meadow_view *view, lt_pose bow, float side, float pull)
{
    lt_vec3 from = bow.at;
    for (int piece = 1; piece <= LIMB_PIECES; piece++) {
        float t = (float)piece / LIMB_PIECES;
        float back = (0.22f + 0.12f * pull) * t * t - 0.09f * powf(t, 8); /* the tip curls away */
        lt_vec3 to = placed(bow, (lt_vec3){ 0, side * BOW_REACH * t * (1 - 0.07f * pull), back });
        float radius = piece == 1 ? 0.021f : 0.018f - 0.011f * t;
        draw_rod(view, from, to, radius, piece == 1 ? leather : wood);
        draw_ball(view, to, radius, piece == 1 ? leather : wood);
        from = to;
    }
    return from;
}

/* A gloved fist round the grip, and a sleeve that leaves the picture. */
static void draw_hand(const meadow_view *view, lt_pose bow, lt_pose head)
{
    for (int finger = 0; finger < 4; finger++) {
        float y = 0.024f - 0.021f * (float)finger;
        draw_ball(view, placed(bow, (lt_vec3){ -0.016f, y, -0.008f }), 0.015f, glove);
    }
    lt_vec3 palm = placed(bow, (lt_vec3){ 0.012f, -0.008f, 0.022f });
    lt_vec3 elbow = placed(head, (lt_vec3){ 0.05f, -0.47f, -0.55f });
    lt_vec3 cuff = lt_lerp3(palm, elbow, 0.15f);
    draw_ball(view, palm, 0.042f, glove);
    draw_rod(view, palm, cuff, 0.029f, glove);
    draw_ball(view, cuff, 0.046f, sacking);
    draw_rod(view, cuff, elbow, 0.037f, sleeve);
}

void figures_draw_bow(const meadow_view *view, const meadow_archer *archer)
{
    lt_pose head = { archer_eye(archer),
                     lt_quat_multiply(lt_quat_around(UP, -archer->look.x),
                                      lt_quat_around((lt_vec3){ 1, 0, 0 }, archer->look.y)) };
    float pull = archer->pull * (2 - archer->pull); /* quick at first, then heavy */
    lt_vec3 grip =
        lt_lerp3((lt_vec3){ 0.4f, -0.28f, -0.9f }, (lt_vec3){ 0.27f, -0.2f, -0.95f }, pull);
    lt_quat cant = lt_quat_multiply(lt_quat_around(UP, 0.06f),
                                    lt_quat_around((lt_vec3){ 0, 0, 1 }, 0.12f * pull - 0.3f));
    lt_pose bow = { placed(head, grip), lt_quat_multiply(head.rotation, cant) };
    lt_vec3 nock = placed(bow, (lt_vec3){ -0.02f, 0.06f, 0.14f + 0.38f * pull });

    view->gl.UseProgram(view->solid.id);
    draw_rod(view, draw_limb(view, bow, 1, pull), nock, 0.0013f, sacking);
    draw_rod(view, draw_limb(view, bow, -1, pull), nock, 0.0013f, sacking);
    draw_hand(view, bow, head);
    if (archer->reload_seconds == 0) {
        lt_vec3 way = lt_normalize3(lt_sub3(placed(bow, (lt_vec3){ -0.025f, 0.07f, 0 }), nock));
        draw_arrow(view, lt_add3(nock, lt_scale3(way, ARROW_LENGTH)), way, 1);
    }
}
