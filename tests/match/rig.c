#include "rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEY_COUNT = 16
};

static void start(void *state, lt_tick *tick)
{
    world *w = state;
    w->mix = lt_random_bits(lt_tick_random(tick));
    w->score = (int64_t)lt_option(tick, "best");
}

static void watch_seat(world *w, lt_tick *tick, int seat)
{
    tally *seen = &w->seats[seat];
    for (int action = 0; action < KEY_COUNT; action++) {
        int presses = lt_pressed(tick, seat, action);
        seen->presses += presses;
        seen->releases += lt_released(tick, seat, action);
        w->mix = w->mix * 31 + (uint64_t)(255 * lt_axis(tick, seat, -1, action));
        if (presses)
            lt_emit(tick, (lt_cue){ .id = CUE_PRESS, .value = seat * KEY_COUNT + action });
    }
    lt_vec2 mouse = lt_pointer(tick, seat);
    const char *typed = lt_typed_by(tick, seat);
    w->mix = lt_hash(lt_hash(w->mix, &mouse, sizeof mouse), typed, strlen(typed));
    seen->typed += (int64_t)strlen(typed);
    seen->motion += lt_pointer_motion(tick, seat).x;
}

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    machine *m = lt_tick_user(tick);
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++) {
        if (lt_seats(tick) >> seat & 1)
            watch_seat(w, tick, seat);
    }
    size_t count = 0;
    for (const lt_message *note = lt_tick_messages(tick, &count); count-- > 0; note++) {
        tally *seen = &w->seats[note->player];
        seen->taken += note->id == LT_MESSAGE_SEAT_TAKEN && note->value == note->player;
        seen->lost += note->id == LT_MESSAGE_SEAT_LOST && note->value == note->player;
        if (note->id == LT_MESSAGE_SEAT_LOST)
            watch_seat(w, tick, note->player);
        seen->foreign += note->id < 0 && note->id > LT_MESSAGE_SEAT_TAKEN;
        seen->messages += note->id >= 0;
        seen->message_bytes += (int64_t)note->size;
        w->mix = lt_hash(w->mix ^ (uint32_t)note->value, note->size ? note->data : "", note->size);
    }
    if (lt_pressed(tick, LT_ANY_PLAYER, QUIT))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
    if (m) {
        w->score += m->wrong_tick > 0 && lt_tick_number(tick) == m->wrong_tick;
        m->rig->net.now_ns += m->tick_cost_ns;
    }
}

static void hear(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    (void)number;
    machine *m = user;
    m->cues_heard += fate == LT_CUE_HEARD;
    if ((fate == LT_CUE_HEARD && cue->id == LT_CUE_QUIT) ||
        (fate == LT_CUE_CONFIRMED && m->leaves_on_cue))
        lt_match_leave(m->match);
}

static void charge_real_time(machine *m)
{
    int64_t now_ns = m->timed_from_ns ? lt_now_ns() : 0;
    m->rig->net.now_ns += now_ns - m->timed_from_ns;
    m->timed_from_ns = now_ns;
}

static int64_t clock_of(void *user)
{
    machine *m = user;
    charge_real_time(m);
    return (int64_t)((double)m->rig->net.now_ns * m->clock_rate) - m->lost_ns +
           (m - m->rig->machines) * 777 * SECOND;
}

static bool reconnect(void *user, lt_transport *transport)
{
    machine *m = user;
    *transport = network_connect(&m->rig->net, m->end->up.quality);
    m->end = endpoint_of(*transport);
    return true;
}

machine *rig_add(rig *r, lt_match_role role, link_quality quality)
{
    machine *m = &r->machines[r->count++];
    r->net.now_ns = r->now_ns;
    lt_transport transport =
        role == LT_MATCH_HOST ? network_listen(&r->net) : network_connect(&r->net, quality);
    *m =
        (machine){ .desc = { .role = role,
                             .transport = transport,
                             .now_ns = clock_of,
                             .user = m,
                             .name = "rig",
                             .version = "1",
                             .identity = (uint64_t)r->count,
                             .reconnect = reconnect },
                   .game = { .sim = { .name = "rig",
                                      .version = "1",
                                      .state_size = sizeof(world),
                                      .start = start,
                                      .update = update,
                                      .seed = lt_random_bits(&r->net.random),
                                      .user = m },
                             .cue = hear,
                             .user = m },
                   .habit = KEYS,
                   .fps = 60,
                   .clock_rate = 1,
                   .rig = r,
                   .end = endpoint_of(transport),
                   .frame_ns = r->now_ns + lt_random_int(&r->net.random, 0, (int32_t)(SECOND / 60)),
                   .random = lt_random_seed(lt_random_bits(&r->net.random)) };
    return m;
}

rig *rig_create(uint64_t seed)
{
    rig *r = calloc(1, sizeof *r);
    if (!r)
        abort();
    r->now_ns = SECOND;
    r->net.random = lt_random_seed(seed);
    rig_add(r, LT_MATCH_HOST, (link_quality){ 0 });
    return r;
}

rig *rig_of_chance(uint64_t seed)
{
    static const double rates[] = { 30, 58, 60, 60, 75, 144 };
    rig *r = rig_create(seed);
    lt_random *random = &r->net.random;
    int machines = lt_random_int(random, 2, LT_MAX_PLAYERS), spare = LT_MAX_PLAYERS - machines;
    while (r->count < machines) {
        double round_trip_ms = lt_random_float(random, 1, 300);
        bool bursts = lt_random_int(random, 0, 3) == 0;
        double loss = lt_random_float(random, 0.001f, bursts ? 0.1f : 0.25f);
        rig_add(r, LT_MATCH_JOIN,
                (link_quality){ round_trip_ms, round_trip_ms / 5, loss, bursts ? 100 : 0, 0.02 });
    }
    for (machine *m = r->machines; m < r->machines + machines; m++) {
        m->desc.machines = machines;
        m->desc.players = 1 + lt_random_int(random, 0, spare);
        m->desc.fixed_delay = lt_random_int(random, 0, 1);
        m->desc.input_delay = lt_random_int(random, 0, 4);
        m->habit = lt_random_int(random, 0, 1) ? BUSY : KEYS;
        m->fps = rates[lt_random_int(random, 0, sizeof rates / sizeof *rates - 1)];
        m->clock_rate = lt_random_float(random, 0.99f, 1.01f);
        m->tick_cost_ns = lt_random_int(random, 0, 3) ? 0 : MS;
        spare -= m->desc.players - 1;
    }
    return r;
}

void rig_destroy(rig *r)
{
    for (machine *m = r->machines; m < r->machines + r->count; m++) {
        lt_match_destroy(m->match);
        lt_loop_destroy(m->loop);
    }
    network_clear(&r->net);
    free(r);
}

static bool one_in(machine *m, int32_t count)
{
    return lt_random_int(&m->random, 1, count) == 1;
}

static void fidget(machine *m)
{
    lt_tick_input *input = &m->input;
    input->actions[0][KEY_COUNT].value = (uint8_t)lt_random_bits(&m->random);
    input->motion.x = (float)lt_random_int(&m->random, -8, 8);
    input->mouse.x += input->motion.x / 3;
    if (one_in(m, 20))
        strcpy(input->text, "añ€");
    if (one_in(m, 30)) {
        uint32_t data[] = { lt_random_bits(&m->random), 1, 2, 3 };
        lt_message note = {
            .id = 1, .value = (int32_t)data[0], .data = data, .size = data[0] % 17
        };
        m->did[0].messages += lt_sim_send(lt_timeline_sim(m->timeline), &note);
    }
}

static void move_hands(machine *m)
{
    int players = m->desc.players ? m->desc.players : 1;
    for (int player = 0; m->habit != STILL && player < players; player++) {
        lt_action_state *key =
            &m->input.actions[player][lt_random_int(&m->random, 0, KEY_COUNT - 1)];
        if (one_in(m, 12))
            *key = key->held ? (lt_action_state){ 0, 0, 0, 1 } : (lt_action_state){ 255, 1, 1, 0 };
        else if (m->habit == BUSY && one_in(m, 10))
            key->presses = key->releases = (uint8_t)lt_random_int(&m->random, 1, 2);
    }
    if (m->habit == BUSY)
        fidget(m);
    if (m->habit != STILL && m->chatter > 0) {
        static const uint8_t words[128];
        lt_message note = { .id = 2, .data = words, .size = m->chatter };
        m->did[0].messages += lt_sim_send(lt_timeline_sim(m->timeline), &note);
    }
}

static void tick(machine *m)
{
    lt_tick_input *input = &m->input;
    lt_match_status status = status_of(m);
    if (status.phase == LT_MATCH_PLAYING && (status.seats & status.local_seats))
        move_hands(m);
    lt_match_tick(m->match, input);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (lt_action_state *key = input->actions[player]; key <= input->actions[player] + QUIT;
             key++) {
            m->did[player].presses += key->presses;
            m->did[player].releases += key->releases;
            key->presses = key->releases = 0;
        }
    }
    m->did[0].typed += (int64_t)strlen(input->text);
    m->did[0].motion += input->motion.x;
    input->motion.x = 0;
    memset(input->text, 0, sizeof input->text);
}

static void run_frame(machine *m)
{
    network *net = &m->rig->net;
    net->now_ns = m->frame_ns;
    if (!m->match) {
        m->match = lt_match_create(&m->desc);
        m->loop = lt_loop_create(&(lt_loop_desc){ .clock = { .now_ns = clock_of, .user = m } });
    }
    if (!m->match || !m->loop) {
        m->frame_ns = INT64_MAX;
        return;
    }
    m->timed_from_ns = m->timed ? lt_now_ns() : 0;
    lt_loop_begin_frame_now(m->loop);
    lt_match_receive(m->match);
    if (status_of(m).phase == LT_MATCH_LOADING && !m->timeline) {
        net->now_ns += m->loading_ns;
        m->timeline = lt_match_make_timeline(m->match, &m->game);
        lt_match_set_loaded(m->match);
        lt_loop_set_ups(m->loop, m->timeline ? status_of(m).start->ups : 0);
    }
    while (lt_loop_tick(m->loop))
        tick(m);
    lt_match_send(m->match);
    lt_loop_set_speed(m->loop, status_of(m).speed);

    charge_real_time(m);
    int64_t took_ns = net->now_ns - m->frame_ns,
            period_ns = (int64_t)(1e9 / m->fps / m->clock_rate);
    m->longest_frame_ns = took_ns > m->longest_frame_ns ? took_ns : m->longest_frame_ns;
    m->frame_ns += took_ns > period_ns ? took_ns : period_ns;
}

void rig_run(rig *r, double seconds)
{
    r->now_ns += (int64_t)(seconds * 1e9);
    for (;;) {
        machine *next = r->machines;
        for (machine *m = r->machines; m < r->machines + r->count; m++)
            next = m->frame_ns < next->frame_ns ? m : next;
        if (next->frame_ns >= r->now_ns)
            break;
        run_frame(next);
    }
    r->net.now_ns = r->now_ns;
}

bool rig_finish(rig *r)
{
    for (machine *m = r->machines; m < r->machines + r->count; m++)
        m->habit = STILL;
    rig_run(r, 2);
    lt_match_leave(r->machines[0].match);
    for (int tenths = 0; tenths < 100; tenths++) {
        bool ended = true;
        rig_run(r, 0.1);
        for (const machine *m = r->machines; m < r->machines + r->count; m++)
            ended &= m->frame_ns == INT64_MAX || status_of(m).phase == LT_MATCH_ENDED;
        if (ended)
            return true;
    }
    return false;
}

void machine_kill(machine *m)
{
    m->frame_ns = INT64_MAX;
    m->end->up.cut = m->end->down.cut = true;
}

lt_match_status status_of(const machine *m)
{
    return lt_match_describe(m->match);
}

int64_t ticks_of(const machine *m)
{
    return lt_timeline_describe(m->timeline).ticks;
}

uint64_t hash_of(const machine *m)
{
    return lt_sim_hash(lt_timeline_sim(m->timeline));
}

const world *world_of(const machine *m)
{
    return lt_sim_state(lt_timeline_sim(m->timeline));
}

int64_t machine_miscount(const machine *m)
{
    const world *w = world_of(&m->rig->machines[0]);
    const tally *did = m->did;
    int64_t wrong = 0;
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++) {
        if (!(status_of(m).local_seats >> seat & 1))
            continue;
        const tally *seen = &w->seats[seat];
        wrong += llabs(seen->presses - did->presses) + llabs(seen->releases - did->releases) +
                 llabs(seen->typed - did->typed) + llabs(seen->messages - did->messages) +
                 (seen->motion != did->motion);
        did++;
    }
    return wrong;
}
