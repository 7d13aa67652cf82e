/* Chipmunk2D on Latido's loop. Click to throw a ball at the pointer; Space builds the stack again.
 *
 * The physics runs at only 30 ticks a second and still looks smooth: after each step its poses are
 * copied into the state, and draw interpolates between two states without touching Chipmunk.
 *
 * The bodies live in Chipmunk's heap, outside the state. A hash hook lets replays check it. There
 * are no save and restore hooks, and so no rewind: Chipmunk cannot put back its cached contacts, so
 * a restored world would go on differently. */
#include <latido/latido.h>

#include <chipmunk/chipmunk.h>

#define UPS 30
#define STEPS_PER_TICK 6 /* stacks need short steps to stand still */
#define MAX_THINGS 128
#define STACK_ROWS 10
#define CRATE_SIZE 32.0f
#define BALL_RADIUS 18.0f
#define BALL_SPEED 1000.0f
#define FALLEN_Y 700 /* below the window */

static const lt_rect ground = { 60, 490, 840, 20 };
static const lt_vec2 cannon = { 40, 380 };

LT_STATE_BEGIN
typedef struct pose {
    lt_vec2 at;
    float angle;
} pose;

typedef struct world {
    lt_pool things[LT_POOL_CELLS(MAX_THINGS)];
    pose poses[MAX_THINGS];
    bool is_ball[MAX_THINGS];
} world;
LT_STATE_END

/* Each slot of the pool has one shape, on a body of its own. */
typedef struct physics {
    cpSpace *space;
    cpShape *ground, *shapes[MAX_THINGS];
} physics;

static void add_thing(world *w, physics *p, bool is_ball, lt_vec2 at, lt_vec2 velocity)
{
    lt_entity thing = lt_pool_add(w->things, MAX_THINGS);
    if (!thing.generation)
        return;
    cpBody *body = cpSpaceAddBody(p->space, cpBodyNew(0, 0));
    cpBodySetPosition(body, cpv(at.x, at.y));
    cpBodySetVelocity(body, cpv(velocity.x, velocity.y));
    cpShape *shape = is_ball ? cpCircleShapeNew(body, BALL_RADIUS, cpvzero)
                             : cpBoxShapeNew(body, CRATE_SIZE, CRATE_SIZE, 0);
    cpShapeSetMass(shape, is_ball ? 20 : 1);
    cpShapeSetFriction(shape, 0.7);
    p->shapes[thing.index] = cpSpaceAddShape(p->space, shape);
    w->is_ball[thing.index] = is_ball;
    w->poses[thing.index] = (pose){ at, 0 };
}

static void free_shapes(physics *p, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        if (!p->shapes[i])
            continue;
        cpBody *body = cpShapeGetBody(p->shapes[i]);
        cpSpaceRemoveShape(p->space, p->shapes[i]);
        cpSpaceRemoveBody(p->space, body);
        cpShapeFree(p->shapes[i]);
        cpBodyFree(body);
        p->shapes[i] = NULL;
    }
}

static void throw_ball(world *w, physics *p, lt_vec2 target)
{
    add_thing(w, p, true, cannon, lt_scale2(lt_normalize2(lt_sub2(target, cannon)), BALL_SPEED));
}

static void build_stack(void *state, lt_tick *tick)
{
    world *w = state;
    physics *p = lt_tick_user(tick);
    free_shapes(p, 0, MAX_THINGS);
    lt_pool_clear(w->things);
    for (int row = 0; row < STACK_ROWS; row++) {
        for (int i = 0; i < STACK_ROWS - row; i++) {
            lt_vec2 at = { 460 + ((float)i + (float)row / 2) * (CRATE_SIZE + 4),
                           ground.y - ((float)row + 0.5f) * CRATE_SIZE };
            add_thing(w, p, false, at, (lt_vec2){ 0, 0 });
        }
    }
}

enum {
    THROW = LT_FIRST_ACTION
};

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    physics *p = lt_tick_user(tick);
    if (lt_pressed(tick, 0, LT_CONFIRM))
        build_stack(w, tick);
    if (lt_pressed(tick, 0, THROW))
        throw_ball(w, p, lt_mouse(tick));
    if (lt_tick_number(tick) == UPS) /* one to begin with */
        throw_ball(w, p, (lt_vec2){ 600, 200 });

    for (int step = 0; step < STEPS_PER_TICK; step++)
        cpSpaceStep(p->space, lt_dt(tick) / STEPS_PER_TICK);

    for (uint32_t i = 0; i < lt_pool_end(w->things); i++) {
        if (!p->shapes[i])
            continue;
        const cpBody *body = cpShapeGetBody(p->shapes[i]);
        cpVect at = cpBodyGetPosition(body);
        w->poses[i] = (pose){ { (float)at.x, (float)at.y }, (float)cpBodyGetAngle(body) };
        if (at.y > FALLEN_Y) {
            free_shapes(p, i, i + 1);
            lt_pool_remove(w->things, lt_pool_at(w->things, i));
        }
    }
}

/* The state has the poses already. This adds what only Chipmunk knows: the velocities. */
static uint64_t hash(const void *state, void *user)
{
    const physics *p = user;
    uint64_t result = lt_hash(0, state, sizeof(world));
    for (int i = 0; i < MAX_THINGS; i++) {
        if (!p->shapes[i])
            continue;
        const cpBody *body = cpShapeGetBody(p->shapes[i]);
        cpVect velocity = cpBodyGetVelocity(body);
        cpFloat rates[] = { velocity.x, velocity.y, cpBodyGetAngularVelocity(body) };
        result = lt_hash(result, rates, sizeof rates);
    }
    return result;
}

static void draw_thing(lt_frame *frame, pose shown, bool is_ball)
{
    if (is_ball) {
        lt_vec2 spot = lt_add2(shown.at, lt_scale2(lt_direction2(shown.angle), BALL_RADIUS / 2));
        lt_draw_circle(frame, shown.at, BALL_RADIUS, LT_BLUE);
        lt_draw_circle(frame, spot, BALL_RADIUS / 5, LT_WHITE);
        return;
    }
    const float half = CRATE_SIZE / 2 - 1; /* the outline makes up the rest */
    lt_vec2 corners[] = { { -half, -half }, { half, -half }, { half, half }, { -half, half } };
    for (int i = 0; i < 4; i++)
        corners[i] = lt_add2(shown.at, lt_rotate2(corners[i], shown.angle));
    lt_draw_polygon(frame, corners, 4, LT_ORANGE);
    lt_draw_path(frame, corners, 4, true, 2, LT_RGB(140, 72, 16));
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    lt_draw_rect(frame, ground, LT_GRAY);
    lt_draw_ring(frame, cannon, BALL_RADIUS + 6, 3, LT_GRAY);
    for (uint32_t i = 0; i < lt_pool_end(b->things); i++) {
        lt_entity_change change = lt_pool_change(a->things, b->things, i);
        pose shown = b->poses[i];
        if (change == LT_ENTITY_CONTINUED) {
            shown.at = lt_lerp2(a->poses[i].at, shown.at, lt_alpha(frame));
            /* Chipmunk's angles never wrap, so the plain way is right at any spin. */
            shown.angle = lt_lerp(a->poses[i].angle, shown.angle, lt_alpha(frame));
        }
        if (change != LT_ENTITY_ABSENT)
            draw_thing(frame, shown, b->is_ball[i]);
    }
    lt_draw_text(frame, NULL, (lt_vec2){ 20, 16 }, "Click to throw. Space builds the stack again.");
}

static bool setup(lt_app *app, void *user)
{
    (void)app;
    physics *p = user;
    p->space = cpSpaceNew();
    cpSpaceSetGravity(p->space, cpv(0, 900));
    cpBB box = cpBBNew(ground.x, ground.y, ground.x + ground.width, ground.y + ground.height);
    p->ground = cpSpaceAddShape(p->space, cpBoxShapeNew2(cpSpaceGetStaticBody(p->space), box, 0));
    cpShapeSetFriction(p->ground, 1);
    return true;
}

static void free_physics(physics *p)
{
    if (!p->space)
        return;
    free_shapes(p, 0, MAX_THINGS);
    cpSpaceFree(p->space);
    cpShapeFree(p->ground);
}

int main(int argc, char **argv)
{
    static const lt_action actions[] = { { THROW, "Throw", { LT_MOUSE_LEFT }, 0 } };
    static physics p;
    lt_game game = {
        .title = "Chipmunk2D",
        .state_size = sizeof(world),
        .start = build_stack,
        .update = update,
        .draw = draw,
        .actions = actions,
        .action_count = 1,
        .user = &p,
        .setup = setup,
        .background = LT_RGB(24, 28, 38),
        .ups = UPS,
        .state_hooks = { .external = true, .hash = hash },
    };
    int status = lt_run(&game, argc, argv);
    free_physics(&p);
    return status;
}
