add_library(latido_tool_capture STATIC
    lines.c cells.c columns.c streams.c rows.c rows_values.c json.c capture.c)
latido_strict(latido_tool_capture)
target_link_libraries(latido_tool_capture PUBLIC latido_tool_shared)

find_path(CJSON_INCLUDE_DIR cJSON.h PATH_SUFFIXES cjson)
find_library(CJSON_LIBRARY cjson)
if(CJSON_INCLUDE_DIR AND CJSON_LIBRARY)
    target_include_directories(latido_tool_capture SYSTEM PRIVATE ${CJSON_INCLUDE_DIR})
    target_link_libraries(latido_tool_capture PRIVATE ${CJSON_LIBRARY})
    # Unless it is told that it is static, cJSON declares its functions as a DLL's.
    target_compile_definitions(latido_tool_capture
        PUBLIC TOOL_HAS_CJSON PRIVATE $<$<BOOL:${WIN32}>:CJSON_HIDE_SYMBOLS>)
else()
    message(STATUS "Latido: without cJSON, `latido report` will not read CapFrameX's JSON")
endif()
