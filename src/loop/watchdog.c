#include "loop/watchdog.h"

/* Together these are long enough for the beat of a new screen to be found first. */
#define BLOCK_FRAMES 48
#define BLOCKS_TO_CONVICT 3

/* Frames this much faster than the reported rate need a beat of their own to be believed. */
#define TOO_FAST 1.1
/* With no rate reported, variable refresh is believed up to here. */
#define FASTEST_UNREPORTED_HZ 260.0
/* Past this, an unreported beat is steady work rather than a screen. */
#define FASTEST_BEAT_HZ 400.0
/* A present that takes less than this part of the frame waits for nothing. */
#define INSTANT_PARTS 50

static bool looks_broken(const lti_watchdog *dog, bool on_beat, double reported_hz)
{
    bool instant =
        dog->marked_frames == dog->frames && dog->present_ns * INSTANT_PARTS < dog->busy_ns;
    bool unlimited = dog->busy_ns == dog->total_ns;
    double expected_hz = reported_hz > 0        ? reported_hz
                         : instant && unlimited ? LTI_USUAL_HZ
                                                : FASTEST_UNREPORTED_HZ;
    double hz = dog->frames * (double)LTI_SECOND / (double)lti_max_ns(dog->total_ns, 1);
    bool real_beat = on_beat && hz <= FASTEST_BEAT_HZ && !instant;
    return hz > TOO_FAST * expected_hz && !real_beat;
}

/* The timer's own waits prove nothing. Frames that have grown to fill the period may be blocking,
 * so vsync gets another try; if they are only slow, the timer was not needed anyway. */
static bool looks_mended(const lti_watchdog *dog)
{
    return 2 * dog->busy_ns > dog->total_ns && 4 * dog->busy_ns > 5 * dog->busy_at_takeover_ns;
}

void lti_watchdog_observe(lti_watchdog *dog, const lt_loop_frame *frame, bool marked, bool on_beat,
                          double reported_hz)
{
    dog->total_ns += frame->interval_ns;
    dog->busy_ns += frame->interval_ns - frame->phase_ns[LT_PHASE_WAIT];
    dog->present_ns += frame->phase_ns[LT_PHASE_PRESENT];
    dog->marked_frames += marked;
    if (++dog->frames < BLOCK_FRAMES)
        return;

    lti_watchdog next = { .busy_at_takeover_ns = dog->busy_at_takeover_ns };
    if (dog->broken) {
        next.broken = !looks_mended(dog);
    } else if (looks_broken(dog, on_beat, reported_hz)) {
        next.suspect_blocks = dog->suspect_blocks + 1;
        next.broken = next.suspect_blocks >= BLOCKS_TO_CONVICT;
        next.busy_at_takeover_ns = dog->busy_ns;
    }
    *dog = next;
}
