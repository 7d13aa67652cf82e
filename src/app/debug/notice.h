/* What `latido dev` has to say over the game: that a build is in, has failed, or has crashed. */
#ifndef LATIDO_APP_DEBUG_NOTICE_H
#define LATIDO_APP_DEBUG_NOTICE_H

#include <latido/gfx.h>

typedef struct lti_notice {
    char text[4096];
    bool is_error;    /* it stays until the next notice */
    int64_t until_ns; /* for any other */
} lti_notice;

void lti_notice_set(lti_notice *notice, bool is_error, const char *text);
bool lti_notice_shows(const lti_notice *notice);

/* In an overlay frame. */
void lti_notice_draw(const lti_notice *notice, lt_gfx *gfx, lt_frame *frame);

#endif
