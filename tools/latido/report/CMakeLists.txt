latido_command(report SOURCES report.c figures.c page.c charts.c report_html.c
    LIBRARIES latido_tool_capture)
