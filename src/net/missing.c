/* net.h in a build that lacks its libraries. */
#include <latido/net.h>

static bool refuse(lt_transport *transport)
{
    *transport = (lt_transport){ 0 };
    return lt_fail("online play needs ENet and libsodium, and this build of Latido was made "
                   "without them (on Debian: libenet-dev and libsodium-dev)");
}

bool lt_net_host(const char *address, const lt_net_desc *desc, lt_transport *transport)
{
    (void)address, (void)desc;
    return refuse(transport);
}

bool lt_net_join(const char *invite, const lt_net_desc *desc, lt_transport *transport)
{
    (void)invite, (void)desc;
    return refuse(transport);
}

const char *lt_net_invite(const lt_transport *transport)
{
    (void)transport;
    return "";
}

const char *lt_net_problem(const lt_transport *transport)
{
    (void)transport;
    return NULL;
}

bool lt_net_relayed(const lt_transport *transport, int peer)
{
    (void)transport, (void)peer;
    return false;
}
