latido_test(camera SOURCES camera.c)

if(NOT TARGET latido)
    return()
endif()

# Each program runs on the CPU device, and where there is OpenGL again on SDL's renderer and on the
# OpenGL device, that one also with only what WebGL 2 has.
foreach(name frame images particles shapes sprites text)
    latido_test(gfx-${name} SOURCES ${name}.c screen.c LIBRARIES latido::latido)
    foreach(device opengl gl gles)
        add_test(NAME gfx-${name}-${device} COMMAND test-gfx-${name} ${device})
        # The drivers leak, and would keep a cache in the home folder.
        set_tests_properties(gfx-${name}-${device} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300
            ENVIRONMENT
            "ASAN_OPTIONS=detect_leaks=0;MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR};LP_NUM_THREADS=0")
    endforeach()
endforeach()
add_test(NAME gfx-images-bgra COMMAND test-gfx-images bgra)
target_sources(test-gfx-text PRIVATE block_font.c)
target_sources(test-gfx-frame PRIVATE block_font.c)

foreach(name sprites text)
    add_test(NAME example-${name}
        COMMAND ${name} --headless --ticks 200 --screenshot ${name}.png)
    set_tests_properties(example-${name} PROPERTIES FAIL_REGULAR_EXPRESSION "not drawn")
endforeach()
