/* latido relay: the command line, the log and the signals. */
#include "browsers.h"
#include "server.h"

#include "shared/tool.h"

#include <latido/loop.h>

#include <signal.h>

#define WAIT_MS 20 /* at most, for resends and time-outs */

static volatile sig_atomic_t is_stopping;

static void on_signal(int number)
{
    (void)number;
    is_stopping = 1;
}

static void write_line(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level;
    puts(message);
    fflush(stdout);
}

static void log_addresses(const relay_server *server, bool wanted_browsers)
{
    char text[LTI_ADDRESS_TEXT_BYTES];
    lti_address_format(relay_server_address(server), text);
    lt_log(LT_LOG_INFO, "listening on %s", text);
    lti_address websocket = relay_server_websocket(server);
    lti_address_format(websocket, text);
    if (websocket.port)
        lt_log(LT_LOG_INFO, "serving browsers on %s", text);
    else if (wanted_browsers)
        lt_log(LT_LOG_INFO, "serving no browsers: that needs a POSIX system, wslay and libmd");
}

static int serve(const relay_server_desc *desc, bool wanted_browsers)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN); /* matches go on when nobody reads the log */
#endif
    relay_server *server = relay_server_create(desc);
    if (!server)
        return tool_failure();
    lt_set_log(write_line, NULL);
    log_addresses(server, wanted_browsers);
    int64_t began_ns = lt_now_ns() - 1;
    while (!is_stopping) {
        relay_server_wait(server, WAIT_MS);
        relay_server_work(server, lt_now_ns() - began_ns);
    }
    relay_server_destroy(server);
    lt_log(LT_LOG_INFO, "stopped");
    lt_set_log(NULL, NULL);
    return TOOL_SUCCESS;
}

static int run(int argc, char **argv)
{
    const relay_limits defaults = RELAY_DEFAULT_LIMITS;
    const char *listen = NULL, *websocket = NULL;
    double rooms = defaults.rooms, members = defaults.members, per_address = defaults.per_address;
    double rate = defaults.bytes_per_second >> 10;
    const tool_option options[] = {
        { "--listen", .text = &listen },
        { "--websocket", .text = &websocket },
        { "--rooms", .number = &rooms, .least = 1, .most = RELAY_MAX_MEMBERS },
        { "--members", .number = &members, .least = 1, .most = RELAY_MAX_MEMBERS },
        { "--per-address", .number = &per_address, .least = 1, .most = RELAY_MAX_MEMBERS },
        { "--rate", .number = &rate, .least = 8, .most = 1 << 18 },
        { 0 }
    };
    if (!tool_parse(argc, argv, options, NULL))
        return TOOL_WRONG_USAGE;
    if (!listen)
        return tool_wrong_usage(argv[0], "--listen ADDRESS:PORT is needed");

    relay_server_desc desc = { .limits = { (int)rooms, (int)members, (int)per_address,
                                           (int)rate << 10 } };
    if (!lti_place_parse(listen, strlen(listen), &desc.listen))
        return tool_wrong_usage(argv[0], "--listen: %s", lt_error());
    bool wants_browsers = !websocket || strcmp(websocket, "off") != 0;
    lti_place elsewhere;
    if (websocket && wants_browsers) {
        if (!lti_place_parse(websocket, strlen(websocket), &elsewhere))
            return tool_wrong_usage(argv[0], "--websocket: %s", lt_error());
        desc.websocket = &elsewhere;
    }
    desc.serves_browsers = wants_browsers && (websocket || relay_browsers_are_built());
    return serve(&desc, wants_browsers);
}

const tool_command relay_command = {
    "--listen [ADDRESS:]PORT [--websocket [ADDRESS:]PORT|off] [LIMITS]",
    "A server that introduces a match's machines, and forwards for them.",
    "Games use it with --host PORT --relay ADDRESS:PORT. It cannot read what it forwards, stores\n"
    "nothing, prints a line for each event, and stops on SIGINT or SIGTERM.\n\n"
    "  --listen WHERE     its UDP address; port 0 picks a free one\n"
    "  --websocket WHERE  its TCP address, for browsers; by default the same, and off for none\n"
    "  --rooms N          matches at once; 1000 by default\n"
    "  --members N        machines at once; 2000 by default, and 4000 at most\n"
    "  --per-address N    of them from one IP address; 128 by default\n"
    "  --rate N           KB a second from each; 1024 by default\n",
    run
};
