/* The relay's WebSocket side, byte by byte. tests/platforms has a real browser. */
#include "support/test.h"

#include "net/wire/bytes.h"
#include "relay/server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

/* The key is the example of RFC 6455. */
#define REQUEST                                                                            \
    "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nupgrade:  WebSocket \r\nConnection: Upgrade\r\n" \
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
#define PROTOCOL "Sec-WebSocket-Protocol: latido-1\r\n"

static relay_server *server;
static int64_t now_ns;
static char log_text[4096], got[4096];
static int sockets[8], socket_count;

static void keep_line(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level;
    size_t length = strlen(log_text);
    snprintf(log_text + length, sizeof log_text - length, "%s\n", message);
}

static int set_up(void **fixture)
{
    (void)fixture;
    log_text[0] = '\0';
    now_ns = 1;
    server = relay_server_create(
        &(relay_server_desc){ { "127.0.0.1", 0 }, true, NULL, RELAY_DEFAULT_LIMITS });
    return !server;
}

static int tear_down(void **fixture)
{
    (void)fixture;
    while (socket_count)
        close(sockets[--socket_count]);
    relay_server_destroy(server);
    return 0;
}

static void serve(int64_t ms)
{
    now_ns += ms * LTI_MS;
    for (int i = 0; i < 4; i++) {
        relay_server_wait(server, 1);
        relay_server_work(server, now_ns);
    }
}

static void put(int socket, const void *bytes, size_t size)
{
    assert_int_equal(send(socket, bytes, size, MSG_NOSIGNAL), size);
    serve(0);
}

static ssize_t get(int socket)
{
    memset(got, 0, sizeof got);
    return recv(socket, got, sizeof got - 1, MSG_DONTWAIT);
}

static int call(const char *request)
{
    int fd = sockets[socket_count++] = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = { .sin_family = AF_INET,
                                   .sin_port = htons(relay_server_websocket(server).port),
                                   .sin_addr = { htonl(INADDR_LOOPBACK) } };
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof(int));
    put(fd, request, 10);
    put(fd, request + 10, strlen(request) - 10);
    get(fd);
    return fd;
}

/* A binary frame with a mask of zeros. */
static void put_message(int socket, const uint8_t *message, uint8_t size)
{
    uint8_t frame[128] = { 0x82, 0x80 | size };
    memcpy(frame + 6, message, size);
    put(socket, frame, 6u + size);
}

static int open_room(const char *request, uint8_t id)
{
    int host = call(request);
    put_message(host, (const uint8_t[LTI_ROOM_OPEN_BYTES]){ LTI_ROOM_OPEN, 0, id },
                LTI_ROOM_OPEN_BYTES);
    assert_int_equal(get(host), 3);
    return host;
}

TEST(two_browsers_meet_in_a_room)
{
    int host = open_room(REQUEST PROTOCOL "\r\n", 1), guest = call(REQUEST PROTOCOL "\r\n");
    assert_contains(got, "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n");
    put_message(guest, (const uint8_t[LTI_ROOM_JOIN_BYTES]){ LTI_ROOM_JOIN, 0, 1 },
                LTI_ROOM_JOIN_BYTES);
    assert_int_equal(get(host), 2 + LTI_ROOM_ARRIVED_BYTES);
    put_message(guest, (const uint8_t *)"\x40hello", 6);
    get(host);
    assert_string_equal(got, "\x82\x06\x40hello");
    shutdown(guest, SHUT_RDWR);
    serve(0);
    serve(0);
    get(host);
    assert_int_equal((uint8_t)got[2], LTI_ROOM_LEFT);
    assert_string_equal(
        log_text,
        "room 1: opened by 127.0.0.1\nroom 1: 127.0.0.1 joined\nroom 1: 127.0.0.1 left\n");
}

TEST(other_requests_are_refused_with_the_reason)
{
    call("GET /index.html HTTP/1.1\r\n\r\n");
    assert_contains(got, "only WebSockets");
    int other = call(REQUEST "Sec-WebSocket-Protocol: latido-2\r\n\r\n");
    assert_contains(got, "only the protocol latido-1");
    assert_int_equal(get(other), 0);
    static char endless[8193];
    memset(endless, 'a', sizeof endless - 1);
    call(endless);
    assert_contains(got, "too long");
}

TEST(a_proxy_names_its_caller_but_cannot_write_in_the_log)
{
    open_room(REQUEST PROTOCOL "X-Forwarded-For: 127.0.0.2, 127.0.0.3\r\n\r\n", 1);
    open_room(REQUEST PROTOCOL "X-Forwarded-For: \x1B[2J\nstopped%n\r\n\r\n", 2);
    assert_string_equal(log_text, "room 1: opened by 127.0.0.3\nroom 2: opened by 127.0.0.1\n");
}

TEST(a_frame_that_is_too_large_ends_the_connection_unread)
{
    int host = open_room(REQUEST PROTOCOL "\r\n", 1);
    put(host, "\x82\xFF\0\0\0\1\0\0\0\0\0\0\0\0a", 15);
    get(host);
    assert_memory_equal(got, "\x88\x02\x03\xF1", 4); /* closed with 1009, too big */
    assert_contains(log_text, "room 1: closed");
}

TEST(a_slow_request_and_a_silent_browser_are_closed_but_one_that_answers_pings_stays)
{
    int slow = call(REQUEST), hidden = open_room(REQUEST PROTOCOL "\r\n", 1);
    open_room(REQUEST PROTOCOL "\r\n", 2);
    serve(5500);
    assert_int_equal(get(slow), 0);
    for (int i = 0; i < 6; i++) {
        serve(10500);
        assert_int_equal(get(hidden), 2);
        put(hidden, "\x8A\x80\0\0\0\0", 6);
    }
    assert_contains(log_text, "room 2: closed");
    assert_null(strstr(log_text, "room 1: closed"));
}

#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    lt_set_log(keep_line, NULL);
    const struct CMUnitTest tests[] = {
        WORLD_TEST(two_browsers_meet_in_a_room),
        WORLD_TEST(other_requests_are_refused_with_the_reason),
        WORLD_TEST(a_proxy_names_its_caller_but_cannot_write_in_the_log),
        WORLD_TEST(a_frame_that_is_too_large_ends_the_connection_unread),
        WORLD_TEST(a_slow_request_and_a_silent_browser_are_closed_but_one_that_answers_pings_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
