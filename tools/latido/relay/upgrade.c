#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "upgrade.h"

#include <sodium.h>
#include <strings.h>
#include <sys/types.h>

#include <sha1.h>

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
#define KEY_LENGTH 24

typedef struct span {
    const char *at;
    size_t length;
} span;

/* The last item of the last such header, or an empty span. */
static span header(const char *text, const char *name)
{
    span found = { "", 0 };
    size_t length = strlen(name);
    for (const char *line = strstr(text, "\r\n"); line && line[2] != '\r';
         line = strstr(line + 2, "\r\n")) {
        if (strncasecmp(line + 2, name, length) != 0 || line[2 + length] != ':')
            continue;
        const char *start = line + 3 + length, *end = start + strcspn(start, "\r");
        while (end > start && strchr(" \t", end[-1]))
            end--;
        for (found.at = end; found.at > start && !strchr(" \t,", found.at[-1]);)
            found.at--;
        found.length = (size_t)(end - found.at);
    }
    return found;
}

static bool has(const char *text, const char *name, const char *value)
{
    span found = header(text, name);
    return found.length == strlen(value) && strncasecmp(found.at, value, found.length) == 0;
}

static const char *find_fault(const char *text)
{
    if (strncmp(text, "GET ", 4) != 0 || !has(text, "Upgrade", "websocket") ||
        !has(text, "Sec-WebSocket-Version", "13") ||
        header(text, "Sec-WebSocket-Key").length != KEY_LENGTH)
        return "this is a Latido relay, which takes only WebSockets";
    if (!has(text, "Sec-WebSocket-Protocol", LTI_WEBSOCKET_PROTOCOL))
        return "this relay speaks only the protocol " LTI_WEBSOCKET_PROTOCOL;
    return NULL;
}

static void grant(const char *text, relay_upgrade *upgrade)
{
    SHA1_CTX sha;
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1Init(&sha);
    SHA1Update(&sha, (const uint8_t *)header(text, "Sec-WebSocket-Key").at, KEY_LENGTH);
    SHA1Update(&sha, (const uint8_t *)KEY_SUFFIX, strlen(KEY_SUFFIX));
    SHA1Final(digest, &sha);
    char accept[32];
    sodium_bin2base64(accept, sizeof accept, digest, sizeof digest, sodium_base64_VARIANT_ORIGINAL);
    snprintf(upgrade->response, sizeof upgrade->response,
             "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             "Sec-WebSocket-Accept: %s\r\nSec-WebSocket-Protocol: " LTI_WEBSOCKET_PROTOCOL
             "\r\n\r\n",
             accept);

    span from = header(text, "X-Forwarded-For");
    if (from.length < RELAY_NAME_BYTES &&
        strspn(from.at, "0123456789abcdefABCDEF.:") == from.length)
        memcpy(upgrade->forwarded_for, from.at, from.length);
}

bool relay_upgrade_read(const char *text, relay_upgrade *upgrade)
{
    *upgrade = (relay_upgrade){ 0 };
    bool is_whole = strstr(text, "\r\n\r\n") != NULL;
    if (!is_whole && strlen(text) < RELAY_MAX_REQUEST)
        return false;
    upgrade->refusal = is_whole ? find_fault(text) : "the request is too long";
    if (upgrade->refusal)
        snprintf(upgrade->response, sizeof upgrade->response,
                 "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nContent-Length: %zu\r\n"
                 "Connection: close\r\n\r\n%s\n",
                 strlen(upgrade->refusal) + 1, upgrade->refusal);
    else
        grant(text, upgrade);
    return true;
}
