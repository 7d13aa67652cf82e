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

/* Hyphens, dashes, and Chinese and Japanese, which have no spaces. */
static inline bool lti_unicode_may_end_line(uint32_t c)
{
    return c == '-' || c == 0x2010 || c == 0x2013 || c == 0x2014 || (c >= 0x3000 && c <= 0x9fff);
}

#endif
