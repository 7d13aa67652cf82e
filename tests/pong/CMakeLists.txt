latido_test(pong-rules SOURCES rules.c LIBRARIES pong_rules)
target_compile_definitions(test-pong-rules PRIVATE MATCH="${CMAKE_CURRENT_SOURCE_DIR}/match.ltr")

if(NOT TARGET pong OR NOT UNIX)
    return()
endif()
latido_test(pong-program SOURCES program.c LIBRARIES pong_rules latido::latido)
add_dependencies(test-pong-program pong latido_tool)
target_compile_definitions(test-pong-program PRIVATE PONG="$<TARGET_FILE:pong>"
    TOOL="$<TARGET_FILE:latido_tool>" MATCH="${CMAKE_CURRENT_SOURCE_DIR}/match.ltr")

add_test(NAME pong-window
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-screen.sh $<TARGET_FILE:test-pong-program> window)
# The X11 and OpenGL drivers leak.
set_tests_properties(pong-window PROPERTIES TIMEOUT 300 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
