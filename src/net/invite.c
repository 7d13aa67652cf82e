#include "invite.h"

#include <string.h>

#define FORM "an invite looks like ADDRESS:PORT/XXXX-XXXX-XXXX-XXXX"

enum {
    CODE_LENGTH = LTI_CODE_BYTES * 8 / 5,
    MAX_TEXT = 4096
};

/* Crockford's base 32, which has no I, L, O or U. */
static const char digits[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

static char to_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

/* The length of a space at the start, also of the kinds that chat programs put in. */
static size_t space_length(const char *text)
{
    static const char *const spaces[] = { " ",        "\t",           "\r",          "\n",
                                          "\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF" };
    for (size_t i = 0; i < sizeof spaces / sizeof *spaces; i++)
        if (strncmp(text, spaces[i], strlen(spaces[i])) == 0)
            return strlen(spaces[i]);
    return 0;
}

/* Copies the text without its spaces, and returns the part that is the invite. */
static const char *tidy(const char *text, char copy[MAX_TEXT + 1])
{
    size_t length = 0;
    while (*text) {
        size_t space = space_length(text);
        if (!space)
            copy[length++] = *text;
        text += space ? space : 1;
    }
    copy[length] = '\0';

    const char *start = strrchr(copy, '#');
    start = start ? start + 1 : copy;
    const char *equals = strchr(start, '='); /* a link's "#watch=" */
    start = equals ? equals + 1 : start;
    /* The whole line that a host prints. */
    bool has_label = strncmp(start, "invite:", 7) == 0 && strchr(start + 7, ':');
    return has_label ? start + 7 : start;
}

static bool parse_code(const char *text, uint8_t code[LTI_CODE_BYTES])
{
    int count = 0;
    for (; *text; text++) {
        char c = to_upper(*text);
        if (c == '-')
            continue;
        const char *digit = strchr(digits, c == 'O' ? '0' : c == 'I' || c == 'L' ? '1' : c);
        if (!digit)
            return lt_fail(
                "the invite is mistyped: character %d of its code is none that a code has",
                count + 1);
        for (int bit = 0; bit < 5 && count < CODE_LENGTH; bit++) {
            int at = count * 5 + bit;
            code[at / 8] |= (uint8_t)(((digit - digits) >> bit & 1) << at % 8);
        }
        count++;
    }
    return count == CODE_LENGTH ||
           lt_fail("the invite is mistyped: its code has %d characters and not %d", count,
                   CODE_LENGTH);
}

bool lti_invite_parse(const char *text, lti_invite *invite)
{
    *invite = (lti_invite){ 0 };
    if (strlen(text) > MAX_TEXT)
        return lt_fail("that is too long for an invite: " FORM);
    char copy[MAX_TEXT + 1];
    const char *start = tidy(text, copy), *slash = strchr(start, '/');
    if (!slash)
        return lt_fail("that is not an invite, for it has no code: " FORM);
    if (!lti_place_parse(start, (size_t)(slash - start), &invite->place))
        return lt_fail("that is not an invite: %s; " FORM, lt_error());
    if (!invite->place.name[0] || !invite->place.port)
        return lt_fail("that is not an invite, for it lacks an address or a port: " FORM);
    return parse_code(slash + 1, invite->code);
}

bool lti_invite_format(const lti_invite *invite, const char *page, char text[LTI_INVITE_BYTES])
{
    size_t page_length = strcspn(page, "#");
    if (page_length > LTI_MAX_PAGE)
        return lt_fail("a page's URL has at most %d characters", LTI_MAX_PAGE);
    for (size_t i = 0; i < page_length; i++)
        if ((unsigned char)page[i] <= ' ')
            return lt_fail("a page's URL has no spaces or control codes");

    char *at = text + snprintf(text, LTI_INVITE_BYTES, "%.*s%s%s:%u/", (int)page_length, page,
                               page_length ? "#" : "", invite->place.name, invite->place.port);
    for (int i = 0; i < CODE_LENGTH; i++) {
        int digit = 0;
        for (int bit = 0; bit < 5; bit++)
            digit |= (invite->code[(i * 5 + bit) / 8] >> (i * 5 + bit) % 8 & 1) << bit;
        if (i > 0 && i % 4 == 0)
            *at++ = '-';
        *at++ = digits[digit];
    }
    *at = '\0';
    return true;
}
