#include "app/debug/ghosts.h"

enum {
    NEAREST_OPACITY = 170,
    FARTHEST_OPACITY = 90
};

static void drop_pictures(lti_ghosts *ghosts)
{
    while (ghosts->count > 0)
        SDL_DestroySurface(ghosts->pictures[--ghosts->count]);
}

void lti_ghosts_clear(lti_ghosts *ghosts, lt_gfx *gfx)
{
    drop_pictures(ghosts);
    if (ghosts->of != 0)
        lt_image_destroy(gfx, ghosts->image);
    ghosts->image = (lt_image){ 0 };
    ghosts->of = 0;
}

static void take_picture(void *user)
{
    lti_ghosts *ghosts = user;
    ghosts->cameras.next = 0;
    SDL_Surface *drawn = ghosts->paint(ghosts->owner, &ghosts->cameras);
    SDL_Surface *picture = drawn ? SDL_ConvertSurface(drawn, SDL_PIXELFORMAT_RGBA8888) : NULL;
    SDL_DestroySurface(drawn);
    ghosts->cameras.is_closed = true;
    if (picture)
        ghosts->pictures[ghosts->count++] = picture;
}

/* The colour that more than half have, if there is one. */
static lt_color majority(const lt_color *colors, int count)
{
    lt_color leader = 0;
    for (int i = 0, lead = 0; i < count; i++) {
        leader = lead == 0 ? colors[i] : leader;
        lead += colors[i] == leader ? 1 : -1;
    }
    return leader;
}

static void compose_pixel(const lti_ghosts *ghosts, int x, int y, uint8_t pixel[4])
{
    lt_color colors[LTI_GHOST_COUNT + 1] = { 0 };
    for (int i = 0; i < ghosts->count; i++) {
        const SDL_Surface *picture = ghosts->pictures[i];
        const uint8_t *row = (const uint8_t *)picture->pixels + (ptrdiff_t)y * picture->pitch;
        SDL_memcpy(&colors[i], row + (ptrdiff_t)x * 4, sizeof *colors);
    }
    lt_color background = majority(colors, ghosts->count);
    int first = 0;
    while (first < ghosts->count && colors[first] == background)
        first++;
    if (first == 0 || first == ghosts->count) /* the present stays in front */
        return;
    for (int part = 0; part < 3; part++)
        pixel[part] = (uint8_t)(colors[first] >> (24 - 8 * part));
    pixel[3] =
        (uint8_t)(NEAREST_OPACITY - (NEAREST_OPACITY - FARTHEST_OPACITY) * first / ghosts->count);
}

static lt_image compose(const lti_ghosts *ghosts, lt_gfx *gfx)
{
    int width = ghosts->pictures[0]->w, height = ghosts->pictures[0]->h;
    uint8_t *pixels = lt_alloc((size_t)width * (size_t)height, 4), *pixel = pixels;
    for (int y = 0; pixels && y < height; y++) {
        for (int x = 0; x < width; x++, pixel += 4)
            compose_pixel(ghosts, x, y, pixel);
    }
    lt_image image = pixels ? lt_image_create(gfx, width, height, pixels) : (lt_image){ 0 };
    lt_free(pixels);
    return image;
}

void lti_ghosts_update(lti_ghosts *ghosts, lt_gfx *gfx, lt_timeline *timeline, uint64_t of)
{
    if (of == ghosts->of)
        return;
    lti_ghosts_clear(ghosts, gfx);
    ghosts->of = of;
    ghosts->cameras = (lti_camera_log){ 0 };
    take_picture(ghosts);
    if (ghosts->count == 1 && lt_timeline_preview(timeline, LTI_GHOST_COUNT, take_picture, ghosts))
        ghosts->image = compose(ghosts, gfx);
    drop_pictures(ghosts);
}

void lti_ghosts_draw(const lti_ghosts *ghosts, lt_frame *frame, SDL_Rect viewport)
{
    if (ghosts->image.id == 0)
        return;
    lti_frame_overlay(frame, 1);
    lt_draw_image(frame, ghosts->image, (lt_vec2){ (float)viewport.x, (float)viewport.y });
}
