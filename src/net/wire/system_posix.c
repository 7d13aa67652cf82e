#define _DEFAULT_SOURCE  /* NOLINT(bugprone-reserved-identifier) */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "system.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

const char *lti_socket_failure(void)
{
    return errno == EADDRINUSE      ? LTI_PORT_IN_USE
           : errno == EACCES        ? LTI_PORT_FORBIDDEN
           : errno == EADDRNOTAVAIL ? LTI_NOT_OUR_ADDRESS
                                    : strerror(errno);
}

/* Tells the real network from a container's bridge. Only Linux has this table. */
static bool has_default_route(const char *interface)
{
    FILE *routes = fopen("/proc/net/route", "r");
    if (!routes)
        return false;
    bool found = false;
    char line[256], name[32], destination[16];
    while (!found && fgets(line, sizeof line, routes))
        found = sscanf(line, "%31s %15s", name, destination) == 2 && strcmp(name, interface) == 0 &&
                strcmp(destination, "00000000") == 0;
    fclose(routes);
    return found;
}

bool lti_own_ip(uint8_t ip[4])
{
    struct ifaddrs *list;
    if (getifaddrs(&list) != 0)
        return false;
    int best = 0;
    for (const struct ifaddrs *each = list; each; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            !(each->ifa_flags & IFF_RUNNING) || each->ifa_flags & IFF_LOOPBACK)
            continue;
        int rank = 1 + !(each->ifa_flags & IFF_POINTOPOINT) + 2 * has_default_route(each->ifa_name);
        if (rank > best) {
            best = rank;
            memcpy(ip, &((const struct sockaddr_in *)(const void *)each->ifa_addr)->sin_addr, 4);
        }
    }
    freeifaddrs(list);
    return best > 0;
}
