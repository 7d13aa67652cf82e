add_library(latido_tool_capture STATIC
    lines.c cells.c columns.c streams.c rows.c rows_values.c capture.c)
latido_strict(latido_tool_capture)
target_link_libraries(latido_tool_capture PUBLIC latido_tool_shared)
