/* A particle keeps how it started and its age. Where it is now is worked out from those, so its
 * path does not depend on the frame rate. */
#include "gfx/state.h"

typedef struct lti_particle {
    lt_vec2 at, velocity, gravity;
    float drag, age, life;
    float size, end_size, angle, spin;
    lt_color color, end_color;
    lt_image image;
    lt_rect source;
    lt_blend blend;
    int group;
} lti_particle;

static lti_particle make_particle(const lt_burst *burst, lt_random *random)
{
    float spread = burst->spread > 0 ? burst->spread : 2 * LT_PI;
    float angle = burst->angle + spread * lt_random_float(random, -0.5f, 0.5f);
    float speed = burst->speed * lt_random_float(random, 0.25f, 1);
    float life =
        (burst->life_seconds > 0 ? burst->life_seconds : 1) * lt_random_float(random, 0.5f, 1);
    float distance = burst->radius * sqrtf(lt_random_float(random, 0, 1));
    lt_vec2 offset = lt_scale2(lt_direction2(lt_random_float(random, -LT_PI, LT_PI)), distance);
    float spin = burst->spin * lt_random_float(random, -1, 1);
    lt_color color = burst->color ? burst->color : LT_WHITE;
    return (lti_particle){
        .at = lt_add2(burst->at, offset),
        .velocity = lt_add2(burst->velocity, lt_scale2(lt_direction2(angle), speed)),
        .gravity = burst->gravity,
        .drag = burst->drag,
        .life = life,
        .size = burst->size > 0 ? burst->size : 4,
        .end_size = burst->end_size,
        .angle = burst->spin != 0 ? angle : 0,
        .spin = spin,
        .color = color,
        .end_color = burst->end_color ? burst->end_color : lt_color_fade(color, 0),
        .image = burst->image,
        .source = burst->source,
        .blend = burst->blend,
        .group = burst->group,
    };
}

bool lt_particles_emit(lt_gfx *gfx, const lt_burst *burst)
{
    if (!burst)
        return lt_fail("lt_particles_emit needs a burst, and was given NULL");
    if (burst->count < 0 || (size_t)burst->count > LT_MAX_PARTICLES - gfx->particle_count)
        return lt_fail("cannot start %d particles: %d are alive, and the most is %d", burst->count,
                       lt_particles_count(gfx), LT_MAX_PARTICLES);
    if (!gfx->device)
        return true;
    lti_particle *particles =
        lti_array_grow(gfx->particles, &gfx->particle_capacity,
                       gfx->particle_count + (size_t)burst->count, sizeof *particles);
    if (!particles)
        return false;
    gfx->particles = particles;
    for (int i = 0; i < burst->count; i++)
        particles[gfx->particle_count++] = make_particle(burst, &gfx->particle_random);
    return true;
}

int lt_particles_count(const lt_gfx *gfx)
{
    return (int)gfx->particle_count;
}

void lt_particles_clear(lt_gfx *gfx)
{
    gfx->particle_count = 0;
}

/* The living keep their order, or those that overlap would flicker. */
void lti_particles_advance(lt_gfx *gfx, float seconds)
{
    if (!(seconds > 0))
        return;
    size_t alive = 0;
    for (size_t i = 0; i < gfx->particle_count; i++) {
        lti_particle *particle = &gfx->particles[i];
        particle->age += seconds;
        if (particle->age < particle->life)
            gfx->particles[alive++] = *particle;
    }
    gfx->particle_count = alive;
}

static lt_vec2 position(const lti_particle *p)
{
    const float least_drag = 0.01f; /* below it, the exact form loses its digits */
    float coasted = p->age, fallen = p->age * p->age / 2;
    if (p->drag > least_drag) {
        coasted = -expm1f(-p->drag * p->age) / p->drag;
        fallen = (p->age - coasted) / p->drag;
    }
    return lt_add2(p->at, lt_add2(lt_scale2(p->velocity, coasted), lt_scale2(p->gravity, fallen)));
}

enum {
    DOT_SIDE = 64
};

/* A soft dot, or for pixel art a solid square. */
static bool make_dot(lt_frame *frame, lt_image *dot, bool solid)
{
    if (dot->id)
        return true;
    uint8_t *pixels = lti_frame_scratch(frame, (size_t)DOT_SIDE * DOT_SIDE * 4), *pixel = pixels;
    if (!pixels)
        return false;
    for (int y = 0; y < DOT_SIDE; y++) {
        for (int x = 0; x < DOT_SIDE; x++, pixel += 4) {
            lt_vec2 from_middle = { ((float)x + 0.5f) * 2 / DOT_SIDE - 1,
                                    ((float)y + 0.5f) * 2 / DOT_SIDE - 1 };
            float t = lt_clamp(2 - 2 * lt_length2(from_middle), 0, 1);
            pixel[0] = pixel[1] = pixel[2] = 255;
            pixel[3] = (uint8_t)(solid ? 255 : 255 * t * t * (3 - 2 * t));
        }
    }
    *dot = lt_image_create(frame->gfx, DOT_SIDE, DOT_SIDE, pixels);
    if (!dot->id)
        lti_frame_complain(frame);
    return dot->id != 0;
}

static void draw_particle(lt_frame *frame, const lti_particle *p)
{
    float t = p->age / p->life;
    lt_sprite sprite = { .image = p->image,
                         .at = position(p),
                         .origin = { 0.5f, 0.5f },
                         .source = p->source,
                         .angle = p->angle + p->spin * p->age,
                         .tint = lt_color_lerp(p->color, p->end_color, t) };
    if (!sprite.image.id) {
        sprite.image = frame->gfx->dots[frame->desc.pixel_art];
        sprite.source = (lt_rect){ 0, 0, 0, 0 };
    }
    lt_vec2 shape = { sprite.source.width, sprite.source.height };
    if (shape.x == 0 && shape.y == 0)
        shape = lt_image_size(frame->gfx, sprite.image);
    float width = lt_lerp(p->size, p->end_size, t);
    sprite.size = (lt_vec2){ width, shape.x > 0 ? width * shape.y / shape.x : width };
    lt_frame_set_blend(frame, p->blend);
    if (width > 0)
        lt_draw_sprite(frame, &sprite);
}

void lt_draw_particles(lt_frame *frame, int group)
{
    lt_gfx *gfx = frame->gfx;
    bool solid = frame->desc.pixel_art;
    if (gfx->particle_count == 0 || !make_dot(frame, &gfx->dots[solid], solid))
        return;
    lt_blend blend = frame->pen.blend;
    for (size_t i = 0; i < gfx->particle_count; i++) {
        if (gfx->particles[i].group == group)
            draw_particle(frame, &gfx->particles[i]);
    }
    lt_frame_set_blend(frame, blend);
}
