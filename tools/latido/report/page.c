#include "page.h"

#include "shared/text.h"

#include <stdarg.h>

void page_add(page *out, const char *format, ...)
{
    if (out->failed)
        return;
    va_list values;
    va_start(values, format);
    size_t needed = out->size + (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    if (needed > out->room) {
        char *grown = lt_realloc(out->bytes, needed, 2);
        out->failed = !grown;
        if (!grown)
            return;
        out->bytes = grown;
        out->room = needed * 2;
    }
    va_start(values, format);
    out->size += (size_t)vsnprintf(out->bytes + out->size, out->room - out->size, format, values);
    va_end(values);
}

void page_add_text(page *out, const char *text)
{
    while (*text) {
        uint32_t character = text_next_shown(&text);
        const char *entity = character == '<'    ? "&lt;"
                             : character == '>'  ? "&gt;"
                             : character == '&'  ? "&amp;"
                             : character == '"'  ? "&quot;"
                             : character == '\'' ? "&#39;"
                                                 : NULL;
        char bytes[5] = "";
        lt_utf8_encode(character, bytes);
        page_add(out, "%s", entity ? entity : bytes);
    }
}

bool page_save(page *out, const char *path)
{
    bool saved = out->failed ? lt_fail("%s: %s", path, lt_error())
                             : lt_file_write(path, out->bytes, out->size);
    lt_free(out->bytes);
    *out = (page){ 0 };
    return saved;
}
