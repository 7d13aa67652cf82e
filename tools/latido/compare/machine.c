#include "machine.h"

/* A good desktop's figures. The wake-up from vsync gives timestamps 0.29 ms of jitter. */
#define COST_VARIATION 0.1F
#define LEAST_OVERSLEEP_MS 0.05F
#define MOST_OVERSLEEP_MS 0.15F
#define MOST_VSYNC_WAKE_MS 1.0F

/* As when a game loads something in mid-play. */
#define STALL_MS 150
#define STALLS_IN_A_HITCH 3

const machine_model *machine_model_of(machine_kind kind)
{
    static const machine_model models[MACHINE_KIND_COUNT] = {
        { "Very fast", "update 0.05 ms, draw 0.4 ms, no vsync", 0.05, 0.4, 0, 0 },
        { "Slow", "update 3 ms, draw 40 ms, no vsync", 3, 40, 0, 0 },
        { "Hitching", "update 1 ms, draw 6 ms, no vsync; every 3 s, three frames stall for 150 ms",
          1, 6, 3000, 0 },
        { "Vsync", "update 1 ms, draw 4 ms; a 59.94 Hz screen that reports 60; 0.3 ms of jitter", 1,
          4, 0, 60000.0 / 1001 },
    };
    return &models[kind];
}

static int64_t ns_of(double ms)
{
    return llround(ms * 1e6);
}

machine machine_start(machine_kind kind)
{
    const machine_model *model = machine_model_of(kind);
    return (machine){ .model = model,
                      .slowdown = 1,
                      .next_hitch_ns = ns_of(model->hitch_every_ms / 2),
                      .random = lt_random_seed(1) };
}

static void work(machine *host, double mean_ms)
{
    float factor = lt_random_float(&host->random, 1 - COST_VARIATION, 1 + COST_VARIATION);
    host->now_ns += ns_of(mean_ms * factor);
}

static void idle(machine *host, int64_t ns)
{
    host->now_ns += ns;
    host->idle_ns += ns;
}

void machine_sleep(machine *host, int64_t ns)
{
    if (ns > 0)
        idle(host,
             ns + ns_of(lt_random_float(&host->random, LEAST_OVERSLEEP_MS, MOST_OVERSLEEP_MS)));
}

void machine_update(machine *host)
{
    work(host, host->model->update_ms);
}

void machine_hitch(machine *host)
{
    host->stalls_left = STALLS_IN_A_HITCH;
}

void machine_draw(machine *host)
{
    if (host->model->hitch_every_ms > 0 && host->now_ns >= host->next_hitch_ns) {
        host->next_hitch_ns += ns_of(host->model->hitch_every_ms);
        machine_hitch(host);
    }
    work(host, host->model->draw_ms * host->slowdown);
    if (host->stalls_left > 0) {
        host->stalls_left--;
        host->now_ns += ns_of(STALL_MS);
    }
}

void machine_present(machine *host)
{
    host->shown_ns = host->now_ns;
    if (host->model->refresh_hz == 0)
        return;
    double period_ns = 1e9 / host->model->refresh_hz;
    host->shown_ns = llround((floor((double)host->now_ns / period_ns) + 1) * period_ns);
    int64_t wake_ns = ns_of(lt_random_float(&host->random, 0, MOST_VSYNC_WAKE_MS));
    idle(host, host->shown_ns + wake_ns - host->now_ns);
}

static int64_t clock_now(void *user)
{
    return ((const machine *)user)->now_ns;
}

static void clock_sleep(void *user, int64_t deadline_ns)
{
    machine_sleep(user, deadline_ns - clock_now(user));
}

static void clock_spin(void *user, int64_t deadline_ns)
{
    machine *host = user;
    if (host->now_ns < deadline_ns)
        host->now_ns = deadline_ns;
}

lt_clock machine_clock(machine *host)
{
    return (lt_clock){ clock_now, clock_sleep, clock_spin, host };
}
