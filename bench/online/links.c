/* Two machines over the links on which GekkoNet was measured, with its input and its delay of 1. */
#include "bench.h"

#include "match/rig.h"

enum {
    RUNS = 10,
    SECONDS = 60
};

typedef struct trial {
    const char *name;
    double round_trip_ms, loss, burst_ms;
    double clock_rate, fps; /* the odd machine's, which is the host in every other run */
    double peer_depth;      /* GekkoNet's mean; 0 where it is not known */
} trial;

static const trial trials[] = {
    { "30 ms", 30, 0, 0, 1, 60, 1.0 },
    { "80 ms", 80, 0, 0, 1, 60, 1.9 },
    { "150 ms", 150, 0, 0, 1, 60, 3.9 },
    { "250 ms", 250, 0, 0, 1, 60, 6.9 },
    { "30 ms, 20% loss", 30, 0.2, 0, 1, 60, 1.5 },
    { "80 ms, 20% loss", 80, 0.2, 0, 1, 60, 2.2 },
    { "150 ms, 20% loss", 150, 0.2, 0, 1, 60, 4.1 },
    { "250 ms, 20% loss", 250, 0.2, 0, 1, 60, 7.0 },
    { "150 ms, a clock 1% fast", 150, 0, 0, 1.01, 60, 4.0 },
    { "30 ms, 58 frames a second", 30, 0, 0, 1, 58, 5.2 },
    { "30 ms, 58 ticks a second", 30, 0, 0, 58.0 / 60, 60, 5.2 },
    { "30 ms, 5% loss in bursts", 30, 0.05, 100, 1, 60, 0 },
    { "150 ms, 5% loss in bursts", 150, 0.05, 100, 1, 60, 0 },
    { "250 ms, 5% loss in bursts", 250, 0.05, 100, 1, 60, 0 },
};

/* Of one side, summed over the runs. */
typedef struct figures {
    double packets, bytes, stalls, rollbacks, depths;
} figures;

static void add(figures *sum, const machine *m, double sign)
{
    lt_match_status status = status_of(m);
    sum->packets += sign * (double)status.traffic.packets_sent;
    sum->bytes += sign * (double)status.traffic.bytes_sent;
    sum->stalls += sign * (double)status.stalled_frames;
    sum->rollbacks += sign * (double)status.rollbacks;
    sum->depths += sign * status.mean_depth * (double)status.rollbacks;
}

static int64_t play(const trial *t, int run, figures sides[2])
{
    rig *r = rig_create((uint64_t)run + 1);
    rig_add(r, LT_MATCH_JOIN,
            (link_quality){ t->round_trip_ms, t->round_trip_ms / 10, t->loss, t->burst_ms, 0 });
    machine *pair[] = { &r->machines[run % 2], &r->machines[1 - run % 2] };
    pair[0]->clock_rate = t->clock_rate;
    pair[0]->fps = t->fps;
    for (int side = 0; side < 2; side++) {
        pair[side]->desc.fixed_delay = true;
        pair[side]->desc.input_delay = 1;
    }
    do
        rig_run(r, 0.02);
    while (status_of(&r->machines[0]).phase != LT_MATCH_PLAYING);
    for (int side = 0; side < 2; side++)
        add(&sides[side], pair[side], -1);
    rig_run(r, SECONDS);
    for (int side = 0; side < 2; side++)
        add(&sides[side], pair[side], 1);
    int64_t faults = !rig_finish(r) || hash_of(pair[0]) != hash_of(pair[1]);
    faults += machine_miscount(pair[0]) + machine_miscount(pair[1]);
    rig_destroy(r);
    return faults;
}

bool bench_links(void)
{
    bool all_met = true;
    printf("%-27s %9s %7s %13s %9s %13s %6s\n", "link", "packets/s", "bytes/s", "depth, sides",
           "GekkoNet", "stalls/minute", "faults");
    for (const trial *t = trials; t < trials + sizeof trials / sizeof *trials; t++) {
        figures sides[2] = { { 0 } }, *a = &sides[0], *b = &sides[1];
        int64_t faults = 0;
        for (int run = 0; run < RUNS; run++)
            faults += play(t, run, sides);
        double packets = fmax(a->packets, b->packets) / (RUNS * SECONDS);
        double bytes = fmax(a->bytes, b->bytes) / (RUNS * SECONDS);
        double stalls = fmax(a->stalls, b->stalls) / (RUNS * SECONDS / 60.0);
        double depth_a = a->depths / a->rollbacks, depth_b = b->depths / b->rollbacks;
        double depth = (a->depths + b->depths) / (a->rollbacks + b->rollbacks);
        bool met = packets <= 65 && bytes <= 6000 && stalls <= 1 && faults == 0 &&
                   fabs(depth_a - depth_b) <= 0.5 &&
                   (t->peer_depth == 0 || depth <= t->peer_depth + 0.2);
        char peer[16] = "";
        if (t->peer_depth > 0)
            snprintf(peer, sizeof peer, "%.1f", t->peer_depth);
        printf("%-27s %9.1f %7.0f %6.2f, %5.2f %9s %13.1f %6lld  %s\n", t->name, packets, bytes,
               depth_a, depth_b, peer, stalls, (long long)faults, verdict(met));
        all_met &= met;
    }
    return all_met;
}
