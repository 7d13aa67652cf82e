/* An HTML page built in memory, so that it can replace its file in one step. */
#ifndef LATIDO_TOOL_PAGE_H
#define LATIDO_TOOL_PAGE_H

#include <latido/base.h>

/* Zero is an empty page. After a failure, adding does nothing and page_save reports it. */
typedef struct page {
    char *bytes;
    size_t size, room;
    bool failed;
} page;

/* Adds markup. Nothing from the capture or the command line may go through here. */
void page_add(page *out, const char *format, ...) LT_PRINTF(2, 3);

/* Adds anyone's text, escaped. */
void page_add_text(page *out, const char *text);

/* Writes the page and frees it. */
bool page_save(page *out, const char *path);

#endif
