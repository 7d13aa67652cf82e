add_library(latido_tool_shared STATIC tool.c text.c)
latido_strict(latido_tool_shared)
target_include_directories(latido_tool_shared PUBLIC ${PROJECT_SOURCE_DIR}/tools/latido)
target_link_libraries(latido_tool_shared PUBLIC latido::core)

add_subdirectory(capture)
