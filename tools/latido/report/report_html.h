#ifndef LATIDO_TOOL_REPORT_HTML_H
#define LATIDO_TOOL_REPORT_HTML_H

#include "figures.h"

/* Writes one page that needs no script, font or other file. source is the capture's path. */
bool report_write_html(const char *path, const char *source, const capture *frames,
                       const figures *result);

#endif
