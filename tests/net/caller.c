/* A program on latido::net alone, for tests with real processes.
 *
 *   net-caller host ADDRESS [RELAY]  prints an invite, and returns every message to one guest
 *   net-caller join INVITE [direct]  has 200 messages returned, and with "direct" goes on until it
 *                                    is off the relay; prints the paths that it has been on
 *
 * Each gives up after a minute. */
#include <latido/loop.h>
#include <latido/net.h>

#include <string.h>

typedef struct call {
    lt_transport net;
    bool is_host, wants_direct;
    int count;
    const char *path;
} call;

enum {
    GOING_ON = -1
};

static int take_as_guest(call *self, const lt_peer_event *event)
{
    if (event->type == LT_PEER_MESSAGE &&
        (event->size != sizeof self->count || memcmp(event->data, &self->count, event->size) != 0))
        return 1;
    bool is_relayed = lt_net_relayed(&self->net, 0);
    const char *path = is_relayed ? "relayed" : "direct";
    if (!self->path || strcmp(path, self->path) != 0)
        puts(self->path = path);
    if (++self->count > 200 && !(self->wants_direct && is_relayed))
        return 0;
    self->net.send(self->net.user, 0, &self->count, sizeof self->count, true);
    return GOING_ON;
}

static int take(call *self, const lt_peer_event *event)
{
    if (event->type == LT_PEER_LOST) {
        puts(event->reason);
        return !self->is_host;
    }
    if (!self->is_host)
        return take_as_guest(self, event);
    if (event->type == LT_PEER_MESSAGE)
        self->net.send(self->net.user, event->peer, event->data, event->size, true);
    return GOING_ON;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    call self = { .is_host = strcmp(argv[1], "host") == 0, .wants_direct = argc > 3 };
    lt_net_desc desc = { .relay = self.is_host ? argv[3] : NULL, .timeout_seconds = 40 };
    lt_loop *loop = lt_loop_create(&(lt_loop_desc){ .fps = 200 });
    if (!loop || !(self.is_host ? lt_net_host : lt_net_join)(argv[2], &desc, &self.net)) {
        puts(lt_error());
        lt_loop_destroy(loop);
        return 1;
    }
    if (self.is_host)
        printf("invite: %s\n", lt_net_invite(&self.net));
    fflush(stdout);

    int status = GOING_ON;
    for (int64_t end_ns = lt_now_ns() + 60000000000; status == GOING_ON && lt_now_ns() < end_ns;) {
        lt_loop_begin_frame(loop);
        lt_peer_event event;
        while (status == GOING_ON && self.net.poll(self.net.user, lt_now_ns(), &event))
            status = take(&self, &event);
        self.net.flush(self.net.user);
        lt_loop_wait(loop);
    }
    self.net.destroy(self.net.user);
    lt_loop_destroy(loop);
    return status != 0;
}
