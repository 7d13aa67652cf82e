/* A match's life and its frame, on either side. */
#include "timeline/match/match.h"

#include "sim/sim.h"
#include "timeline/timeline.h"

#include <string.h>

#define HURRY_SHARE 0.7 /* of a frame; the rest is for drawing */
#define MIN_HURRY_NS (10 * LTI_MS)

enum {
    MAX_EVENTS = 8192, /* in a frame, so that a flood cannot hold it up */
    MAX_HURRIED = 4096,
    MAX_NAME = 255
};

static bool check_desc(const lt_match_desc *desc)
{
    const lt_transport *transport = &desc->transport;
    if (!desc->now_ns || !transport->poll || !transport->send || !transport->drop)
        return lt_fail("a match needs now_ns, and a transport with poll, send and drop");
    if ((unsigned)desc->role > LT_MATCH_WATCH)
        return lt_fail("a match's role is to host, to join or to watch");
    if (desc->seats < 1 || desc->seats > LT_MAX_PLAYERS)
        return lt_fail("a match has 1 to %d seats, not %d", LT_MAX_PLAYERS, desc->seats);
    if (desc->players < 1 || desc->players > desc->seats)
        return lt_fail("a machine has 1 to %d players, not %d", desc->seats, desc->players);
    int most_machines = desc->seats - desc->players + 1;
    if (desc->role == LT_MATCH_HOST && (desc->machines < 1 || desc->machines > most_machines))
        return lt_fail("this match has seats for 1 to %d machines, not %d", most_machines,
                       desc->machines);
    if (desc->input_delay < 0 || desc->input_delay > LT_MAX_INPUT_DELAY)
        return lt_fail("the input delay is 0 to %d ticks, not %d", LT_MAX_INPUT_DELAY,
                       desc->input_delay);
    if (desc->ticks < 0 || desc->ticks > LTI_MAX_MATCH_TICKS / 2)
        return lt_fail("a match lasts at most %d ticks", LTI_MAX_MATCH_TICKS / 2);
    if (strlen(desc->name) > MAX_NAME || strlen(desc->version) > MAX_NAME)
        return lt_fail("an online game's name and version are at most %d bytes", MAX_NAME);
    return strlen(desc->desync_path) <= LTI_MAX_TEXT_SIZE || lt_fail("desync_path is too long");
}

static bool adopt(lt_match *match)
{
    lt_match_desc *desc = &match->desc;
    desc->name = desc->name ? desc->name : "";
    desc->version = desc->version ? desc->version : "";
    desc->desync_path = desc->desync_path ? desc->desync_path : "desync";
    desc->seats = desc->seats ? desc->seats : LT_MAX_PLAYERS;
    desc->players = desc->players ? desc->players : 1;
    desc->machines = desc->machines ? desc->machines : 2;
    if (!check_desc(desc))
        return false;
    lti_put_text(&match->texts, desc->name);
    lti_put_text(&match->texts, desc->version);
    lti_put_text(&match->texts, desc->desync_path);
    lti_reader in = { match->texts.bytes, 0, match->texts.size, false };
    desc->name = lti_get_text(&in);
    desc->version = lti_get_text(&in);
    desc->desync_path = lti_get_text(&in);
    return !match->texts.out_of_memory;
}

static void close_transport(const lt_transport *transport)
{
    if (transport->destroy)
        transport->destroy(transport->user);
}

lt_match *lt_match_create(const lt_match_desc *desc)
{
    if (!desc) {
        lt_fail("lt_match_create needs a description");
        return NULL;
    }
    lt_match *match = lt_alloc(1, sizeof *match);
    if (!match) {
        close_transport(&desc->transport);
        return NULL;
    }
    int delay = desc->fixed_delay ? desc->input_delay : 1;
    match->desc = *desc;
    match->outlet.transport = desc->transport;
    match->status = (lt_match_status){ .reason = match->reason, .desync_tick = -1 };
    match->play = (lti_play){ .now_ns = desc->now_ns,
                              .user = desc->user,
                              .last_ticks = desc->ticks ? desc->ticks : LTI_MAX_MATCH_TICKS / 2,
                              .pace = { .fixed_delay = desc->fixed_delay,
                                        .least_delay = delay,
                                        .delay = delay,
                                        .speed = 1 } };
    const lti_side *side = desc->role == LT_MATCH_HOST ? &lti_host_side : &lti_guest_side;
    if (adopt(match) && lti_buffer_reserve(&match->outlet.message, LT_MAX_RELIABLE_BYTES / 2)) {
        match->outlet.now_ns = match->began_ns = desc->now_ns(desc->user);
        match->play.seats = match->desc.seats;
        match->side = side;
        if (side->create(match))
            return match;
    }
    lt_match_destroy(match);
    return NULL;
}

void lt_match_destroy(lt_match *match)
{
    if (!match)
        return;
    if (match->host || match->guest) {
        if (match->status.phase < LT_MATCH_ENDING)
            match->side->say_goodbye(match);
        match->side->destroy(match);
    }
    lt_timeline_destroy(match->play.timeline);
    close_transport(&match->outlet.transport);
    lt_free(match->play.log.bytes);
    lt_free(match->pending.taken.data.bytes);
    lt_free(match->terms.bytes.bytes);
    lt_free(match->outlet.message.bytes);
    lt_free(match->texts.bytes);
    lt_free(match);
}

void lti_match_note_reason(lt_match *match)
{
    snprintf(match->reason, sizeof match->reason, "%s", lt_error());
}

void lti_match_end(lt_match *match, lt_match_end end)
{
    if (match->status.phase >= LT_MATCH_ENDING)
        return;
    lti_match_note_reason(match);
    match->status.end = end;
    match->side->say_goodbye(match);
    match->status.phase = LT_MATCH_ENDING;
    match->ending_ns = match->outlet.now_ns;
    match->seated = false;
}

/* The timeline can go no further. */
static void break_down(lt_match *match)
{
    lti_match_end(match, LT_MATCH_FAILED);
    lt_timeline_end(match->play.timeline);
}

static bool is_running(const lt_match *match)
{
    return match->play.timeline && !lt_timeline_describe(match->play.timeline).over;
}

static lt_match_end open_timeline(lt_match *match, lt_timeline_desc desc)
{
    if (match->host)
        return lti_play_open(&match->play, desc) &&
                       lti_terms_make(&match->terms, lt_timeline_sim(match->play.timeline))
                   ? LT_MATCH_NOT_ENDED
                   : LT_MATCH_FAILED;
    const lt_replay_info *start = &match->terms.start;
    desc.sim.ups = start->ups;
    desc.sim.seed = start->seed;
    desc.sim.options = start->options;
    desc.sim.option_count = start->option_count;
    if (!lti_terms_check_game(&match->terms, &desc.sim))
        return LT_MATCH_REFUSED;
    if (!lti_play_open(&match->play, desc))
        return LT_MATCH_FAILED;
    bool same = lti_terms_check_start(&match->terms, lt_timeline_sim(match->play.timeline));
    return same ? LT_MATCH_NOT_ENDED : LT_MATCH_REFUSED;
}

lt_timeline *lt_match_make_timeline(lt_match *match, const lt_timeline_desc *desc)
{
    if (!match) {
        lt_fail("lt_match_make_timeline was given no match");
        return NULL;
    }
    if (!desc || match->status.phase != LT_MATCH_LOADING || match->play.timeline) {
        lt_fail("%s", match->status.end
                          ? match->reason
                          : "a match makes one timeline, from a description, while it is loading");
        return NULL;
    }
    lt_match_end end = open_timeline(match, *desc);
    if (end) {
        lti_match_end(match, end);
        lt_timeline_destroy(match->play.timeline);
        match->play.timeline = NULL;
        lt_fail("%s", match->reason);
    }
    return match->play.timeline;
}

void lt_match_set_loaded(lt_match *match)
{
    if (match)
        match->loaded = true;
}

void lt_match_leave(lt_match *match)
{
    if (!match)
        return;
    lt_timeline *timeline = match->play.timeline;
    if (timeline && timeline->cues.in_hook) {
        match->ended_by_rules = true;
        lt_timeline_end(timeline);
    }
    match->leaving = true;
}

int64_t lti_match_hurry(lt_match *match, int64_t ticks)
{
    lti_play *play = &match->play;
    int64_t began_ns = play->now_ns(play->user), took_ns = 0;
    int64_t budget_ns = lti_most(MIN_HURRY_NS, (int64_t)(HURRY_SHARE * (double)match->frame_ns));
    ticks = lti_least(lti_least(ticks, play->last_ticks), lti_play_ticks(play) + MAX_HURRIED);
    while (is_running(match) && lti_play_ticks(play) < ticks && took_ns < budget_ns) {
        if (!lti_play_step(play))
            break_down(match);
        took_ns = play->now_ns(play->user) - began_ns;
    }
    return took_ns;
}

static void begin_frame(lt_match *match)
{
    int64_t now_ns = match->desc.now_ns(match->desc.user), gap_ns = now_ns - match->began_ns;
    match->outlet.now_ns = match->began_ns = now_ns;
    match->frame_ns = lti_most(0, lti_least(gap_ns, 100 * LTI_MS));
    match->steady_ns = gap_ns > LTI_LONG_GAP_NS ? 0 : match->steady_ns + match->frame_ns;
    match->status.stalled = false;
}

/* A player's guesses begin where the others' input ends, or sooner if the ticks that the host has
 * not confirmed would leave too few snapshots for them. */
static int64_t ticks_without_guessing(const lt_match *match)
{
    const lti_play *play = &match->play;
    if (!match->seated)
        return lti_play_certain(play);
    return lti_least(lti_play_covered(play, LTI_ALL_SEATS & ~match->status.local_seats),
                     play->ceiling + play->pace.most_guesses);
}

void lt_match_receive(lt_match *match)
{
    if (!match || match->status.phase == LT_MATCH_ENDED)
        return;
    begin_frame(match);
    if (match->status.phase == LT_MATCH_LOADING && match->loaded && match->play.timeline)
        match->status.phase = LT_MATCH_WAITING;

    const lt_transport *transport = &match->outlet.transport;
    lt_peer_event event;
    for (int count = 0;
         count < MAX_EVENTS && transport->poll(transport->user, match->outlet.now_ns, &event);
         count++)
        match->side->hear(match, &event);
    match->side->after_hearing(match);

    lti_play *play = &match->play;
    if (match->seated && match->status.local_seats != LTI_ALL_SEATS && play->pace.owed == 0)
        lti_pace_choose_delay(&play->pace, match->own_ticks, ticks_without_guessing(match));
}

void lti_match_take_turn(lt_match *match, int player, lti_turn *turn)
{
    lti_pending_take(&match->pending, player, &lt_timeline_sim(match->play.timeline)->sent, turn);
}

/* Input is taken up to the delay ahead. So a longer delay takes two ticks of it at once, a shorter
 * one or a stall takes none, and no press is lost or doubled. */
static bool run_tick(lt_match *match)
{
    lti_play *play = &match->play;
    int64_t ticks = lti_play_ticks(play);
    bool ok = true;
    for (; ok && match->seated && match->own_ticks <= ticks + play->pace.delay; match->own_ticks++)
        ok = match->side->take_input(match);
    if (!ok || !lti_play_settle(play)) {
        break_down(match);
        return false;
    }
    lt_timeline_status timeline = lt_timeline_describe(play->timeline);
    if (ticks >= play->last_ticks || timeline.over) {
        match->waiting = !timeline.over;
        return false;
    }
    int guesses = match->seated ? lti_pace_guesses(&play->pace) : 0;
    match->waiting = timeline.stalled || ticks - ticks_without_guessing(match) >= guesses;
    if (match->waiting)
        return false;
    if (!lti_play_step(play))
        break_down(match);
    return match->status.phase == LT_MATCH_PLAYING;
}

bool lt_match_tick(lt_match *match, const lt_tick_input *input)
{
    if (!match)
        return false;
    lti_pending_add(&match->pending, input);
    if (!match->seated)
        lti_pending_forget(&match->pending);
    if (match->status.phase != LT_MATCH_PLAYING || match->leaving)
        return false;
    if (input && input->seconds > 0) {
        lt_fail("a variable-step game cannot be played online: its ticks depend on the machine");
        break_down(match);
        return false;
    }
    bool ran = run_tick(match);
    bool at_the_end = lti_play_ticks(&match->play) >= match->play.last_ticks;
    if (match->waiting && !at_the_end && !match->status.stalled) {
        match->status.stalled = true;
        match->status.stalled_frames++;
    }
    lti_pace *pace = &match->play.pace;
    if (ran && pace->owed > 0) {
        pace->owed = run_tick(match) ? pace->owed - 1 : 0;
        match->waiting = false;
    }
    return ran;
}

static void check_for_the_end(lt_match *match)
{
    lti_play *play = &match->play;
    if (match->ended_by_rules)
        play->last_ticks = lti_play_confirmed(play);
    if (play->log.out_of_memory || play->log.size >= LTI_MAX_LOG_BYTES - (1 << 24)) {
        lt_fail("the match has more input than there is room to keep");
        lti_match_end(match, LT_MATCH_FAILED);
    } else if (play->timeline && lti_play_confirmed(play) >= play->last_ticks) {
        lt_fail("the match is over");
        lti_match_end(match, LT_MATCH_FINISHED);
    } else if (match->leaving || (play->timeline && !is_running(match))) {
        lt_fail("you left the match");
        lti_match_end(match, LT_MATCH_FINISHED);
    }
}

static void go_on_ending(lt_match *match)
{
    lti_play *play = &match->play;
    int64_t last = lti_least(play->last_ticks, lti_play_certain(play));
    if (is_running(match))
        lti_match_hurry(match, last);
    bool must_finish = match->status.end == LT_MATCH_FINISHED && !match->leaving;
    bool patient = must_finish || match->outlet.now_ns - match->ending_ns < LTI_LINGER_NS;
    if (patient && is_running(match) && lti_play_confirmed(play) < last)
        return;
    lt_timeline_end(play->timeline);
    if (match->ended_by_rules &&
        match->status.end == LT_MATCH_HOST_LEFT) { /* it only heard first */
        lt_fail("the match is over");
        lti_match_note_reason(match);
        match->status.end = LT_MATCH_FINISHED;
    }
    if (match->side->is_done(match))
        match->status.phase = LT_MATCH_ENDED;
}

void lt_match_send(lt_match *match)
{
    if (!match || match->status.phase == LT_MATCH_ENDED)
        return;
    const lt_transport *transport = &match->outlet.transport;
    bool started = match->status.phase > LT_MATCH_WAITING;
    if (started && is_running(match) && !lti_play_settle(&match->play))
        break_down(match);
    if (match->desc.role == LT_MATCH_WATCH && match->play.timeline)
        lti_inbox_clear(&lt_timeline_sim(match->play.timeline)->sent);
    match->outlet.now_ns = match->desc.now_ns(match->desc.user);
    check_for_the_end(match);
    match->side->send(match);
    if (transport->flush)
        transport->flush(transport->user);
    if (match->status.phase == LT_MATCH_ENDING)
        go_on_ending(match);
}

lt_match_status lt_match_describe(const lt_match *match)
{
    if (!match)
        return (lt_match_status){
            .phase = LT_MATCH_ENDED, .reason = "", .speed = 1, .desync_tick = -1
        };
    const lt_transport *transport = &match->outlet.transport;
    lt_timeline_status timeline = lt_timeline_describe(match->play.timeline);
    lt_match_status status = match->status;
    status.start = match->terms.known ? &match->terms.start : NULL;
    status.seats = lti_play_seats(&match->play);
    status.speed = status.phase == LT_MATCH_PLAYING ? match->play.pace.speed : 1;
    status.input_delay = match->play.pace.delay;
    status.rollbacks = timeline.rollbacks;
    status.mean_depth = (double)timeline.ticks_run_again / fmax((double)timeline.rollbacks, 1);
    status.max_depth = timeline.deepest_rollback;
    if (transport->traffic) {
        lt_traffic now = transport->traffic(transport->user);
        status.traffic.packets_sent += now.packets_sent;
        status.traffic.bytes_sent += now.bytes_sent;
        status.traffic.packets_refused += now.packets_refused;
    }
    return status;
}
