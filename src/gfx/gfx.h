/* What the runtime and the asset loader need of drawing, beyond its public headers. All of it is
 * for the main thread. Pictures are made with premultiplied alpha. */
#ifndef LATIDO_GFX_GFX_H
#define LATIDO_GFX_GFX_H

#include <latido/gfx.h>

#include <SDL3/SDL.h>

enum {
    LTI_LOGGED_CAMERAS = 32
};

/* The cameras that one frame set, in order. Once it is closed, a frame gets them in place of its
 * own. */
typedef struct lti_camera_log {
    lt_camera cameras[LTI_LOGGED_CAMERAS];
    int count, next;
    bool is_closed;
} lti_camera_log;

typedef struct lti_frame_desc {
    lt_vec2 size;        /* logical; (0, 0) means the viewport's size */
    SDL_Rect viewport;   /* in output pixels; no size means the whole output */
    lt_color background; /* the bars are black, or transparent if this has an alpha of 0 */
    bool pixel_art;
    float alpha;
    uint64_t tick;
    double seconds; /* game time drawn */
    float dt;       /* game seconds since the last frame; ages the particles */
    lt_vec2 mouse_motion;
    lti_camera_log *cameras; /* or NULL */
    int top_scene;
    unsigned local_seats;
    void *user;
    const void *level;
    int scene;
    bool hurried; /* another frame follows, so large glyphs may take a few to become sharp */
} lti_frame_desc;

/* The renderer may be NULL; if not, it must outlive the result. NULL on failure. */
lt_gfx *lti_gfx_create(SDL_Renderer *renderer);
void lti_gfx_destroy(lt_gfx *gfx);

/* The same on any device, or none. It takes the device over, even if it fails. */
struct lti_device;
lt_gfx *lti_gfx_create_on(struct lti_device *device);

/* The two steps that begin a frame. The first may wait for the screen; the second is never NULL. */
void lti_gfx_clear(lt_gfx *gfx, const lti_frame_desc *desc);
lt_frame *lti_gfx_start(lt_gfx *gfx);

static inline lt_frame *lti_gfx_begin(lt_gfx *gfx, const lti_frame_desc *desc)
{
    lti_gfx_clear(gfx, desc);
    return lti_gfx_start(gfx);
}

/* Has the device draw the frame; the caller presents. SDL's renderer is left with no target,
 * viewport or clip. False if something could not be drawn, which has been logged already. */
bool lti_gfx_end(lt_frame *frame);

/* What the last frame drew there, before it is presented. It needs a device. NULL on failure. */
SDL_Surface *lti_gfx_read(lt_gfx *gfx, SDL_Rect rect);

/* Puts all that follows on top of all that came before, with default settings, for this scene. */
void lti_frame_restart(lt_frame *frame, int scene);

/* The same, but after the effects, and from here on the frame is the whole output, bars too, and a
 * unit is `scale` pixels. lt_frame_size() tells how large that is. */
void lti_frame_overlay(lt_frame *frame, float scale);

/* Ages the particles without a frame: a headless run calls it each tick, so that its screenshot
 * shows the right ones. lt_particles_clear() drops them. */
void lti_particles_advance(lt_gfx *gfx, float seconds);

/* For SDL_EVENT_RENDER_DEVICE_RESET, between frames. Glyphs and lt_image_create() images come back
 * by themselves and canvases are cleared. Images filled by lti_image_upload() are loading again,
 * and need a new upload. */
void lti_gfx_reset_device(lt_gfx *gfx);

/* An image that is loading. Zero on failure. lt_image_destroy() releases it at any stage. */
lt_image lti_image_reserve(lt_gfx *gfx);

/* Whether the handle is still live. */
bool lti_image_exists(const lt_gfx *gfx, lt_image image);

/* The bytes of the texture that the first upload of such an image would make; 0 if it needs none.
 */
size_t lti_gfx_texture_size(lt_gfx *gfx, int width, int height);

/* Uploads row_count rows from first_row on. `pixels` is the whole picture, as for
 * lt_image_create(), and is not kept. Slices come in order; one with a first_row of 0 starts anew,
 * at any size. The image shows what it showed before until the last row is in. */
bool lti_image_upload(lt_gfx *gfx, lt_image image, int width, int height, const void *pixels,
                      int first_row, int row_count);

/* Drops its pixels and shows the stand-in, until the next whole upload. */
void lti_image_break(lt_gfx *gfx, lt_image image);

/* A font that is loading. Zero on failure. lt_font_destroy() releases it at any stage. */
lt_font lti_font_reserve(lt_gfx *gfx);
bool lti_font_exists(const lt_gfx *gfx, lt_font font);

/* Gives a font its file, or a new one. It takes over `bytes`, from lt_alloc(), even if it fails;
 * then the font stays as it was. */
bool lti_font_fill(lt_gfx *gfx, lt_font font, void *bytes, size_t size);

/* Drops its file, so that the default font stands in. */
void lti_font_break(lt_gfx *gfx, lt_font font);

/* A shader that is loading. Zero on failure. lt_shader_destroy() releases it at any stage. */
lt_shader lti_shader_reserve(lt_gfx *gfx);
bool lti_shader_exists(const lt_gfx *gfx, lt_shader shader);

/* Gives a shader its source, or a new one. If that fails, with an error that starts with `name`,
 * the shader stays as it was. */
bool lti_shader_fill(lt_gfx *gfx, lt_shader shader, const char *name, const char *source);

/* The game has asked for OpenGL, so if there are no shaders the advice to do so is left out. */
void lti_gfx_excuse_shaders(lt_gfx *gfx);

#endif
