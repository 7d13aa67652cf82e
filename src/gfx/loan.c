#include "gfx/device/sdl.h"
#include "gfx/state.h"

#include <string.h>

/* A renderer keeps its surface for life, and the game's textures live in the renderer, so there is
 * room for the window to grow. Memory that is never drawn on is never touched. */
enum {
    ROOMY_SIDE = 5120
};

void lti_loan_free(lti_loan *loan)
{
    if (loan->renderer)
        SDL_DestroyRenderer(loan->renderer);
    SDL_DestroySurface(loan->surface);
    lt_free(loan->pixels);
    *loan = (lti_loan){ 0 };
}

static bool make_renderer(lti_loan *loan, SDL_Rect output)
{
    int width = SDL_max(output.w, ROOMY_SIDE), height = SDL_max(output.h, ROOMY_SIDE);
    loan->pixels = lt_realloc(NULL, (size_t)width * (size_t)height, 4);
    if (!loan->pixels)
        return false;
    loan->surface =
        SDL_CreateSurfaceFrom(width, height, SDL_PIXELFORMAT_RGBA32, loan->pixels, width * 4);
    loan->renderer = loan->surface ? SDL_CreateSoftwareRenderer(loan->surface) : NULL;
    if (loan->renderer)
        return true;
    lti_loan_free(loan);
    lt_fail("cannot make a renderer: %s", SDL_GetError());
    return false;
}

static uint32_t *pixel_at(const lti_loan *loan, int x, int y)
{
    return loan->pixels + (ptrdiff_t)y * loan->surface->w + x;
}

static void wipe(const lti_loan *loan, SDL_Rect area)
{
    for (int y = area.y; y < area.y + area.h; y++)
        memset(pixel_at(loan, area.x, y), 0, (size_t)area.w * 4);
}

SDL_Renderer *lti_loan_lend(lt_frame *frame)
{
    lti_loan *loan = &frame->gfx->loan;
    lti_loan_collect(frame);
    if (!loan->renderer && !make_renderer(loan, frame->output)) {
        lti_frame_complain(frame);
        return NULL;
    }
    SDL_Rect all = frame->pen.target ? frame->pen.viewport : frame->output;
    SDL_Point size = { SDL_min(all.w, loan->surface->w), SDL_min(all.h, loan->surface->h) };
    if (size.x != loan->size.x || size.y != loan->size.y)
        wipe(loan, (SDL_Rect){ 0, 0, size.x, size.y });
    loan->size = size;
    loan->target = frame->pen.target;
    loan->out = true;
    lti_sdl_aim(loan->renderer, NULL);
    SDL_SetRenderViewport(loan->renderer, &(SDL_Rect){ 0, 0, size.x, size.y });
    return loan->renderer;
}

static SDL_Rect find_drawn(const lti_loan *loan)
{
    SDL_Rect drawn = { 0 };
    for (int y = 0; y < loan->size.y; y++) {
        const uint32_t *row = pixel_at(loan, 0, y);
        int first = 0, end = loan->size.x;
        if (end == 0 || (!row[0] && memcmp(row, row + 1, (size_t)(end - 1) * 4) == 0))
            continue;
        while (!row[first])
            first++;
        while (!row[end - 1])
            end--;
        SDL_Rect before = drawn;
        SDL_GetRectUnion(&before, &(SDL_Rect){ first, y, end - first, 1 }, &drawn);
    }
    return drawn;
}

static bool queue_picture(lt_frame *frame, const lti_loan *loan, SDL_Rect drawn)
{
    lt_gfx *gfx = frame->gfx;
    lti_place place;
    if (!lti_atlas_take(&gfx->atlas, LTI_PAGE_IMAGES, drawn.w, drawn.h, &place))
        return false;
    lti_run run = { .page = place.page, .target = loan->target, .clip = drawn };
    lti_quad quad = lti_quad_of(place, lti_edges_of(drawn), LT_WHITE);
    bool ok = lti_atlas_write_premultiplied(&gfx->atlas, place,
                                            (const uint8_t *)pixel_at(loan, drawn.x, drawn.y),
                                            (size_t)loan->surface->pitch) &&
              lti_frame_add_pass(frame, &run, &quad);
    lti_place_retire(gfx, &place);
    return ok;
}

void lti_loan_collect(lt_frame *frame)
{
    lti_loan *loan = &frame->gfx->loan;
    if (!loan->out)
        return;
    loan->out = false;
    SDL_FlushRenderer(loan->renderer);
    SDL_Rect drawn = find_drawn(loan);
    if (!SDL_RectEmpty(&drawn) && !queue_picture(frame, loan, drawn))
        lti_frame_complain(frame);
    wipe(loan, drawn);
}
