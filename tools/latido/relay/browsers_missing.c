/* browsers.h in a build that cannot serve them. */
#include "browsers.h"

relay_browsers *relay_browsers_create(const lti_place *listen, relay_rooms *rooms, int first,
                                      int capacity, const relay_limits *limits)
{
    (void)listen, (void)rooms, (void)first, (void)capacity, (void)limits;
    lt_fail("serving browsers needs a POSIX system, wslay and libmd, which this build lacks");
    return NULL;
}

void relay_browsers_destroy(relay_browsers *browsers)
{
    (void)browsers;
}

bool relay_browsers_are_built(void)
{
    return false;
}

lti_address relay_browsers_address(const relay_browsers *browsers)
{
    (void)browsers;
    return (lti_address){ 0 };
}

void relay_browsers_wait(relay_browsers *browsers, lti_links *links, int milliseconds)
{
    (void)browsers, (void)links, (void)milliseconds;
}

void relay_browsers_read(relay_browsers *browsers, int64_t now_ns)
{
    (void)browsers, (void)now_ns;
}

void relay_browsers_write(relay_browsers *browsers)
{
    (void)browsers;
}

bool relay_browsers_send(relay_browsers *browsers, int member, const uint8_t *data, size_t size)
{
    (void)browsers, (void)member, (void)data, (void)size;
    return false;
}

void relay_browsers_close(relay_browsers *browsers, int member)
{
    (void)browsers, (void)member;
}
