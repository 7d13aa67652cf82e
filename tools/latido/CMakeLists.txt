# The parts that the tests and the benchmark call as well.
add_library(latido_tool_parts STATIC
    tool.c text.c
    lines.c cells.c columns.c streams.c rows.c rows_values.c capture.c
    figures.c page.c charts.c report_html.c
    machine.c toy.c lane.c)
latido_strict(latido_tool_parts)
target_include_directories(latido_tool_parts INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(latido_tool_parts PUBLIC latido::core)

# The target `latido` is the library, so the tool's target has another name.
latido_program(latido_tool SOURCES main.c report.c simulate.c compare.c replay.c
    LIBRARIES latido_tool_parts)
set_target_properties(latido_tool PROPERTIES OUTPUT_NAME latido)
if(WIN32)
    target_sources(latido_tool PRIVATE platform_windows.c)
    target_link_libraries(latido_tool PRIVATE shell32)
else()
    target_sources(latido_tool PRIVATE platform_posix.c)
endif()

if(TARGET latido)
    target_sources(latido_tool PRIVATE live.c live_view.c)
    target_link_libraries(latido_tool PRIVATE latido::latido)
    target_compile_definitions(latido_tool PRIVATE TOOL_HAS_LIVE)
endif()

if(TARGET latido::tiled)
    target_sources(latido_tool PRIVATE map.c)
    target_link_libraries(latido_tool PRIVATE latido::tiled)
    target_compile_definitions(latido_tool PRIVATE TOOL_HAS_MAP)
endif()
