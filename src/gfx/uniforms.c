/* A shader's uniforms, and the shadings that keep their values for the quads in the queue. */
#include "gfx/state.h"

#include <string.h>

static lti_uniform *add_uniform(lt_gfx *gfx, lti_shader *shader, const char *name)
{
    if (strlen(name) > LT_MAX_UNIFORM_NAME) {
        lt_fail("a uniform's name can have %d bytes, and %.80s has more", LT_MAX_UNIFORM_NAME,
                name);
        return NULL;
    }
    lti_uniform *uniforms = lti_array_grow(shader->uniforms, &shader->uniform_capacity,
                                           shader->uniform_count + 1, sizeof *uniforms);
    if (!uniforms)
        return NULL;
    shader->uniforms = uniforms;
    lti_uniform *added = &uniforms[shader->uniform_count++];
    *added = (lti_uniform){ .socket = { .location = -1 } };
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

static bool check_uniform(const lti_shader *shader, const lti_uniform *u)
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

void lti_shader_connect_uniforms(lt_gfx *gfx, lti_shader *shader)
{
    for (size_t i = 0; i < shader->uniform_count; i++) {
        lti_uniform *u = &shader->uniforms[i];
        u->socket = gfx->device->calls->find_socket(gfx->device, shader->program, u->name);
        if (!check_uniform(shader, u))
            lti_frame_complain(&gfx->frame);
    }
}

/* The uniform, for its value to be filled in; NULL if there is no such shader. */
static lti_uniform *change_uniform(lt_frame *frame, lt_shader handle, const char *name, int count)
{
    lti_shader *shader = lti_slots_find(&frame->gfx->shaders.slots, handle.id);
    if (!lti_frame_has(frame, name, "setting a uniform", "its name") || !shader)
        return NULL;
    lti_uniform *u = NULL;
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
    lti_uniform *u = change_uniform(frame, shader, name, (int)count);
    if (u)
        memcpy(u->numbers, values, count * sizeof *values);
}

void lt_frame_set_uniform_image(lt_frame *frame, lt_shader shader, const char *name, lt_image image,
                                lt_filter filter)
{
    lti_uniform *u = change_uniform(frame, shader, name, 0);
    if (u) {
        u->image = image;
        u->filter = filter;
    }
}

/* False if there is nothing to give the program. */
static bool take_value(lt_frame *frame, const lti_uniform *u, lti_value *value)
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
    lti_shader *found = lti_slots_find(&shaders->slots, shader.id);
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
