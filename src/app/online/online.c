/* Makes a match on a transport, and ends it. */
#include "app/online/online.h"

#include "app/platform.h"

#include <latido/net.h>

#define FAREWELL_NS (5 * SDL_NS_PER_SECOND) /* the match itself gives up sooner */
#define FAREWELL_POLL_MS 4

static int64_t now_ns(void *user)
{
    (void)user;
    return lt_now_ns();
}

void lti_online_discard(const lt_transport *transport)
{
    if (transport->destroy)
        transport->destroy(transport->user);
}

static bool worsen(const lti_online *online, lt_transport *transport)
{
    lt_bad_link link = online->settings.bad_link;
    link.seed = (uint64_t)lt_now_ns();
    if (!online->settings.is_bad || lt_transport_worsen(transport, &link))
        return true;
    lti_online_discard(transport);
    return false;
}

static bool reconnect(void *user, lt_transport *transport)
{
    lti_online *online = user;
    online->net = (lt_transport){ 0 };
    lt_transport net;
    if (!lt_net_join(online->invite, NULL, &net))
        return false;
    *transport = net;
    if (!worsen(online, transport))
        return false;
    online->net = net;
    return true;
}

static bool can_be_shared(const lt_game *game)
{
    if (game->mode == LT_LOOP_VARIABLE)
        return lt_fail("a variable-step game cannot play online: its ticks depend on the machine");
    if (game->state_hooks.external && !game->state_hooks.save)
        return lt_fail("this game cannot play online: rollback needs snapshots, and its state is "
                       "external with no save and restore hooks");
    return true;
}

static bool open_net(lti_online *online, const char *where, const lt_online_desc *desc)
{
    bool ok = online->role == LT_MATCH_HOST
                  ? lt_net_host(where, &(lt_net_desc){ .relay = desc->relay, .page = desc->page },
                                &online->net)
                  : lt_net_join(where, NULL, &online->net);
    if (ok)
        SDL_strlcpy(online->invite, lt_net_invite(&online->net), sizeof online->invite);
    return ok;
}

bool lti_online_open(lti_online *online, lt_match_role role, const char *where,
                     const lt_online_desc *desc)
{
    const lti_link_settings *settings = &online->settings;
    bool is_ours = !desc->transport.poll, returns = is_ours && role != LT_MATCH_HOST;
    online->role = role;
    if (!can_be_shared(online->game)) {
        lti_online_discard(&desc->transport);
        return false;
    }
    if (is_ours && !open_net(online, where, desc))
        return false;
    lt_transport transport = is_ours ? online->net : desc->transport;
    if (worsen(online, &transport))
        online->match = lt_match_create(&(lt_match_desc){
            .role = role,
            .transport = transport,
            .now_ns = now_ns,
            .user = online,
            .name = online->game->name,
            .version = online->game->version,
            .players = desc->players,
            .machines = desc->machines,
            .seats = online->game->seats,
            .fixed_delay = settings->fixed_delay,
            .input_delay = settings->input_delay,
            .ticks = settings->ticks,
            .identity = role == LT_MATCH_JOIN
                            ? lti_online_identity(online->invite, &online->identity_lock)
                            : 0,
            .reconnect = returns ? reconnect : NULL,
        });
    if (online->match)
        return true;
    lti_online_close(online);
    return false;
}

void lti_online_refuse(lti_online *online)
{
    SDL_utf8strlcpy(online->refusal, lt_error(), sizeof online->refusal);
    lt_match_leave(online->match);
}

lt_match_status lti_online_describe(const lti_online *online)
{
    lt_match_status status = lt_match_describe(online->match);
    if (*online->refusal) {
        status.end = LT_MATCH_REFUSED;
        status.reason = online->refusal;
    }
    return status;
}

void lti_online_finish(lti_online *online)
{
    lt_match *match = online->match;
    if (!match)
        return;
    lt_match_leave(match);
    for (int64_t end_ns = lt_now_ns() + (int64_t)FAREWELL_NS; lt_now_ns() < end_ns;) {
        lt_match_receive(match);
        lt_match_tick(match, NULL);
        lt_match_send(match);
        if (lt_match_describe(match).phase == LT_MATCH_ENDED || lti_platform_paces_frames())
            return;
        SDL_Delay(FAREWELL_POLL_MS);
    }
}

void lti_online_close(lti_online *online)
{
    lt_match_destroy(online->match);
    if (online->identity_lock)
        fclose(online->identity_lock);
    *online = (lti_online){ .game = online->game, .settings = online->settings };
}

void lti_online_summarise(const lti_online *online, char *text, size_t size)
{
    *text = '\0';
    if (!online->match)
        return;
    lt_match_status status = lt_match_describe(online->match);
    bool relayed = online->role != LT_MATCH_HOST && online->net.poll &&
                   status.phase == LT_MATCH_PLAYING && lt_net_relayed(&online->net, 0);
    snprintf(
        text, size, "ping %.0f ms%s  delay %d\n%lld rollbacks  depth %.1f, max %d  %lld stalls",
        status.ping_ms, relayed ? " (relay)" : "", status.input_delay, (long long)status.rollbacks,
        status.mean_depth, status.max_depth, (long long)status.stalled_frames);
}
