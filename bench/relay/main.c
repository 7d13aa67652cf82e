/* bench-relay [--quick]: `latido relay` on one core under 50 and 500 matches, beside a forwarder
 * that does nothing but read and write. The machines are played from another core. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "load.h"

#include "shared/tool.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define FEW 50
#define MANY 500
#define MAX_P99_MS 1.0
#define MAX_MEGABYTES 100.0
#define MAX_GROWTH 1.2 /* of the cost of a match, from few to many */
#define MIN_DELIVERED 0.999
#define MIN_PACE 0.99

extern const tool_command relay_command;

typedef struct outcome {
    load_result load;
    double megabytes;
} outcome;

static int cores[2]; /* the server's, and the machines' */

static void keep_to(int core)
{
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET((size_t)core, &set);
    sched_setaffinity(0, sizeof set, &set);
}

static void choose_cores(void)
{
    cpu_set_t set;
    sched_getaffinity(0, sizeof set, &set);
    for (int core = 0, found = 0; core < CPU_SETSIZE && found < 2; core++)
        if (CPU_ISSET((size_t)core, &set))
            cores[found++] = cores[1] = core;
}

static void become_server(int bare_socket, int log)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    keep_to(cores[0]);
    if (bare_socket >= 0)
        serve_bare(bare_socket);
    dup2(log, STDOUT_FILENO);
    char name[] = "relay", listen[] = "--listen=127.0.0.1:0", limit[] = "--per-address=2000";
    _exit(relay_command.run(3, (char *[]){ name, listen, limit, NULL }));
}

static bool read_port(FILE *log, uint16_t *port)
{
    for (int i = 0; i < 500; i++) {
        char line[64] = "";
        usleep(10000);
        if (pread(fileno(log), line, sizeof line - 1, 0) > 0 && strchr(line, ':')) {
            *port = (uint16_t)strtol(strchr(line, ':') + 1, NULL, 10);
            return true;
        }
    }
    return lt_fail("the relay did not start");
}

static bool run(int matches, bool is_bare, double seconds, outcome *result)
{
    load_desc desc = { .matches = matches, .seconds = seconds, .is_bare = is_bare };
    FILE *log = tmpfile();
    int bare_socket = is_bare ? open_bare_socket(&desc.port) : -1;
    fflush(stdout);
    if (!log || (is_bare && bare_socket < 0) || (desc.server = fork()) < 0)
        return lt_fail("the server could not be started");
    if (desc.server == 0)
        become_server(bare_socket, fileno(log));
    bool ok = (is_bare || read_port(log, &desc.port)) && run_load(&desc, &result->load);

    struct rusage usage;
    kill(desc.server, SIGTERM);
    wait4(desc.server, NULL, 0, &usage);
    result->megabytes = (double)usage.ru_maxrss / 1024;
    fclose(log);
    if (is_bare)
        close(bare_socket);
    const load_result *r = &result->load;
    if (ok)
        printf("%-14s %7d %9.3f %7.3f %8.1f%% %5.1f%% %6.1f\n",
               is_bare ? "bare forwarder" : "latido relay", matches, r->median_ms, r->p99_ms,
               100 * r->delivered, 100 * r->cpu, result->megabytes);
    return ok;
}

static bool check(const char *what, double value, const char *relation, double target)
{
    bool is_met = relation[0] == '<' ? value <= target : value >= target;
    printf("%-46s %8.3f  %s %-6g %s\n", what, value, relation, target, is_met ? "ok" : "MISSED");
    return is_met;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--quick") != 0)) {
        fputs("usage: bench-relay [--quick]\n", stderr);
        return 2;
    }
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    choose_cores();
    keep_to(cores[1]);

    double seconds = argc == 2 ? 1 : 8;
    outcome few = { 0 }, many = { 0 }, bare = { 0 };
    printf("%-14s %7s %9s %7s %9s %6s %6s\n", "", "matches", "median ms", "p99 ms", "delivered",
           "CPU", "MB");
    if (!run(FEW, false, seconds, &few) || !run(MANY, false, seconds, &many) ||
        !run(MANY, true, seconds, &bare)) {
        fprintf(stderr, "bench-relay: %s\n", lt_error());
        return 1;
    }
    printf("\nAgainst the bare forwarder: %.2f times its CPU, %.2f times its 99th percentile\n\n",
           many.load.cpu / bare.load.cpu, many.load.p99_ms / bare.load.p99_ms);
    bool ok = check("ms added at the 99th percentile", many.load.p99_ms, "<=", MAX_P99_MS);
    ok &= check("MB", many.megabytes, "<=", MAX_MEGABYTES);
    ok &= check("CPU for a match, among 500 over among 50",
                many.load.cpu / MANY / (few.load.cpu / FEW), "<=", MAX_GROWTH);
    ok &= check("part delivered", many.load.delivered, ">=", MIN_DELIVERED);
    ok &= check("part of the rate that the machines kept up", many.load.pace, ">=", MIN_PACE);
    return !ok;
}
