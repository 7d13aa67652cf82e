#include "app/debug/notice.h"

#include <latido/loop.h>

#include <SDL3/SDL.h>

#define MARGIN 10.0f
#define TEXT_SIZE 13.0f
#define LEAST_NS ((int64_t)SDL_NS_PER_SECOND)
#define READING_NS_PER_BYTE ((int64_t)SDL_MS_TO_NS(40))
#define ERROR_COLOR LT_RGBA(96, 14, 20, 235)
#define SUCCESS_COLOR LT_RGBA(12, 70, 40, 220)

void lti_notice_set(lti_notice *notice, bool is_error, const char *text)
{
    SDL_strlcpy(notice->text, text, sizeof notice->text);
    notice->is_error = is_error;
    notice->until_ns =
        lt_now_ns() + LEAST_NS + READING_NS_PER_BYTE * (int64_t)SDL_strlen(notice->text);
}

bool lti_notice_shows(const lti_notice *notice)
{
    return *notice->text && (notice->is_error || lt_now_ns() < notice->until_ns);
}

void lti_notice_draw(const lti_notice *notice, lt_gfx *gfx, lt_frame *frame)
{
    lt_text_style style = { .size = TEXT_SIZE, .wrap_width = lt_frame_size(frame).x - 4 * MARGIN };
    lt_vec2 size = lt_text_measure(gfx, &style, notice->text);
    lt_draw_rounded(frame, (lt_rect){ MARGIN, MARGIN, size.x + 2 * MARGIN, size.y + 2 * MARGIN }, 6,
                    notice->is_error ? ERROR_COLOR : SUCCESS_COLOR);
    lt_draw_text(frame, &style, (lt_vec2){ 2 * MARGIN, 2 * MARGIN }, notice->text);
}
