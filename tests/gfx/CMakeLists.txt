latido_test(camera SOURCES camera.c)

if(NOT TARGET latido)
    return()
endif()

# The drivers leak, and would keep a cache in the home folder.
set(drivers ASAN_OPTIONS=detect_leaks=0 LP_NUM_THREADS=0
    MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR})

# Each program runs on the CPU device, and where there is OpenGL again on SDL's renderer and on the
# OpenGL device, that one also with only what WebGL 2 has.
foreach(name frame images particles sampling shaders shapes sprites text)
    latido_test(gfx-${name} SOURCES ${name}.c screen.c LIBRARIES latido::latido)
    foreach(device opengl gl gles)
        add_test(NAME gfx-${name}-${device} COMMAND test-gfx-${name} ${device})
        set_tests_properties(gfx-${name}-${device} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300
            ENVIRONMENT "${drivers}")
    endforeach()
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_compile_definitions(test-gfx-sampling PRIVATE WRAPS_GEOMETRY)
    target_link_options(test-gfx-sampling PRIVATE LINKER:--wrap=SDL_RenderGeometryRaw)
endif()
add_test(NAME gfx-images-bgra COMMAND test-gfx-images bgra)
target_sources(test-gfx-text PRIVATE block_font.c)
target_sources(test-gfx-frame PRIVATE block_font.c)

foreach(name sprites text)
    add_test(NAME example-${name}
        COMMAND ${name} --headless --ticks 200 --screenshot ${name}.png)
    set_tests_properties(example-${name} PROPERTIES FAIL_REGULAR_EXPRESSION "not drawn")
endforeach()

foreach(name crt dissolve palette torch)
    add_test(NAME example-${name} COMMAND ${name} --headless --ticks 50 --screenshot ${name}.png)
    set_tests_properties(example-${name} PROPERTIES SKIP_REGULAR_EXPRESSION "through EGL"
        FAIL_REGULAR_EXPRESSION "not drawn|glsl|shader" ENVIRONMENT "${drivers}")
endforeach()
