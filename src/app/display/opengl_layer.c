/* The lt_draw_ calls over an OpenGL picture. SDL's software renderer draws them on a transparent
 * surface, and only the tiles that hold something are uploaded, blended and wiped. */
#include "app/display/opengl.h"

#include <string.h>

enum {
    TILE = 32,
    PIXEL_SIZE = 4,
    SMALLEST_SIDE = 4096, /* memory that is never drawn on is never touched, so room is cheap */
    LARGEST_SIDE = 8192
};

static const char vertex_shader[] =
    "#version 330 core\n"
    "uniform vec4 strip;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    uv = strip.xy + strip.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] = "#version 330 core\n"
                                      "uniform sampler2D layer;\n"
                                      "in vec2 uv;\n"
                                      "out vec4 color;\n"
                                      "void main() { color = texture(layer, uv); }\n";

static void attach(const lti_gl *gl, GLuint program, GLenum kind, const char *source)
{
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, 1, &source, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

static bool create_objects(lti_layer *layer, const lti_gl *gl)
{
    layer->program = gl->CreateProgram();
    attach(gl, layer->program, GL_VERTEX_SHADER, vertex_shader);
    attach(gl, layer->program, GL_FRAGMENT_SHADER, fragment_shader);
    gl->LinkProgram(layer->program);
    GLint linked = 0;
    gl->GetProgramiv(layer->program, GL_LINK_STATUS, &linked);
    if (!linked)
        return lt_fail("it cannot compile a GLSL 3.30 shader");
    layer->strip_uniform = gl->GetUniformLocation(layer->program, "strip");
    gl->GenVertexArrays(1, &layer->vertex_array);
    gl->GenTextures(1, &layer->texture);
    return true;
}

/* A renderer keeps its surface for life, and the game's images live in the renderer. So the surface
 * starts with room for the window to grow to any screen's size. */
static SDL_Point choose_room(const lti_display *display)
{
    SDL_Point room = { 1, 1 };
    SDL_GetWindowSizeInPixels(display->window, &room.x, &room.y);
    int count = 0;
    SDL_DisplayID *screens = display->headless ? NULL : SDL_GetDisplays(&count);
    for (int i = 0; screens && i < count; i++) {
        const SDL_DisplayMode *mode = SDL_GetDesktopDisplayMode(screens[i]);
        int side = mode ? (int)((float)SDL_max(mode->w, mode->h) * mode->pixel_density) : 0;
        room.x = room.y = SDL_max(room.x, SDL_clamp(side, SMALLEST_SIDE, LARGEST_SIDE));
    }
    SDL_free(screens);
    /* Rows that are a power of two apart would all share a few lines of the cache. */
    return (SDL_Point){ room.x + TILE / 2, room.y };
}

bool lti_layer_open(lti_layer *layer, const lti_gl *gl, lti_display *display)
{
    SDL_Point room = choose_room(display);
    layer->strips =
        lt_alloc((size_t)(room.x / TILE + 1) * (size_t)(room.y / TILE + 1), sizeof *layer->strips);
    layer->pixels = lt_realloc(NULL, (size_t)room.x * (size_t)room.y, PIXEL_SIZE);
    if (!layer->strips || !layer->pixels)
        return false;
    layer->surface = display->surface = SDL_CreateSurfaceFrom(
        room.x, room.y, SDL_PIXELFORMAT_ARGB8888, layer->pixels, room.x * PIXEL_SIZE);
    display->renderer = layer->surface ? SDL_CreateSoftwareRenderer(layer->surface) : NULL;
    return display->renderer ? create_objects(layer, gl) : lt_fail("%s", SDL_GetError());
}

void lti_layer_close(lti_layer *layer)
{
    lt_free(layer->strips);
    lt_free(layer->pixels);
}

static uint32_t *pixel_at(const lti_layer *layer, int x, int y)
{
    return layer->pixels + (ptrdiff_t)y * layer->surface->w + x;
}

static void wipe(lti_layer *layer, SDL_Rect area)
{
    for (int y = area.y; y < area.y + area.h; y++)
        memset(pixel_at(layer, area.x, y), 0, (size_t)area.w * PIXEL_SIZE);
}

void lti_layer_begin(lti_layer *layer, SDL_Point output, lti_frame_desc *desc)
{
    /* A window that outgrows the surface gets a stretched layer. */
    int shrink =
        1 + SDL_max((output.x - 1) / layer->surface->w, (output.y - 1) / layer->surface->h);
    SDL_Point size = { SDL_max(output.x / shrink, 1), SDL_max(output.y / shrink, 1) };
    if (size.x != layer->size.x || size.y != layer->size.y)
        wipe(layer, (SDL_Rect){ 0, 0, size.x, size.y });
    layer->size = desc->layer_size = size;
    SDL_Rect all = desc->viewport;
    desc->viewport = (SDL_Rect){ all.x / shrink, all.y / shrink, all.w / shrink, all.h / shrink };
}

static bool is_blank(const lti_layer *layer, SDL_Rect tile)
{
    static const uint32_t nothing[TILE];
    for (int y = tile.y; y < tile.y + tile.h; y++) {
        if (memcmp(pixel_at(layer, tile.x, y), nothing, (size_t)tile.w * PIXEL_SIZE) != 0)
            return false;
    }
    return true;
}

/* Joins the tiles that hold something into strips, and counts those. */
static int find_strips(lti_layer *layer, SDL_Rect area)
{
    int count = 0, right = area.x + area.w, bottom = area.y + area.h;
    for (int y = area.y; y < bottom; y += TILE) {
        SDL_Rect *strip = NULL;
        for (int x = area.x; x < right; x += TILE) {
            SDL_Rect tile = { x, y, SDL_min(TILE, right - x), SDL_min(TILE, bottom - y) };
            if (is_blank(layer, tile)) {
                strip = NULL;
            } else if (strip) {
                strip->w += tile.w;
            } else {
                strip = &layer->strips[count++];
                *strip = tile;
            }
        }
    }
    return count;
}

static void upload(lti_layer *layer, const lti_gl *gl, int count)
{
    gl->BindTexture(GL_TEXTURE_2D, layer->texture);
    if (layer->texture_size.x != layer->size.x || layer->texture_size.y != layer->size.y) {
        layer->texture_size = layer->size;
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, layer->size.x, layer->size.y, 0, GL_BGRA,
                       GL_UNSIGNED_INT_8_8_8_8_REV, NULL);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, layer->surface->w);
    for (int i = 0; i < count; i++) {
        SDL_Rect strip = layer->strips[i];
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, strip.x, strip.y, strip.w, strip.h, GL_BGRA,
                          GL_UNSIGNED_INT_8_8_8_8_REV, pixel_at(layer, strip.x, strip.y));
        wipe(layer, strip);
    }
}

void lti_layer_show(lti_layer *layer, const lti_gl *gl, SDL_Rect drawn)
{
    SDL_Rect area = { 0 };
    if (!SDL_GetRectIntersection(&drawn, &(SDL_Rect){ 0, 0, layer->size.x, layer->size.y }, &area))
        return;
    int count = find_strips(layer, area);
    upload(layer, gl, count); /* all before any is drawn, or each would wait for the last */
    gl->UseProgram(layer->program);
    gl->BindVertexArray(layer->vertex_array);
    gl->Enablei(GL_BLEND, 0);
    gl->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    float width = (float)layer->size.x, height = (float)layer->size.y;
    for (int i = 0; i < count; i++) {
        SDL_Rect strip = layer->strips[i];
        gl->Uniform4f(layer->strip_uniform, (float)strip.x / width, (float)strip.y / height,
                      (float)strip.w / width, (float)strip.h / height);
        gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
}
