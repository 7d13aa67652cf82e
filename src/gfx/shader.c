/* Shader handles, their uniforms, and effects. */
#include "gfx/state.h"

#include <string.h>

typedef struct uniform {
    char name[LT_MAX_UNIFORM_NAME + 1];
    int count; /* of numbers; 0 for an image */
    float numbers[4];
    lt_image image;
    lt_filter filter;
    lti_socket socket;
} uniform;

/* Uniforms are kept by name, so they can be set while it is loading and outlast a reload. */
typedef struct shader_slot {
    lti_slot slot;
    lti_program *program; /* NULL until it has had a good source */
    char *source;
    uniform *uniforms;
    size_t uniform_count, uniform_capacity;
    uint32_t shading, shading_era;
} shader_slot;

static shader_slot *find(const lt_gfx *gfx, lt_shader shader)
{
    return lti_slots_find(&gfx->shaders.slots, shader.id);
}

void lti_shaders_init(lti_shaders *shaders)
{
    shaders->slots.item_size = sizeof(shader_slot);
}

void lti_shaders_outdate(lt_gfx *gfx)
{
    gfx->shaders.era++;
    gfx->frame.batch.open = NULL;
}

/* One that this frame has used is freed with the frame's shadings. */
static void drop_program(lt_gfx *gfx, shader_slot *shader)
{
    lti_program *program = shader->program;
    lt_free(shader->source);
    shader->source = NULL;
    shader->program = NULL;
    shader->shading = 0;
    gfx->frame.batch.open = NULL;
    for (size_t i = 0; i < gfx->shaders.shading_count; i++) {
        if (gfx->shaders.shadings[i].program == program) {
            gfx->shaders.shadings[i].owns_program = true;
            return;
        }
    }
    if (program)
        gfx->device->calls->free_program(gfx->device, program);
}

void lti_shaders_end_frame(lt_gfx *gfx)
{
    lti_shaders *shaders = &gfx->shaders;
    for (size_t i = 0; i < shaders->shading_count; i++) {
        if (shaders->shadings[i].owns_program)
            gfx->device->calls->free_program(gfx->device, shaders->shadings[i].program);
    }
    shaders->shading_count = shaders->value_count = shaders->effect_count = 0;
    lti_shaders_outdate(gfx);
}

void lti_shaders_free(lt_gfx *gfx)
{
    lti_shaders *shaders = &gfx->shaders;
    lti_shaders_end_frame(gfx);
    for (size_t i = 0; i < shaders->slots.count; i++) {
        shader_slot *shader = lti_slots_at(&shaders->slots, i);
        drop_program(gfx, shader);
        lt_free(shader->uniforms);
    }
    lt_free(shaders->slots.items);
    lt_free(shaders->shadings);
    lt_free(shaders->values);
}

lt_shader lti_shader_reserve(lt_gfx *gfx)
{
    if (gfx->device && !gfx->device->calls->compile && !gfx->shaders.told_of_device) {
        gfx->shaders.told_of_device = true;
        lt_log(LT_LOG_WARNING,
               "shaders need .renderer = LT_RENDERER_OPENGL in the lt_game; drawing without them");
    }
    const shader_slot *shader = lti_slots_take(&gfx->shaders.slots);
    return (lt_shader){ shader ? shader->slot.id : 0 };
}

void lti_gfx_excuse_shaders(lt_gfx *gfx)
{
    gfx->shaders.told_of_device = true;
}

bool lti_shader_exists(const lt_gfx *gfx, lt_shader shader)
{
    return find(gfx, shader) != NULL;
}

bool lt_shader_ready(const lt_gfx *gfx, lt_shader shader)
{
    const shader_slot *found = find(gfx, shader);
    return found && found->program;
}

bool lti_shader_fill(lt_gfx *gfx, lt_shader shader, const char *name, const char *source)
{
    shader_slot *found = find(gfx, shader);
    lti_device *device = gfx->device;
    if (!found)
        return lt_fail("%s: the shader has been released", name);
    if (!device || !device->calls->compile)
        return true;
    size_t size = strlen(source) + 1;
    char *copy = lt_realloc(NULL, size, 1);
    lti_program *program = copy ? device->calls->compile(device, name, source) : NULL;
    if (!program) {
        lt_free(copy);
        return false;
    }
    drop_program(gfx, found);
    found->program = program;
    found->source = memcpy(copy, source, size);
    for (size_t i = 0; i < found->uniform_count; i++)
        found->uniforms[i].socket =
            device->calls->find_socket(device, program, found->uniforms[i].name);
    return true;
}

lt_shader lt_shader_create(lt_gfx *gfx, const char *source)
{
    lt_shader shader = source ? lti_shader_reserve(gfx) : (lt_shader){ 0 };
    if (!source)
        lt_fail("lt_shader_create was given no source");
    if (shader.id && lti_shader_fill(gfx, shader, "shader", source))
        return shader;
    lt_log(LT_LOG_ERROR, "%s", lt_error());
    lt_shader_destroy(gfx, shader);
    return (lt_shader){ 0 };
}

void lt_shader_destroy(lt_gfx *gfx, lt_shader shader)
{
    shader_slot *found = find(gfx, shader);
    if (!found)
        return;
    drop_program(gfx, found);
    lt_free(found->uniforms);
    lti_slots_release(&gfx->shaders.slots, &found->slot);
}

void lt_frame_set_shader(lt_frame *frame, lt_shader shader)
{
    if (shader.id != frame->pen.shader.id)
        frame->batch.open = NULL;
    frame->pen.shader = shader;
}

static uniform *add_uniform(lt_gfx *gfx, shader_slot *shader, const char *name)
{
    if (strlen(name) > LT_MAX_UNIFORM_NAME) {
        lt_fail("a uniform's name can have %d bytes, and %.80s has more", LT_MAX_UNIFORM_NAME,
                name);
        return NULL;
    }
    uniform *uniforms = lti_array_grow(shader->uniforms, &shader->uniform_capacity,
                                       shader->uniform_count + 1, sizeof *uniforms);
    if (!uniforms)
        return NULL;
    shader->uniforms = uniforms;
    uniform *added = &uniforms[shader->uniform_count++];
    *added = (uniform){ .socket = { .location = -1 } };
    SDL_strlcpy(added->name, name, sizeof added->name);
    if (shader->program)
        added->socket = gfx->device->calls->find_socket(gfx->device, shader->program, name);
    return added;
}

/* A driver drops a uniform that is declared and not used, which is no mistake of the caller's. */
static bool is_in_source(const char *source, const char *name)
{
    size_t length = strcspn(name, "[.");
    for (const char *word = source; *word; word++) {
        const char *start = word;
        while (SDL_isalnum((unsigned char)*word) || *word == '_')
            word++;
        if (length > 0 && (size_t)(word - start) == length && memcmp(start, name, length) == 0)
            return true;
        if (!*word)
            break;
    }
    return false;
}

static bool check_uniform(const shader_slot *shader, const uniform *u)
{
    static const char *const kinds[] = { "an image", "1 number", "2 numbers", "3 numbers",
                                         "4 numbers" };
    if (u->socket.location < 0)
        return !shader->program || is_in_source(shader->source, u->name) ||
               lt_fail("the shader has no uniform named %s", u->name);
    if (u->socket.count < 0)
        return lt_fail("the uniform %s must be a float, vec2, vec3, vec4, int, bool or sampler2D",
                       u->name);
    return u->socket.count == u->count || lt_fail("the uniform %s takes %s, and was given %s",
                                                  u->name, kinds[u->socket.count], kinds[u->count]);
}

/* The uniform, for its value to be filled in; NULL if there is no such shader. */
static uniform *change_uniform(lt_frame *frame, lt_shader handle, const char *name, int count)
{
    shader_slot *shader = find(frame->gfx, handle);
    if (!lti_frame_has(frame, name, "setting a uniform", "its name") || !shader)
        return NULL;
    uniform *u = NULL;
    for (size_t i = 0; i < shader->uniform_count && !u; i++)
        u = strcmp(shader->uniforms[i].name, name) == 0 ? &shader->uniforms[i] : NULL;
    u = u ? u : add_uniform(frame->gfx, shader, name);
    if (u)
        u->count = count;
    if (!u || !check_uniform(shader, u))
        lti_frame_complain(frame);
    shader->shading = 0;
    if (handle.id == frame->pen.shader.id)
        frame->batch.open = NULL;
    return u;
}

void lt_frame_set_uniform(lt_frame *frame, lt_shader shader, const char *name, const float *values,
                          size_t count)
{
    if (!lti_frame_has(frame, values, "lt_frame_set_uniform", "values"))
        return;
    if (count < 1 || count > 4) {
        lt_fail("a uniform takes 1 to 4 floats, not %zu; set an array's items one by one, as "
                "\"lights[2]\"",
                count);
        lti_frame_complain(frame);
        return;
    }
    uniform *u = change_uniform(frame, shader, name, (int)count);
    if (u)
        memcpy(u->numbers, values, count * sizeof *values);
}

void lt_frame_set_uniform_image(lt_frame *frame, lt_shader shader, const char *name, lt_image image,
                                lt_filter filter)
{
    uniform *u = change_uniform(frame, shader, name, 0);
    if (u) {
        u->image = image;
        u->filter = filter;
    }
}

/* False if there is nothing to give the program. */
static bool take_value(lt_frame *frame, const uniform *u, lti_value *value)
{
    if (u->socket.location < 0 || u->socket.count != u->count)
        return false;
    *value = (lti_value){ .socket = u->socket, .smooth = lti_is_smooth(frame, u->filter) };
    memcpy(value->numbers, u->numbers, sizeof value->numbers);
    if (u->count > 0)
        return true;
    lti_image *image = lti_image_to_show(frame, u->image);
    if (image)
        value->page =
            lti_image_copy(frame, image, (lti_copy_key){ .kind = LTI_COPY_STRAIGHT }).page;
    return value->page != NULL;
}

static bool make_room(lti_shaders *shaders, size_t value_count)
{
    lti_value *values = lti_array_grow(shaders->values, &shaders->value_capacity,
                                       shaders->value_count + value_count, sizeof *values);
    if (!values)
        return false;
    shaders->values = values;
    lti_shading *shadings = lti_array_grow(shaders->shadings, &shaders->shading_capacity,
                                           shaders->shading_count + 1, sizeof *shadings);
    if (shadings)
        shaders->shadings = shadings;
    return shadings != NULL;
}

uint32_t lti_shader_shading(lt_frame *frame, lt_shader shader)
{
    lti_shaders *shaders = &frame->gfx->shaders;
    shader_slot *found = find(frame->gfx, shader);
    if (!found || !found->program)
        return 0;
    if (found->shading && found->shading_era == shaders->era)
        return found->shading;
    if (!make_room(shaders, found->uniform_count)) {
        lti_frame_complain(frame);
        return 0;
    }
    lti_shading shading = { .program = found->program, .first_value = shaders->value_count };
    for (size_t i = 0; i < found->uniform_count; i++)
        shaders->value_count +=
            take_value(frame, &found->uniforms[i], &shaders->values[shaders->value_count]);
    shading.value_count = shaders->value_count - shading.first_value;
    shaders->shadings[shaders->shading_count++] = shading;
    found->shading_era = shaders->era;
    return found->shading = (uint32_t)shaders->shading_count;
}

bool lti_shading_shows(const lti_shaders *shaders, uint32_t shading, const lti_image *image)
{
    for (size_t i = 0; shading && i < shaders->shadings[shading - 1].value_count; i++) {
        const lti_page *page = shaders->values[shaders->shadings[shading - 1].first_value + i].page;
        if (page && lti_image_is_on(image, page))
            return true;
    }
    return false;
}

void lt_frame_add_effect(lt_frame *frame, lt_shader shader)
{
    lti_shaders *shaders = &frame->gfx->shaders;
    if (!lti_frame_is_open(frame))
        return;
    if (shaders->effect_count == LT_MAX_EFFECTS) {
        lt_fail("a frame can have %d effects", LT_MAX_EFFECTS);
        lti_frame_complain(frame);
        return;
    }
    uint32_t shading = lti_shader_shading(frame, shader);
    if (shading)
        shaders->effects[shaders->effect_count++] = shading;
}

static bool apply_effect(lt_frame *frame, uint32_t shading)
{
    lt_gfx *gfx = frame->gfx;
    lti_place *picture = &gfx->shaders.picture;
    SDL_Rect viewport = frame->desc.viewport;
    if (picture->rect.w != viewport.w || picture->rect.h != viewport.h)
        lti_place_retire(gfx, picture);
    if (!picture->page &&
        !lti_atlas_take(&gfx->atlas, LTI_PAGE_CANVAS, viewport.w, viewport.h, picture))
        return false;
    lti_quad quad = lti_quad_of(*picture, lti_edges_of(viewport), LT_WHITE);
    lti_run grab = { .target = picture->page, .clip = viewport, .mix = LTI_MIX_GRAB };
    lti_run show = { .page = picture->page,
                     .clip = viewport,
                     .shading = shading,
                     .mix = LTI_MIX_REPLACE,
                     .smooth = true };
    return lti_frame_add_pass(frame, &grab, &quad) && lti_frame_add_pass(frame, &show, &quad);
}

void lti_frame_apply_effects(lt_frame *frame)
{
    lti_shaders *shaders = &frame->gfx->shaders;
    for (size_t i = 0; i < shaders->effect_count && !SDL_RectEmpty(&frame->desc.viewport); i++) {
        if (!apply_effect(frame, shaders->effects[i]))
            lti_frame_complain(frame);
    }
    shaders->effect_count = 0;
}
