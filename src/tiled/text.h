/* Text on its way in, which an editor may have saved in any encoding. */
#ifndef LATIDO_TILED_TEXT_H
#define LATIDO_TILED_TEXT_H

#include <latido/base.h>

/* Replaces a block from lt_alloc, which has a zero after it, with one in UTF-8, unless it is that
 * already. */
bool lti_text_make_utf8(char **text, size_t *size);

#endif
