#include "timeline/match/pace.h"

#define RERUN_SHARE 0.75 /* of a tick's time, for the rules; the rest is for drawing */
#define DELAY_SHARE 0.4  /* of the lag, hidden by delay rather than by rollback */
#define MAX_LINK_DELAY_SECONDS 0.067

/* A lead is answered about 0.4 s late, and gains much over these make the speed swing. */
#define GAIN 0.02        /* of speed, for a tick of lead */
#define DRIFT_GAIN 0.008 /* the same, each second */
#define MAX_NUDGE 0.02
#define MAX_DRIFT 0.04
#define LOST_TICKS 2.0 /* a machine further behind has had a hitch, which hides the making up */

static double within(double value, double limit)
{
    return fmax(-limit, fmin(limit, value));
}

/* A running median, which a tick that the system interrupted hardly moves. */
void lti_pace_note_cost(lti_pace *pace, int64_t tick_ns)
{
    double cost = fmax((double)tick_ns, 1);
    double usual = fmax(pace->tick_ns, 0.01e9 / pace->ups);
    pace->tick_ns = cost > usual ? fmin(cost, usual * 1.1) : fmax(cost, usual / 1.1);
}

int lti_pace_guesses(const lti_pace *pace)
{
    double frame_ns = 1e9 / fmin(pace->ups, 60), due = fmax(pace->ups / 60, 1);
    double affordable = RERUN_SHARE * frame_ns / fmax(pace->tick_ns, 1) - due;
    return (int)fmax(fmin(affordable, pace->most_guesses), 1);
}

void lti_pace_choose_delay(lti_pace *pace, int64_t own_ticks, int64_t other_ticks)
{
    if (other_ticks <= pace->other_ticks)
        return;
    double worst = (double)(own_ticks - lti_most(pace->other_ticks, other_ticks - 4)) - pace->lead;
    pace->other_ticks = other_ticks;
    pace->lag_mean += (worst - pace->lag_mean) / 32;
    pace->lag_spread += (fmin(fabs(worst - pace->last_lag), 4) - pace->lag_spread) / 64;
    pace->last_lag = worst;

    double for_link = fmin(DELAY_SHARE * pace->lag_mean, MAX_LINK_DELAY_SECONDS * pace->ups);
    double for_cost = pace->lag_mean + 3 * pace->lag_spread + 1 - lti_pace_guesses(pace);
    double wanted = fmax(pace->fixed_delay ? pace->least_delay : for_link, for_cost);
    int64_t since = own_ticks - pace->delay_ticks;
    bool settled = (double)since >= pace->ups;
    int change = 0;
    if ((for_cost > pace->delay && since >= 8) || (wanted > pace->delay + 0.7 && settled))
        change = pace->delay < LT_MAX_INPUT_DELAY;
    else if (wanted < pace->delay - 0.7 && for_cost < pace->delay - 1.5 && settled)
        change = -1;
    pace->delay += change;
    pace->delay_ticks = change ? own_ticks : pace->delay_ticks;
}

bool lti_pace_make_up(lti_pace *pace, double lead, double ping_ms, int64_t frame_ns)
{
    int64_t settling_ns = (int64_t)ping_ms * LTI_MS + 500 * LTI_MS; /* for both ends' averages */
    pace->rest_ns = pace->owed > 0 ? settling_ns : lti_most(pace->rest_ns - frame_ns, 0);
    pace->behind_ns = lead < -LOST_TICKS && pace->rest_ns == 0 ? pace->behind_ns + frame_ns : 0;
    if (pace->behind_ns >= settling_ns)
        pace->owed = (int64_t)fmin(0.5 - lead, LT_MAX_GUESSES);
    return pace->rest_ns == 0;
}

void lti_pace_steer(lti_pace *pace, double lead, int64_t frame_ns)
{
    lead *= 60 / pace->ups;
    if (fabs(lead) < 2 * LOST_TICKS)
        pace->drift =
            within(pace->drift - DRIFT_GAIN * within(lead, 1) * (double)frame_ns / 1e9, MAX_DRIFT);
    pace->speed = 1 + pace->drift - within(GAIN * lead, MAX_NUDGE);
}

int64_t lti_pace_reserve(const lti_pace *pace)
{
    return (int64_t)(pace->ups / 5) + 1;
}

void lti_pace_follow(lti_pace *pace, int64_t in_hand)
{
    double extra_seconds = (double)(in_hand - lti_pace_reserve(pace)) / pace->ups;
    pace->speed += (1 + within(extra_seconds / 2, MAX_DRIFT + MAX_NUDGE) - pace->speed) / 16;
}
