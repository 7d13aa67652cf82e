/* A bare window, drawn on by SDL_GPU. Latido runs the loop and the game presents. The arrow keys
 * move a square, which is a blit of one white pixel, so that the example needs no shaders. */
#include <latido/latido.h>

#include <SDL3/SDL.h>

#define SPEED 0.6f /* windows a second */

typedef struct world {
    lt_vec2 at; /* from -0.5 to 0.5 */
} world;

typedef struct renderer {
    SDL_GPUDevice *device;
    SDL_GPUTexture *pixel;
    bool vsync;
    lt_vec2 square; /* what draw leaves for present */
} renderer;

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    lt_vec2 to = lt_add2(w->at, lt_scale2(lt_stick(tick, 0), SPEED * lt_dt(tick)));
    w->at = (lt_vec2){ lt_clamp(to.x, -0.5f, 0.5f), lt_clamp(to.y, -0.5f, 0.5f) };
    if (lt_pressed(tick, 0, LT_BACK))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

static bool setup(lt_app *app, void *user)
{
    renderer *r = user;
    if (!lt_app_window(app)) /* --headless */
        return true;
    r->device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV | SDL_GPU_SHADERFORMAT_DXIL |
                                        SDL_GPU_SHADERFORMAT_MSL,
                                    false, NULL);
    if (!r->device)
        return lt_fail("there is no device for SDL_GPU: %s", SDL_GetError());
    r->vsync = true; /* as a swapchain starts */
    r->pixel = SDL_CreateGPUTexture(
        r->device, &(SDL_GPUTextureCreateInfo){ .format = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
                                                .usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET |
                                                         SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                                .width = 1,
                                                .height = 1,
                                                .layer_count_or_depth = 1,
                                                .num_levels = 1 });
    return (r->pixel && SDL_ClaimWindowForGPUDevice(r->device, lt_app_window(app))) ||
           lt_fail("SDL_GPU cannot draw on the window: %s", SDL_GetError());
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    renderer *r = lt_frame_user(frame);
    r->square = lt_lerp2(a->at, b->at, lt_alpha(frame));
}

/* The swapchain is the game's, so the game follows --fps. */
static void follow_frame_limit(lt_app *app, renderer *r)
{
    bool vsync = lt_app_fps(app) == LT_FPS_VSYNC;
    if (vsync != r->vsync)
        SDL_SetGPUSwapchainParameters(
            r->device, lt_app_window(app), SDL_GPU_SWAPCHAINCOMPOSITION_SDR,
            vsync ? SDL_GPU_PRESENTMODE_VSYNC : SDL_GPU_PRESENTMODE_IMMEDIATE);
    r->vsync = vsync;
}

static void blit_square(SDL_GPUCommandBuffer *commands, const renderer *r, SDL_GPUBlitRegion screen)
{
    SDL_GPUColorTargetInfo white = { .texture = r->pixel,
                                     .clear_color = { 1, 1, 1, 1 },
                                     .load_op = SDL_GPU_LOADOP_CLEAR };
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(commands, &white, 1, NULL));
    SDL_GPUBlitRegion square = { .texture = screen.texture };
    square.w = square.h = SDL_min(screen.w, screen.h) / 10;
    square.x = (Uint32)((r->square.x + 0.5f) * (float)(screen.w - square.w));
    square.y = (Uint32)((r->square.y + 0.5f) * (float)(screen.h - square.h));
    SDL_BlitGPUTexture(commands, &(SDL_GPUBlitInfo){ .source = { r->pixel, .w = 1, .h = 1 },
                                                     .destination = square,
                                                     .load_op = SDL_GPU_LOADOP_CLEAR,
                                                     .clear_color = { 0.1f, 0.2f, 0.4f, 1 } });
}

/* Whatever waits for the screen belongs here, where Latido does not count it as work. */
static void present(lt_app *app, void *user)
{
    renderer *r = user;
    follow_frame_limit(app, r);
    SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(r->device);
    if (!commands)
        return;
    SDL_GPUBlitRegion screen = { 0 };
    if (SDL_WaitAndAcquireGPUSwapchainTexture(commands, lt_app_window(app), &screen.texture,
                                              &screen.w, &screen.h) &&
        screen.texture)
        blit_square(commands, r, screen);
    SDL_SubmitGPUCommandBuffer(commands);
}

static void cleanup(lt_app *app, void *user)
{
    renderer *r = user;
    if (!r->device)
        return;
    SDL_ReleaseGPUTexture(r->device, r->pixel);
    SDL_ReleaseWindowFromGPUDevice(r->device, lt_app_window(app));
    SDL_DestroyGPUDevice(r->device);
}

int main(int argc, char **argv)
{
    renderer r = { 0 };
    lt_game game = { .title = "Bare window",
                     .state_size = sizeof(world),
                     .update = update,
                     .draw = draw,
                     .user = &r,
                     .setup = setup,
                     .cleanup = cleanup,
                     .renderer = LT_RENDERER_NONE,
                     .present = present };
    return lt_run(&game, argc, argv);
}
