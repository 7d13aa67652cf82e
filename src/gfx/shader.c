/* Shader handles: their programs come, are replaced, and go. */
#include "gfx/state.h"

#include <string.h>

static lti_shader *find(const lt_gfx *gfx, lt_shader shader)
{
    return lti_slots_find(&gfx->shaders.slots, shader.id);
}

void lti_shaders_init(lti_shaders *shaders)
{
    shaders->slots.item_size = sizeof(lti_shader);
}

void lti_shaders_outdate(lt_gfx *gfx)
{
    gfx->shaders.era++;
    gfx->frame.batch.open = NULL;
}

/* One that this frame has used is freed with the frame's shadings. */
static void drop_program(lt_gfx *gfx, lti_shader *shader)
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
        lti_shader *shader = lti_slots_at(&shaders->slots, i);
        drop_program(gfx, shader);
        lt_free(shader->uniforms);
    }
    lt_free(shaders->slots.items);
    lt_free(shaders->shadings);
    lt_free(shaders->values);
}

static bool can_compile(const lt_gfx *gfx)
{
    return gfx->device && gfx->device->calls->compile;
}

lt_shader lti_shader_reserve(lt_gfx *gfx)
{
    if (!can_compile(gfx) && !gfx->shaders.told_of_device) {
        gfx->shaders.told_of_device = true;
        lt_log(LT_LOG_WARNING,
               "shaders need .renderer = LT_RENDERER_OPENGL in the lt_game; drawing without them");
    }
    const lti_shader *shader = lti_slots_take(&gfx->shaders.slots);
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
    const lti_shader *found = find(gfx, shader);
    return found && found->program;
}

/* GLSL allows no byte order mark, and the device gives the version and the precision. Every line
 * keeps its number. */
static void blank_heading(char *source)
{
    if (strncmp(source, "\xef\xbb\xbf", 3) == 0)
        memset(source, ' ', 3);
    for (char *at = source; *at; at += strcspn(at, "\r\n")) {
        at += strspn(at, " \t\r\n");
        if (strncmp(at, "#version", strlen("#version")) == 0)
            memset(at, ' ', strcspn(at, "/\r\n"));
        else if (strncmp(at, "precision ", strlen("precision ")) == 0 &&
                 at[strcspn(at, ";\r\n")] == ';')
            memset(at, ' ', strcspn(at, ";") + 1);
    }
}

bool lti_shader_fill(lt_gfx *gfx, lt_shader shader, const char *name, const char *source)
{
    lti_shader *found = find(gfx, shader);
    lti_device *device = gfx->device;
    if (!found)
        return lt_fail("%s: the shader has been released", name);
    if (!can_compile(gfx))
        return true;
    size_t size = strlen(source) + 1;
    char *copy = lt_realloc(NULL, size, 1);
    if (!copy)
        return false;
    blank_heading(memcpy(copy, source, size));
    lti_program *program = device->calls->compile(device, name, copy);
    if (!program) {
        lt_free(copy);
        return false;
    }
    drop_program(gfx, found);
    found->program = program;
    found->source = copy;
    lti_shader_connect_uniforms(gfx, found);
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
    lti_shader *found = find(gfx, shader);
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
