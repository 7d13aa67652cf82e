#include "system.h"

#include <latido/base.h>

#include <string.h>
#include <winsock2.h>

#include <iphlpapi.h>

const char *lti_socket_failure(void)
{
    int error = WSAGetLastError();
    return error == WSAEADDRINUSE      ? LTI_PORT_IN_USE
           : error == WSAEACCES        ? LTI_PORT_FORBIDDEN
           : error == WSAEADDRNOTAVAIL ? LTI_NOT_OUR_ADDRESS
                                       : "Windows gave no socket";
}

bool lti_own_ip(uint8_t ip[4])
{
    ULONG size = 1 << 17; /* for some hundreds of adapters */
    ULONG flags = GAA_FLAG_INCLUDE_GATEWAYS | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    IP_ADAPTER_ADDRESSES *list = lt_alloc(1, size);
    int best = 0;
    if (list && GetAdaptersAddresses(AF_INET, flags, NULL, list, &size) == NO_ERROR)
        for (const IP_ADAPTER_ADDRESSES *each = list; each; each = each->Next) {
            if (each->OperStatus != IfOperStatusUp || each->IfType == IF_TYPE_SOFTWARE_LOOPBACK ||
                !each->FirstUnicastAddress)
                continue;
            int rank = each->FirstGatewayAddress ? 2 : 1; /* a virtual machine's adapter has none */
            const void *address = each->FirstUnicastAddress->Address.lpSockaddr;
            if (rank > best) {
                best = rank;
                memcpy(ip, &((const struct sockaddr_in *)address)->sin_addr, 4);
            }
        }
    lt_free(list);
    return best > 0;
}
