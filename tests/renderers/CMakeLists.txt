if(NOT TARGET latido OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()

# With no argument these run what needs no X server.
foreach(name loop opengl)
    latido_test(renderers-${name} SOURCES ${name}.c LIBRARIES latido::latido SDL3::SDL3)
    add_test(NAME renderers-${name}-window COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-screen.sh
        $<TARGET_FILE:test-renderers-${name}> window)
    list(APPEND tests renderers-${name} renderers-${name}-window)
endforeach()

latido_test(renderers-picture SOURCES picture.c LIBRARIES latido::latido SDL3::SDL3)
target_link_options(test-renderers-picture PRIVATE LINKER:--wrap=SDL_FlushRenderer)
list(APPEND tests renderers-picture)

add_test(NAME renderers-gpu COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-screen.sh
    $<TARGET_FILE:bare_window> --ticks 30 --stats)
set_tests_properties(renderers-gpu PROPERTIES SKIP_REGULAR_EXPRESSION "no device for SDL_GPU")

# The X11 and OpenGL drivers leak, and Mesa's threads upset ThreadSanitizer.
set_tests_properties(${tests} renderers-gpu PROPERTIES TIMEOUT 300 ENVIRONMENT
    "ASAN_OPTIONS=detect_leaks=0;MESA_SHADER_CACHE_DISABLE=true;LP_NUM_THREADS=0;LATIDO_SAVE_DIR=saves")
