#include "place.h"

#include <string.h>

static bool is_name_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
           c == '-' || c == '_';
}

bool lti_place_parse(const char *text, size_t length, lti_place *place)
{
    *place = (lti_place){ 0 };
    size_t port_at = length;
    while (port_at > 0 && text[port_at - 1] != ':')
        port_at--;
    size_t name_length = port_at ? port_at - 1 : 0;
    if (name_length > LTI_MAX_HOST_NAME)
        return lt_fail("an address has at most %d characters", LTI_MAX_HOST_NAME);
    for (size_t i = 0; i < name_length; i++)
        if (!is_name_character(text[i]))
            return lt_fail("\"%.*s\" is neither an IPv4 address nor a name", (int)name_length,
                           text);
    memcpy(place->name, text, name_length);

    uint32_t port = 0;
    bool valid = port_at < length;
    for (size_t i = port_at; valid && i < length; i++) {
        port = port * 10 + (uint32_t)(text[i] & 15);
        valid = text[i] >= '0' && text[i] <= '9' && port <= UINT16_MAX;
    }
    if (!valid)
        return lt_fail("\"%.*s\" does not end in a port, which is a number up to 65535",
                       (int)(length < 300 ? length : 300), text);
    place->port = (uint16_t)port;
    return true;
}

void lti_address_format(lti_address address, char text[LTI_ADDRESS_TEXT_BYTES])
{
    const uint8_t *ip = address.ip;
    snprintf(text, LTI_ADDRESS_TEXT_BYTES, "%u.%u.%u.%u:%u", ip[0], ip[1], ip[2], ip[3],
             address.port);
}
