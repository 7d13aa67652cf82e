/* Tells the player what a match is waiting for, and why it has ended. */
#include "app/online/online.h"
#include "gfx/gfx.h"

#include <latido/net.h>

#define PANEL_WIDTH 620.0f
#define MARGIN 20.0f
#define LONG_STALL_NS SDL_MS_TO_NS(500) /* a shorter one passes before it can be read */

typedef struct notice {
    char heading[96], reason[512];
    const char *detail, *hint;
    bool detail_is_invite;
    float progress; /* below 0 for no bar */
} notice;

void lti_online_offer_invite(lti_online *online, const lti_display *display)
{
    online->copied = online->role == LT_MATCH_HOST && *online->invite && display->on_screen &&
                     SDL_SetClipboardText(online->invite);
}

static bool has_stalled_long(lti_online *online, const lt_match_status *status)
{
    if (!status->stalled)
        online->stalled_since_ns = 0;
    else if (online->stalled_since_ns == 0)
        online->stalled_since_ns = lt_now_ns();
    return status->stalled && lt_now_ns() - online->stalled_since_ns > (int64_t)LONG_STALL_NS;
}

/* An error is worded to follow a colon in the log. */
static const char *as_sentence(notice *says, const char *reason)
{
    SDL_utf8strlcpy(says->reason, reason, sizeof says->reason);
    says->reason[0] = (char)SDL_toupper(says->reason[0]);
    return says->reason;
}

static void describe_waiting(const lti_online *online, const lt_match_status *status, notice *says)
{
    snprintf(says->heading, sizeof says->heading, "Waiting for players: %d of %d", status->machines,
             status->machines_wanted);
    if (online->role != LT_MATCH_HOST || !online->net.poll)
        return;
    const char *problem = lt_net_problem(&online->net);
    says->detail = problem ? as_sentence(says, problem) : online->invite;
    says->detail_is_invite = !problem;
    if (!problem)
        says->hint = online->copied ? "Send them this invite: it is on the clipboard. Esc leaves."
                                    : "Send them this invite. Esc leaves.";
}

/* False if there is nothing to say. */
static bool describe(lti_online *online, const lt_match_status *status, notice *says)
{
    *says = (notice){ .detail = "", .hint = "Esc leaves.", .progress = -1 };
    const char *heading = NULL;
    switch (status->phase) {
    case LT_MATCH_CONNECTING:
        heading = "Connecting...";
        break;
    case LT_MATCH_LOADING:
    case LT_MATCH_WAITING:
        describe_waiting(online, status, says);
        return true;
    case LT_MATCH_CATCHING_UP:
        heading = "Catching up with the match...";
        says->progress = status->progress;
        break;
    case LT_MATCH_PLAYING:
        heading = has_stalled_long(online, status) ? "Waiting for the connection..." : NULL;
        says->hint = "";
        break;
    case LT_MATCH_ENDING:
        break;
    case LT_MATCH_ENDED:
        heading = status->end == LT_MATCH_FINISHED ? NULL
                  : status->seats                  ? "The match is over"
                                                   : "Could not join";
        says->detail = as_sentence(says, status->reason);
        says->hint = "Press Enter.";
        break;
    }
    SDL_strlcpy(says->heading, heading ? heading : "", sizeof says->heading);
    return heading != NULL;
}

static void draw_panel(lt_frame *frame, const notice *says)
{
    lt_vec2 size = lt_frame_size(frame);
    float width = fminf(PANEL_WIDTH, size.x - MARGIN), inner = width - 2 * MARGIN;
    const char *lines[] = { says->heading, says->detail, says->hint };
    lt_text_style styles[] = {
        { .size = 22, .color = LT_WHITE },
        { .size = 17, .color = says->detail_is_invite ? LT_YELLOW : LT_WHITE },
        { .size = 13, .color = LT_RGB(170, 178, 192) },
    };
    float heights[3], height = says->progress < 0 ? MARGIN : 2 * MARGIN;
    for (size_t i = 0; i < SDL_arraysize(lines); i++) {
        styles[i].align = LT_ALIGN_CENTER;
        styles[i].wrap_width = inner;
        heights[i] =
            *lines[i] ? lt_text_measure(lt_frame_gfx(frame), &styles[i], lines[i]).y + MARGIN : 0;
        height += heights[i];
    }
    lt_rect panel = { (size.x - width) / 2, (size.y - height) / 2, width, height };
    lt_draw_rect(frame, (lt_rect){ 0, 0, size.x, size.y }, LT_RGBA(0, 0, 0, 120));
    lt_draw_rounded(frame, panel, 10, LT_RGBA(22, 26, 38, 245));
    lt_vec2 at = { size.x / 2, panel.y + MARGIN };
    for (size_t i = 0; i < SDL_arraysize(lines); i++) {
        lt_draw_text(frame, &styles[i], at, lines[i]);
        at.y += heights[i];
    }
    if (says->progress >= 0) {
        lt_draw_rect(frame, (lt_rect){ panel.x + MARGIN, at.y, inner, 4 }, LT_RGB(60, 66, 82));
        lt_draw_rect(frame, (lt_rect){ panel.x + MARGIN, at.y, inner * says->progress, 4 },
                     LT_BLUE);
    }
}

void lti_online_draw(lti_online *online, const lti_display *display, lt_frame *frame)
{
    if (!online->match || !display->on_screen)
        return;
    lt_match_status status = lti_online_describe(online);
    notice says;
    bool has_notice = describe(online, &status, &says);
    if (online->game->renderer == LT_RENDERER_NONE) { /* only the title can say anything */
        char title[2 * LTI_INVITE_SIZE];
        snprintf(title, sizeof title, has_notice ? "%s | %s %s" : "%s", online->game->title,
                 says.heading, says.detail);
        if (has_notice || online->titled)
            SDL_SetWindowTitle(display->on_screen, title);
        online->titled = has_notice;
    } else if (has_notice) {
        lti_frame_overlay(frame, fmaxf(SDL_GetWindowDisplayScale(display->on_screen), 1));
        draw_panel(frame, &says);
    }
}
