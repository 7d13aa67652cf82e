#include <latido/net.h>

#include "transport.h"
#include "wire/bytes.h"

#include <sodium.h>

#define RELAY_PATIENCE_NS (3000 * LTI_MS) /* before a host calls its relay's silence a problem */
#define DEFAULT_TIMEOUT_SECONDS 10

static lti_net *create(const lt_net_desc *desc)
{
    double seconds = desc->timeout_seconds == 0 ? DEFAULT_TIMEOUT_SECONDS : desc->timeout_seconds;
    if (!(seconds >= 1 && seconds <= 3600)) {
        lt_fail("timeout_seconds is from 1 to 3600");
        return NULL;
    }
    if (sodium_init() < 0) {
        lt_fail("libsodium could not be started");
        return NULL;
    }
    lti_net *self = lt_alloc(1, sizeof *self);
    if (self) {
        self->timeout_ns = (int64_t)(seconds * 1e9);
        self->paths.hidden = desc->relay_only;
        self->paths.now_ns = self->in_room_ns = 1;
    }
    return self;
}

static bool open_links(lti_net *self, const lti_invite *invite, const lti_place *listen)
{
    self->secrets = lti_secrets_from(invite->code);
    memcpy(self->paths.room, self->secrets.room, sizeof self->paths.room);
    randombytes_buf(self->paths.secret, sizeof self->paths.secret);
    self->paths.links = lti_links_create(&(lti_links_desc){
        .listen = listen, .capacity = LTI_DIRECT_GUESTS, .door_key = self->secrets.door });
    return self->paths.links != NULL;
}

static bool dial(lti_net *self, const lti_place *place)
{
    snprintf(self->no_answer, sizeof self->no_answer, "there was no answer from %s%s:%u%s",
             self->uses_relay ? "the relay at " : "", place->name, place->port,
             self->uses_relay || lti_links_have_udp()
                 ? ""
                 : ", and a browser can join only through a relay");
    return lti_links_dial(self->paths.links, place);
}

static bool finish(lti_net *self, bool succeeded, lt_transport *transport)
{
    lt_transport made = lti_net_transport(self);
    if (!succeeded)
        made.destroy(self);
    *transport = succeeded ? made : (lt_transport){ 0 };
    return succeeded;
}

static bool host_through(lti_net *self, const lt_net_desc *desc, const lti_place *listen,
                         lti_invite *invite)
{
    self->uses_relay = true;
    if (!lti_place_parse(desc->relay, strlen(desc->relay), &invite->place))
        return lt_fail("a relay is given as ADDRESS:PORT: %s", lt_error());
    if (!invite->place.name[0] || !invite->place.port)
        return lt_fail("a relay is given as ADDRESS:PORT, not as \"%s\"", desc->relay);
    char page[LTI_MAX_PAGE + 2];
    lti_links_page(page, sizeof page);
    return lti_invite_format(invite, desc->page ? desc->page : page, self->invite) &&
           open_links(self, invite, listen) && dial(self, &invite->place);
}

static bool host_directly(lti_net *self, const lti_place *listen, lti_invite *invite)
{
    if (!lti_links_have_udp())
        return lt_fail("a browser can host only through a relay");
    if (!open_links(self, invite, listen))
        return false;
    char text[LTI_ADDRESS_TEXT_BYTES];
    lti_address_format(lti_links_address(self->paths.links), text);
    return lti_place_parse(text, strlen(text), &invite->place) &&
           lti_invite_format(invite, "", self->invite);
}

static bool start_host(lti_net *self, const char *address, const lt_net_desc *desc)
{
    lti_place listen;
    if (!lti_place_parse(address, strlen(address), &listen))
        return lt_fail("a host listens on [ADDRESS:]PORT: %s", lt_error());
    self->paths.is_host = true;
    lti_invite invite;
    randombytes_buf(invite.code, sizeof invite.code);
    return desc->relay && desc->relay[0] ? host_through(self, desc, &listen, &invite)
                                         : host_directly(self, &listen, &invite);
}

static bool start_guest(lti_net *self, const char *text)
{
    lti_invite invite;
    if (!lti_invite_parse(text, &invite) || !lti_invite_format(&invite, "", self->invite) ||
        !open_links(self, &invite, NULL) || !dial(self, &invite.place))
        return false;
    lti_session *session = lti_net_add_session(self);
    if (!session)
        return false;
    session->peer = 0;
    lti_seal_hello(&session->seal, &self->secrets);
    return true;
}

static const lt_net_desc defaults = { 0 };

bool lt_net_host(const char *address, const lt_net_desc *desc, lt_transport *transport)
{
    desc = desc ? desc : &defaults;
    lti_net *self = create(desc);
    return finish(self, self && start_host(self, address ? address : "0", desc), transport);
}

bool lt_net_join(const char *invite, const lt_net_desc *desc, lt_transport *transport)
{
    lti_net *self = create(desc ? desc : &defaults);
    return finish(self, self && start_guest(self, invite ? invite : ""), transport);
}

const char *lt_net_invite(const lt_transport *transport)
{
    const lti_net *self = lti_net_of(transport);
    return self ? self->invite : "";
}

const char *lt_net_problem(const lt_transport *transport)
{
    const lti_net *self = lti_net_of(transport);
    if (!self || !self->uses_relay || self->paths.in_room)
        return NULL;
    if (self->paths.refusal)
        return self->paths.refusal;
    return self->paths.now_ns - self->in_room_ns > RELAY_PATIENCE_NS ? self->no_answer : NULL;
}

bool lt_net_relayed(const lt_transport *transport, int peer)
{
    const lti_net *self = lti_net_of(transport);
    const lti_session *session = self ? lti_net_find_peer(self, peer) : NULL;
    return session && session->in_use >= LTI_FIRST_RELAYED;
}
