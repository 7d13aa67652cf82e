/* A small screen to draw on, whose pixels can be read back. */
#ifndef LATIDO_TESTS_GFX_SCREEN_H
#define LATIDO_TESTS_GFX_SCREEN_H

#include "gfx/gfx.h"
#include "support/test.h"

enum {
    SCREEN_WIDTH = 256,
    SCREEN_HEIGHT = 128
};

#define RED 0xff0000ffu
#define GREEN 0x00ff00ffu
#define BLUE 0x0000ffffu
#define MAGENTA 0xff00ffffu
#define WHOLE ((lt_rect){ 0, 0, 0, 0 })

#define SCREEN_TEST(name) cmocka_unit_test_setup_teardown(name, screen_set_up, screen_tear_down)
#define assert_color(color, expected) check_color(color, expected, __FILE__, __LINE__)
#define assert_pixel(x, y, expected) assert_color(pixel(x, y), expected)

extern SDL_Renderer *renderer; /* NULL on the OpenGL device */
extern lt_gfx *gfx;            /* a new one for each test */
extern int log_lines;          /* since the test began */
extern char last_log[1024];

/* On the CPU device. The argument "bgra" gives it the order of channels that most windows have.
 * "gl" is the OpenGL device, "gles" the same on what WebGL 2 offers, and any other argument names
 * one of SDL's renderers. False if there is none. */
bool screen_open(int argc, char **argv);
int screen_close(int status);
bool screen_is_software(void);
bool screen_has_shaders(void);
lt_gfx *screen_create_gfx(void);
int screen_set_up(void **fixture);
int screen_tear_down(void **fixture);

/* A black frame with a unit to a pixel. */
lt_frame *begin(void);
lt_frame *begin_with(lti_frame_desc desc);

/* Ends the frame and reads its pixels. Returns what lti_gfx_end() did. */
bool finish(lt_frame *frame);

lt_color pixel(int x, int y);
int count_pixels(lt_color color);
uint64_t picture_hash(void);

/* The sum of the red channel, in pixels: the area that white or red covers. */
double ink(void);

/* The box around all that is not black, and the red channel's centre of mass. */
SDL_Rect ink_bounds(void);
lt_vec2 ink_center(void);

lt_image image_of(int width, int height, const lt_color *colors);
lt_image plain_image(int width, int height, lt_color color);

/* Each channel may be off by 2, as renderers round differently. */
void check_color(lt_color color, lt_color expected, const char *file, int line);

#endif
