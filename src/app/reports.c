/* What a run leaves for other programs: the frame log's CSV and the JSON line of --stats. */
#include "app/app.h"

#include <errno.h>
#include <string.h>

/* Written by hand, because printf follows a game's setlocale and may give a decimal comma. */
static void print_decimal(FILE *file, const char *before, double number, int decimals)
{
    long long scale = 1;
    for (int i = 0; i < decimals; i++)
        scale *= 10;
    long long whole = number > 0 && isfinite(number) ? llround(number * (double)scale) : 0;
    fprintf(file, "%s%lld.%0*lld", before, whole / scale, decimals, whole % scale);
}

static void print_ms(FILE *file, int64_t ns)
{
    print_decimal(file, ",", (double)ns / 1e6, 6);
}

bool lti_frame_log_open(lt_app *app)
{
    if (!app->flags.frame_log)
        return true;
    app->frame_log = lt_file_create(app->flags.frame_log);
    if (!app->frame_log)
        return lt_fail("cannot write the frame log %s", lt_error());
    fputs("frame,frame_ms,input_ms,update_ms,draw_ms,present_ms,wait_ms,ticks,alpha,dropped_ms\n",
          app->frame_log);
    return true;
}

void lti_frame_log_add(lt_app *app)
{
    FILE *file = app->frame_log;
    const lt_loop_frame *ended = file ? lt_loop_history(app->loop, 1) : NULL;
    if (!ended)
        return;
    fprintf(file, "%lld", (long long)ended->index);
    print_ms(file, ended->interval_ns);
    for (int phase = 0; phase < LT_PHASE_COUNT; phase++)
        print_ms(file, ended->phase_ns[phase]);
    fprintf(file, ",%d", ended->ticks);
    print_decimal(file, ",", ended->alpha, 6);
    print_ms(file, ended->dropped_ns);
    fputc('\n', file);
    if (ferror(file))
        lti_frame_log_close(app);
}

void lti_frame_log_close(lt_app *app)
{
    if (!app->frame_log)
        return;
    bool failed = ferror(app->frame_log) != 0;
    if (fclose(app->frame_log) != 0 || failed) {
        lt_log(LT_LOG_ERROR, "%s: %s; the frame log is cut short", app->flags.frame_log,
               strerror(errno));
        app->status = LTI_FAILURE;
    }
    app->frame_log = NULL;
}

static void print_net(const lt_match_status *status)
{
    int seat = 0;
    while (seat < LT_MAX_PLAYERS && !(status->local_seats >> seat & 1))
        seat++;
    printf(",\"net\":{\"seat\":%d,\"rollbacks\":%lld", seat < LT_MAX_PLAYERS ? seat : -1,
           (long long)status->rollbacks);
    print_decimal(stdout, ",\"mean_depth\":", status->mean_depth, 3);
    printf(",\"max_depth\":%d,\"stalled_frames\":%lld,\"packets_sent\":%lld,\"bytes_sent\":%lld,"
           "\"packets_refused\":%lld}",
           status->max_depth, (long long)status->stalled_frames,
           (long long)status->traffic.packets_sent, (long long)status->traffic.bytes_sent,
           (long long)status->traffic.packets_refused);
}

bool lti_print_stats(lt_app *app)
{
    const lt_stats *stats = lt_loop_stats(app->loop);
    printf("{\"ticks\":%lld,\"frames\":%lld", (long long)lt_sim_ticks(lt_app_sim(app)),
           (long long)app->frames);
    print_decimal(stdout, ",\"seconds\":", stats->seconds, 6);
    print_decimal(stdout, ",\"dropped_ms\":", stats->dropped_ms, 3);
    printf(",\"hash\":\"%016llx\",\"seed\":%llu", (unsigned long long)lt_sim_hash(lt_app_sim(app)),
           (unsigned long long)app->seed);
    print_decimal(stdout, ",\"fps\":", stats->fps, 3);
    print_decimal(stdout, ",\"ups\":", stats->ups, 3);
    print_decimal(stdout, ",\"p50_ms\":", stats->p50_ms, 3);
    print_decimal(stdout, ",\"p99_ms\":", stats->p99_ms, 3);
    print_decimal(stdout, ",\"max_ms\":", stats->max_ms, 3);
    print_decimal(stdout, ",\"refresh_hz\":", stats->refresh_hz, 3);
    if (app->online.match) {
        lt_match_status status = lt_match_describe(app->online.match);
        print_net(&status);
    }
    printf(",\"hitches\":%lld,\"vsync_broken\":%s}\n", (long long)stats->hitches,
           stats->vsync_broken ? "true" : "false");
    return fflush(stdout) == 0 || lt_fail("cannot print the statistics: %s", strerror(errno));
}
