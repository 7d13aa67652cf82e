/* `latido compare --live`: the lanes of the table, kept in step with real time and drawn. */
#ifndef LATIDO_TOOL_LIVE_H
#define LATIDO_TOOL_LIVE_H

#include "lane.h"

#include <latido/frame.h>

enum {
    LIVE_WIDTH = 1280,
    LIVE_HEIGHT = 720,
    LIVE_TRAIL = 200,  /* pictures that a ball leaves behind it */
    LIVE_READINGS = 6, /* the figures cover this many readings, twice a second */
};

typedef struct live_lane {
    lane runner; /* a frame ahead of the screen */
    toy game;    /* as on the screen, with the pose that was drawn */
    lane_totals totals;
    toy_pose trail[LIVE_TRAIL];
    size_t trail_count; /* ever added; the array is a ring */
    lane_totals readings[LIVE_READINGS];
    lane_figures figures; /* fps is 0 until there are some */
} live_lane;

typedef struct live {
    machine_kind host;
    double slowdown;
    int64_t now_ns, reading_count;
    bool failed;
    live_lane lanes[LANE_KIND_COUNT];
} live;

void live_draw(const live *show, lt_frame *frame);

#endif
