#include <latido/base.h>

uint32_t lt_utf8_next(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    uint32_t first = bytes[0];
    *text += first != 0;
    if (first < 0x80)
        return first;
    if (first < 0xc2 || first > 0xf4)
        return LT_UTF8_INVALID;
    int length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    /* The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF. */
    unsigned low = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    unsigned high = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    uint32_t character = first & (0x7fu >> length);
    for (int i = 1; i < length; i++, ++*text) {
        if (bytes[i] < low || bytes[i] > high)
            return LT_UTF8_INVALID;
        character = character << 6 | (bytes[i] & 0x3fu);
        low = 0x80;
        high = 0xbf;
    }
    return character;
}

size_t lt_utf8_encode(uint32_t character, char bytes[4])
{
    static const uint32_t lead[] = { 0, 0xc0, 0xe0, 0xf0 };
    if (character > 0x10ffff || (character >= 0xd800 && character <= 0xdfff))
        character = 0xfffd;
    size_t more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    for (size_t i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(lead[more] | character);
    return more + 1;
}
