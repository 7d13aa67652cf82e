#include "survey.h"

#include <math.h>

#define MOSTLY 0.9
#define SAME_RATE 0.02

void survey_add(survey *found, lt_loop *loop)
{
    const lt_stats *stats = lt_loop_stats(loop);
    const lt_loop_frame *last = lt_loop_history(loop, 1), *before = lt_loop_history(loop, 2);
    if (!found->settled || !last || !before) {
        found->settled = stats->seconds >= SURVEY_SETTLE_SECONDS;
        if (found->settled)
            lt_loop_reset_stats(loop);
        return;
    }
    found->frames++;
    if (stats->refresh_hz <= 0)
        return;
    double read = (double)before->interval_ns / 1e9;
    double refreshes = fmax(round(read * stats->refresh_hz), 1),
           shown = refreshes / stats->refresh_hz;
    found->steady_frames++;
    found->refresh_hz = stats->refresh_hz;
    found->missed += (int64_t)refreshes - 1;
    found->judder += pow(last->game_seconds - before->game_seconds - shown, 2);
    found->plain_judder += pow(read - shown, 2);
}

static const char *vsync_verdict(const survey *found, const lt_stats *stats, double reported_hz,
                                 bool asked)
{
    if (!asked)
        return "not available, so the timer sets the pace";
    if (stats->vsync_broken)
        return "does not hold: presenting does not wait, so the timer sets the pace";
    if ((double)found->steady_frames < MOSTLY * (double)found->frames)
        return "no steady period: variable refresh, a compositor's own pace, or a busy machine";
    if (reported_hz > 0 && fabs(found->refresh_hz / reported_hz - 1) > SAME_RATE)
        return "holds, but not at the reported rate";
    return reported_hz > 0 ? "holds" : "holds, unless a timer imitates it: no rate is reported";
}

void survey_print(FILE *out, const survey *found, lt_loop *loop, double reported_hz, bool asked)
{
    const lt_stats *stats = lt_loop_stats(loop);
    double steady = (double)found->steady_frames;
    fprintf(out, "%-14s", "refresh rate");
    if (steady > 0)
        fprintf(out, "%.3f Hz measured", found->refresh_hz);
    else
        fputs("none measured", out);
    if (reported_hz > 0)
        fprintf(out, ", %.3f Hz reported\n", reported_hz);
    else
        fputs(", none reported\n", out);
    if (found->frames == 0) {
        fprintf(out, "%-14stoo few to judge\n", "frames");
        return;
    }
    fprintf(out, "%-14s%s\n", "vsync", vsync_verdict(found, stats, reported_hz, asked));
    fprintf(out, "%-14s%lld at %.2f fps; median %.2f ms, 99th percentile %.2f, longest %.2f\n",
            "frames", (long long)found->frames, stats->fps, stats->p50_ms, stats->p99_ms,
            stats->max_ms);
    if (steady > 0) {
        fprintf(out, "%-14s%.3f ms; a plain accumulator's would be %.3f (over %lld frames)\n",
                "judder", 1e3 * sqrt(found->judder / steady),
                1e3 * sqrt(found->plain_judder / steady), (long long)found->steady_frames);
        fprintf(out, "%-14s%lld of %lld refreshes\n", "missed", (long long)found->missed,
                (long long)found->missed + found->steady_frames);
    } else {
        fprintf(out, "%-14sunknown, with no refresh period\n", "judder");
        fprintf(out, "%-14s%lld frames were hitches\n", "missed", (long long)stats->hitches);
    }
}
