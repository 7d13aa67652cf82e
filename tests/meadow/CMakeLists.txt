latido_test(meadow-rules SOURCES rules.c LIBRARIES meadow_rules)

if(NOT TARGET meadow OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()
latido_test(meadow-program SOURCES program.c LIBRARIES latido::latido)
add_dependencies(test-meadow-program meadow)
target_compile_definitions(test-meadow-program PRIVATE MEADOW="$<TARGET_FILE:meadow>"
    WITH_SCREEN="${PROJECT_SOURCE_DIR}/scripts/with-screen.sh")
# The X11 and OpenGL drivers leak, and Mesa's threads upset ThreadSanitizer.
set_tests_properties(meadow-program PROPERTIES TIMEOUT 900 ENVIRONMENT
    "ASAN_OPTIONS=detect_leaks=0;MESA_SHADER_CACHE_DISABLE=true;LP_NUM_THREADS=0;LATIDO_SAVE_DIR=saves")
