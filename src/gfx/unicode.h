/* The little of Unicode that laying out text needs. */
#ifndef LATIDO_GFX_UNICODE_H
#define LATIDO_GFX_UNICODE_H

#include <latido/base.h>

/* The single character for a letter followed by a combining accent, or 0. */
uint32_t lti_unicode_compose(uint32_t letter, uint32_t accent);

static inline bool lti_unicode_is_accent(uint32_t c)
{
    return c >= 0x300 && c <= 0x36f;
}

/* Controls, the soft hyphen, joiners and direction marks, variation selectors, the byte-order mark.
 */
static inline bool lti_unicode_is_invisible(uint32_t c)
{
    return (c < 0x20 && c != '\t') || (c >= 0x7f && c < 0xa0) || c == 0xad ||
           (c >= 0x200b && c <= 0x200f) || c == 0x2060 || (c >= 0xfe00 && c <= 0xfe0f) ||
           c == 0xfeff;
}

/* Those that a line may break at, down to the one with no width. */
static inline bool lti_unicode_is_space(uint32_t c)
{
    return c == ' ' || c == '\t' || c == 0x200b || c == 0x3000;
}

#define LTI_MINUS_SIGN 0x2212u

/* Whether a line may break between two characters, which have spaces between them or none. */
bool lti_unicode_may_break(uint32_t before, bool has_gap, uint32_t after);

#endif
