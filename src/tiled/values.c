/* Attributes as numbers, flags, colours and strings. Nothing here asks the C locale. */
#include "tiled/loader.h"

#include <float.h>
#include <string.h>

enum {
    EXACT_POWER = 22,  /* the largest power of ten that a double holds exactly */
    MAX_EXPONENT = 999 /* beyond any double */
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

const char *lti_map_skip_space(const char *text)
{
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
        text++;
    return text;
}

/* One rounding, so the nearest double, for up to 15 digits and an exponent of up to 22. */
static double scaled(double value, int exponent)
{
    for (int left = exponent < 0 ? -exponent : exponent; left > 0 && value != 0;) {
        double power = 1;
        for (int i = 0; i < EXACT_POWER && left > 0; i++, left--)
            power *= 10;
        value = exponent < 0 ? value / power : value * power;
    }
    return value;
}

static const char *parse_exponent(const char *at, int *exponent)
{
    int sign = *at == '-' ? -1 : 1, value = 0;
    at += *at == '-' || *at == '+';
    if (!is_digit(*at))
        return NULL;
    for (; is_digit(*at); at++)
        value = value < MAX_EXPONENT ? value * 10 + (*at - '0') : value;
    *exponent += sign * value;
    return at;
}

const char *lti_map_parse_number(const char *text, double *number)
{
    const char *at = lti_map_skip_space(text);
    bool negative = *at == '-', in_fraction = false, has_digits = false;
    at += *at == '-' || *at == '+';
    uint64_t digits = 0;
    int exponent = 0;
    for (; is_digit(*at) || (*at == '.' && !in_fraction); at++) {
        if (*at == '.') {
            in_fraction = true;
        } else if (digits < UINT64_MAX / 10) {
            digits = digits * 10 + (uint64_t)(*at - '0');
            exponent -= in_fraction;
            has_digits = true;
        } else {
            exponent += !in_fraction;
        }
    }
    if (*at == 'e' || *at == 'E')
        at = parse_exponent(at + 1, &exponent);
    double value = scaled((double)digits, exponent);
    *number = negative && value != 0 ? -value : value;
    return at && has_digits && value <= DBL_MAX ? lti_map_skip_space(at) : NULL;
}

double lti_map_number(lti_map_loader *loader, const lti_map_node *node, const char *name,
                      double fallback)
{
    const char *text = lti_map_value(node, name, "");
    if (!*text)
        return fallback;
    double number = 0;
    const char *end = lti_map_parse_number(text, &number);
    if (end && !*end)
        return number;
    lti_map_fail(loader, node, "%s is \"%.40s\", which is not a number", name, text);
    return fallback;
}

float lti_map_float(lti_map_loader *loader, const lti_map_node *node, const char *name,
                    float fallback)
{
    double number = lti_map_number(loader, node, name, fallback);
    if (fabs(number) <= LTI_MAP_MAX_NUMBER)
        return (float)number;
    lti_map_fail(loader, node, "%s is %.40s, past the limit of %d", name,
                 lti_map_value(node, name, ""), LTI_MAP_MAX_NUMBER);
    return fallback;
}

int lti_map_int(lti_map_loader *loader, const lti_map_node *node, const char *name, int fallback,
                int low, int high)
{
    double number = lti_map_number(loader, node, name, fallback);
    if (number >= low && number <= high && number == floor(number))
        return (int)number;
    const char *text = lti_map_value(node, name, "");
    if (*text)
        lti_map_fail(loader, node, "%s is %.40s; the limit is a whole number from %d to %d", name,
                     text, low, high);
    else
        lti_map_fail(loader, node, "%s is missing", name);
    return low;
}

bool lti_map_bool(lti_map_loader *loader, const lti_map_node *node, const char *name, bool fallback)
{
    const char *text = lti_map_value(node, name, "");
    if (strcmp(text, "true") == 0 || strcmp(text, "1") == 0)
        return true;
    if (strcmp(text, "false") == 0 || strcmp(text, "0") == 0)
        return false;
    if (*text)
        lti_map_fail(loader, node, "%s is \"%.40s\", which is neither true nor false", name, text);
    return fallback;
}

lt_color lti_map_color(lti_map_loader *loader, const lti_map_node *node, const char *name,
                       lt_color fallback)
{
    const char *text = lti_map_value(node, name, "");
    if (!*text)
        return fallback;
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        lti_map_fail(loader, node, "%s is \"%.40s\", not #RRGGBB or #AARRGGBB", name, text);
        return fallback;
    }
    uint32_t argb = 0xFF; /* stays as the alpha of six digits */
    for (; *digits; digits++)
        argb = argb << 4 | (uint32_t)(is_digit(*digits) ? *digits - '0' : (*digits & 7) + 9);
    return argb << 8 | argb >> 24;
}

const char *lti_map_string(lti_map_loader *loader, const lti_map_node *node, const char *name,
                           const char *fallback)
{
    const char *text = lti_map_value(node, name, NULL);
    return text ? lti_map_keep_text(loader, text) : fallback;
}

const char *lti_map_class(lti_map_loader *loader, const lti_map_node *node, const char *fallback)
{
    const char *type = lti_map_string(loader, node, "class", "");
    if (!*type)
        type = lti_map_string(loader, node, "type", "");
    return *type ? type : fallback;
}
