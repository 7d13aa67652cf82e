/* browsers.h in a build that cannot serve them. */
#include "browsers.h"

relay_browsers *relay_browsers_create(const lti_place *listen, relay_rooms *rooms, int first,
                                      int capacity, const relay_limits *limits)
{
    (void)listen, (void)rooms, (void)first, (void)capacity, (void)limits;
    lt_fail("serving browsers needs a POSIX system, wslay and libmd, which this build lacks");
    return NULL;
}

void relay_browsers_destroy(relay_browsers *all)
{
    (void)all;
}

bool relay_browsers_are_built(void)
{
    return false;
}

lti_address relay_browsers_address(const relay_browsers *all)
{
    (void)all;
    return (lti_address){ 0 };
}

void relay_browsers_wait(relay_browsers *all, lti_links *links, int milliseconds)
{
    (void)all, (void)links, (void)milliseconds;
}

void relay_browsers_read(relay_browsers *all, int64_t now_ns)
{
    (void)all, (void)now_ns;
}

void relay_browsers_write(relay_browsers *all)
{
    (void)all;
}

bool relay_browsers_send(relay_browsers *all, int member, const uint8_t *data, size_t size)
{
    (void)all, (void)member, (void)data, (void)size;
    return false;
}

void relay_browsers_close(relay_browsers *all, int member)
{
    (void)all, (void)member;
}
