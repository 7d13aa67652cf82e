/* Matches of two on the loopback address, each machine with a socket of its own. */
#ifndef LATIDO_BENCH_RELAY_LOAD_H
#define LATIDO_BENCH_RELAY_LOAD_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct load_desc {
    int matches;
    double seconds;
    uint16_t port;
    pid_t server;
    bool is_bare; /* plain datagrams, for serve_bare */
} load_desc;

typedef struct load_result {
    double median_ms, p99_ms; /* from sending to the arrival at the other's socket */
    double delivered;         /* of 1 */
    double pace;              /* the rate that was sent, as a part of the rate that was due */
    double cpu;               /* the server's, of one core */
} load_result;

bool run_load(const load_desc *desc, load_result *result);

/* The least that a forwarder can do: one read and one write for each datagram. Never returns. */
void serve_bare(int socket);

/* Bound to a free port of the loopback address. */
int open_bare_socket(uint16_t *port);

#endif
