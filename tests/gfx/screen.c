#include "gfx/screen.h"

#include "gfx/device/device.h"

SDL_Renderer *renderer;
lt_gfx *gfx;
int log_lines;
char last_log[1024];

static SDL_Surface *surface;
static SDL_Window *gl_window;
static bool gl_is_shared; /* one of the two runs takes each way */
static uint8_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH][4];

static void count_log(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level;
    SDL_strlcpy(last_log, message, sizeof last_log);
    log_lines++;
}

static bool open_gl(bool es)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    gl_is_shared = es;
    gl_window = SDL_CreateWindow("", SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_OPENGL);
    return gl_window && SDL_GL_CreateContext(gl_window);
}

bool screen_open(int argc, char **argv)
{
    lt_set_log(count_log, NULL);
    if (argc < 2 || strcmp(argv[1], "bgra") == 0) {
        surface = SDL_CreateSurface(SCREEN_WIDTH, SCREEN_HEIGHT,
                                    argc < 2 ? SDL_PIXELFORMAT_RGBA32 : SDL_PIXELFORMAT_BGRA32);
        renderer = SDL_CreateSoftwareRenderer(surface);
        if (!renderer)
            abort();
        return true;
    }
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (!SDL_Init(SDL_INIT_VIDEO))
        return false;
    if (strcmp(argv[1], "gl") == 0 || strcmp(argv[1], "gles") == 0)
        return open_gl(argv[1][2] != 0);
    renderer = SDL_CreateRenderer(SDL_CreateWindow("", SCREEN_WIDTH, SCREEN_HEIGHT, 0), argv[1]);
    return renderer != NULL;
}

int screen_close(int status)
{
    SDL_DestroyRenderer(renderer);
    SDL_DestroySurface(surface);
    SDL_Quit();
    return status;
}

bool screen_is_software(void)
{
    return surface != NULL;
}

bool screen_has_shaders(void)
{
    return gl_window != NULL;
}

lt_gfx *screen_create_gfx(void)
{
    if (!gl_window)
        return lti_gfx_create(renderer);
    lti_device *device = lti_gl_device_create(gl_window, gl_is_shared);
    return device ? lti_gfx_create_on(device) : NULL;
}

int screen_set_up(void **fixture)
{
    (void)fixture;
    log_lines = 0;
    gfx = screen_create_gfx();
    if (!gfx)
        print_error("%s\n", lt_error());
    return gfx ? 0 : -1;
}

int screen_tear_down(void **fixture)
{
    (void)fixture;
    lti_gfx_destroy(gfx);
    return 0;
}

lt_frame *begin_with(lti_frame_desc desc)
{
    desc.background = desc.background ? desc.background : LT_BLACK;
    return lti_gfx_begin(gfx, &desc);
}

lt_frame *begin(void)
{
    return begin_with((lti_frame_desc){ 0 });
}

bool finish(lt_frame *frame)
{
    bool ok = lti_gfx_end(frame);
    SDL_Surface *read = lti_gfx_read(gfx, (SDL_Rect){ 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT });
    assert_non_null(read);
    if (gl_window)
        assert_int_equal(((unsigned (*)(void))SDL_GL_GetProcAddress("glGetError"))(), 0);
    assert_true(SDL_ConvertPixels(SCREEN_WIDTH, SCREEN_HEIGHT, read->format, read->pixels,
                                  read->pitch, SDL_PIXELFORMAT_RGBA32, pixels, sizeof pixels[0]));
    SDL_DestroySurface(read);
    return ok;
}

lt_color pixel(int x, int y)
{
    const uint8_t *at = pixels[y][x];
    return LT_RGBA(at[0], at[1], at[2], at[3]);
}

int count_pixels(lt_color color)
{
    int count = 0;
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        count += pixel(i % SCREEN_WIDTH, i / SCREEN_WIDTH) == color;
    return count;
}

uint64_t picture_hash(void)
{
    return lt_hash(0, pixels, sizeof pixels);
}

double ink(void)
{
    double sum = 0;
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        sum += ((const uint8_t *)pixels)[(size_t)i * 4];
    return sum / 255;
}

SDL_Rect ink_bounds(void)
{
    SDL_Rect bounds = { 0 };
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
        SDL_Rect before = bounds, dot = { i % SCREEN_WIDTH, i / SCREEN_WIDTH, 1, 1 };
        if (pixel(dot.x, dot.y) >> 8)
            SDL_GetRectUnion(&before, &dot, &bounds);
    }
    return bounds;
}

lt_vec2 ink_center(void)
{
    double across = 0, down = 0, total = ink() * 255;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            across += (x + 0.5) * pixels[y][x][0];
            down += (y + 0.5) * pixels[y][x][0];
        }
    }
    return (lt_vec2){ (float)(across / total), (float)(down / total) };
}

static lt_image make_image(int width, int height, const lt_color *colors, size_t step)
{
    size_t count = (size_t)width * (size_t)height;
    uint32_t *bytes = malloc(count * 4);
    assert_non_null(bytes);
    for (size_t i = 0; i < count; i++)
        bytes[i] = SDL_Swap32BE(colors[i * step]);
    lt_image image = lt_image_create(gfx, width, height, bytes);
    free(bytes);
    return image;
}

lt_image image_of(int width, int height, const lt_color *colors)
{
    return make_image(width, height, colors, 1);
}

lt_image plain_image(int width, int height, lt_color color)
{
    return make_image(width, height, &color, 0);
}

void check_color(lt_color color, lt_color expected, const char *file, int line)
{
    for (int shift = 0; shift < 32; shift += 8) {
        if (abs((int)(color >> shift & 255) - (int)(expected >> shift & 255)) > 2) {
            print_error("the colour is %08x, not %08x\n", (unsigned)color, (unsigned)expected);
            _fail(file, line);
        }
    }
}
