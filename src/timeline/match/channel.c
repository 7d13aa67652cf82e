#include "timeline/match/channel.h"

#define SILENT_NS LTI_SECOND /* after which only signs of life are sent */
#define PACKETS_A_SECOND 62.0
#define MAX_CREDIT 4.0

enum {
    SLICE = LT_MAX_UNRELIABLE_BYTES - 64,
    MAX_REPEATED = 3 * SLICE, /* more than this goes once, reliably */
    MAX_REPEATED_TO_WATCHER = 256,
    RELIABLE_SLICE = 1 << 14,
    WINDOW = 1 << 18, /* sent reliably and not yet acknowledged */
    MAX_FAREWELL = 1 << 20,
    TIMING_EVERY = 4,
    LAG_UNITS = 64,
    STRAY_TICKS = 2,
    LAG_SAMPLES = 16 /* what the average spans: the jitter of one is about a tick */
};

lti_buffer *lti_compose(lti_outlet *outlet, lti_kind kind)
{
    outlet->message.size = 0;
    lti_put(&outlet->message, kind, 1);
    return &outlet->message;
}

/* A transport that cannot send reports the peer lost, so its answer adds nothing. */
static void send_message(lti_outlet *outlet, int peer, bool reliable)
{
    if (!outlet->message.out_of_memory)
        outlet->transport.send(outlet->transport.user, peer, outlet->message.bytes,
                               outlet->message.size, reliable);
}

void lti_post(lti_outlet *outlet, int peer)
{
    send_message(outlet, peer, true);
}

/* The stream from `from` to `to`, in one slice at least. Only one that ends it has the ticks. */
static void send_slices(lti_channel *channel, lti_outlet *outlet, lti_packet head,
                        const lti_buffer *stream, size_t from, size_t to, bool reliable)
{
    size_t most = reliable ? RELIABLE_SLICE : SLICE;
    do {
        lti_packet packet = head;
        packet.offset = from;
        packet.size = to - from < most ? to - from : most;
        packet.bytes = packet.size > 0 ? stream->bytes + from : NULL;
        from += packet.size;
        if (from < stream->size)
            packet.parts &= ~(unsigned)(LTI_PART_TICKS | LTI_PART_TIMING);
        outlet->message.size = 0;
        lti_packet_write(&outlet->message, &packet);
        send_message(outlet, channel->peer, reliable);
    } while (from < to);
}

static size_t first_to_send(const lti_channel *channel)
{
    return channel->acked > channel->sent_reliably ? channel->acked : channel->sent_reliably;
}

static bool take_turn(lti_channel *channel, int64_t now_ns, lti_urgency urgency, bool silent)
{
    static const int64_t gaps_ns[] = { [LTI_WATCHING] = 48 * LTI_MS,
                                       [LTI_IDLE] = 48 * LTI_MS,
                                       [LTI_WAITING] = 30 * LTI_MS,
                                       [LTI_TICKED] = 0,
                                       [LTI_FORWARD] = 0 };
    int64_t gap_ns = now_ns - channel->sent_ns;
    double credit = fmin(channel->credit + PACKETS_A_SECOND * (double)gap_ns / 1e9, MAX_CREDIT);
    bool may = credit >= 1 || (urgency == LTI_FORWARD && gap_ns >= 4 * LTI_MS);
    if (!may || gap_ns < (silent ? 250 * LTI_MS : gaps_ns[urgency]))
        return false;
    channel->credit = fmax(credit - 1, 0);
    channel->sent_ns = now_ns;
    return true;
}

static uint16_t stamp_of(int64_t ns)
{
    return (uint16_t)((uint64_t)(ns / LTI_MS) & LTI_STAMP_MASK);
}

static void add_timing(const lti_channel *channel, lti_packet *head, int64_t now_ns)
{
    head->parts |= LTI_PART_TIMING;
    head->stamp = stamp_of(now_ns);
    head->echo = channel->has_stamp
                     ? (channel->stamp + stamp_of(now_ns - channel->stamp_ns)) & LTI_STAMP_MASK
                     : LTI_NO_ECHO;
    head->lag = LTI_NO_LAG;
    if (channel->lag.samples >= LAG_SAMPLES / 2)
        head->lag = (int16_t)fmax(fmin(channel->lag.here * LAG_UNITS, INT16_MAX), -INT16_MAX);
}

bool lti_channel_send(lti_channel *channel, lti_outlet *outlet, lti_packet head,
                      const lti_buffer *stream, lti_urgency urgency)
{
    bool silent = outlet->now_ns - channel->heard_ns > SILENT_NS;
    if (!take_turn(channel, outlet->now_ns, urgency, silent))
        return false;

    size_t from = first_to_send(channel), end = stream->size;
    size_t most = urgency == LTI_WATCHING ? MAX_REPEATED_TO_WATCHER : MAX_REPEATED;
    if (!silent && end - from > most && from - channel->acked < WINDOW / 2) {
        size_t to = end - channel->acked < WINDOW ? end : channel->acked + WINDOW;
        send_slices(channel, outlet, head, stream, from, to, true);
        from = channel->sent_reliably = to;
    }
    if (channel->packets++ % TIMING_EVERY == 0 || urgency <= LTI_IDLE)
        add_timing(channel, &head, outlet->now_ns);
    send_slices(channel, outlet, head, stream, end - from > most ? end : from, end, false);
    return true;
}

void lti_channel_finish(lti_channel *channel, lti_outlet *outlet, lti_packet head,
                        const lti_buffer *stream)
{
    if (stream->size - first_to_send(channel) <= MAX_FAREWELL)
        send_slices(channel, outlet, head, stream, first_to_send(channel), stream->size, true);
}

void lti_channel_hear(lti_channel *channel, const lti_packet *packet, int64_t now_ns)
{
    channel->heard_ns = now_ns;
    if (!(packet->parts & LTI_PART_TIMING))
        return;
    channel->stamp = packet->stamp;
    channel->stamp_ns = now_ns;
    channel->has_stamp = true;
    if (packet->echo != LTI_NO_ECHO)
        channel->pings[channel->ping_count++ % LTI_PINGS] =
            (uint16_t)((unsigned)(stamp_of(now_ns) - packet->echo) & LTI_STAMP_MASK);
    channel->lag.has_there = packet->lag != LTI_NO_LAG;
    channel->lag.there = (double)packet->lag / LAG_UNITS;
}

bool lti_channel_ack(lti_channel *channel, const lti_packet *packet, const lti_buffer *stream)
{
    if (packet->ack > stream->size)
        return false;
    channel->acked = packet->ack > channel->acked ? packet->ack : channel->acked;
    return true;
}

bool lti_stream_take(lti_buffer *stream, const lti_packet *packet)
{
    if (packet->offset > stream->size)
        return false;
    size_t known = stream->size - packet->offset;
    if (packet->size > known)
        lti_put_bytes(stream, packet->bytes + known, packet->size - known);
    return !stream->out_of_memory;
}

double lti_channel_ping_ms(const lti_channel *channel)
{
    uint16_t least = channel->pings[0];
    for (unsigned i = 1; i < channel->ping_count && i < LTI_PINGS; i++)
        least = channel->pings[i] < least ? channel->pings[i] : least;
    return least;
}

/* Each tick that has just come counts, but only the newest few of a burst, which is no drift. */
void lti_lag_measure(lti_lag *lag, int64_t own_ticks)
{
    for (int64_t tick = lti_most(lag->measured_ticks, lag->ticks - 4); tick < lag->ticks; tick++) {
        double change = (double)(own_ticks - tick) - lag->here;
        lag->strays = fabs(change) > STRAY_TICKS ? lag->strays + 1 : 0;
        if (lag->strays == LAG_SAMPLES / 2) /* a jump, which the average would trail for long */
            lag->samples = lag->strays = 0;
        lag->samples += lag->samples < LAG_SAMPLES;
        lag->here += change / lag->samples;
    }
    lag->measured_ticks = lag->ticks;
}

bool lti_lag_lead(const lti_lag *lag, double *lead)
{
    *lead = (lag->here - lag->there) / 2;
    return lag->has_there && lag->samples == LAG_SAMPLES;
}
