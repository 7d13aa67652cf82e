if(NOT TARGET latido::tiled)
    return()
endif()

set(fixtures ${CMAKE_CURRENT_SOURCE_DIR}/maps)
add_compile_definitions(FIXTURES="${fixtures}" $<TARGET_PROPERTY:latido_tiled,COMPILE_DEFINITIONS>)

foreach(name load refuse grid stale)
    latido_test(tiled-${name} SOURCES ${name}.c LIBRARIES latido::tiled)
endforeach()
set(elsewhere ${CMAKE_CURRENT_BINARY_DIR}/elsewhere)
file(MAKE_DIRECTORY ${elsewhere})
set_tests_properties(tiled-stale PROPERTIES WORKING_DIRECTORY ${elsewhere})
latido_fuzzer(map SOURCES fuzz_map.c LIBRARIES latido::tiled
    ARGS ${fixtures} -runs=30000 -seed=1 -max_len=8192 -dict=${CMAKE_CURRENT_SOURCE_DIR}/fuzz_map.dict)

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    latido_test(tiled-rasterizer SOURCES rasterizer.c LIBRARIES latido::tiled)
    target_compile_definitions(test-tiled-rasterizer PRIVATE LATIDO_TOOL="$<TARGET_FILE:latido_tool>")
    add_dependencies(test-tiled-rasterizer latido_tool)
    latido_test(tiled-reload SOURCES reload.c LIBRARIES latido::tiled)
    latido_test(tiled-draw SOURCES draw.c LIBRARIES latido::tiled)
    set_tests_properties(tiled-draw PROPERTIES
        ENVIRONMENT "XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR};HOME=${CMAKE_CURRENT_BINARY_DIR}")
    add_test(NAME tiled-public COMMAND test-tiled-rasterizer public)
    set_tests_properties(tiled-public PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endif()
