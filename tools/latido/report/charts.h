/* The report's charts, as inline SVG whose size does not depend on the number of frames. */
#ifndef LATIDO_TOOL_CHARTS_H
#define LATIDO_TOOL_CHARTS_H

#include "figures.h"
#include "page.h"

/* Every frame in order. Where frames share a column, it shows their whole range and their mean. */
void chart_timeline(page *out, const capture *frames, const figures *result);

/* The mean time in each phase, stacked. */
void chart_phases(page *out, const capture *frames, const figures *result);

void chart_histogram(page *out, const capture *frames, const figures *result);
void chart_percentiles(page *out, const capture *frames, const figures *result);

#endif
