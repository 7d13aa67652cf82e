latido_test(flipbook SOURCES timing.c)

if(NOT TARGET latido::tiled)
    return()
endif()

latido_test(aseprite-read SOURCES read.c LIBRARIES latido::tiled)
set(elsewhere ${CMAKE_CURRENT_BINARY_DIR}/elsewhere)
file(MAKE_DIRECTORY ${elsewhere})
set_tests_properties(aseprite-read PROPERTIES WORKING_DIRECTORY ${elsewhere})
latido_test(aseprite-public SOURCES public.c LIBRARIES latido::tiled)
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    latido_test(aseprite-view SOURCES view.c LIBRARIES latido::tiled)
    set(sheet ${CMAKE_CURRENT_SOURCE_DIR}/knight.json)
    add_test(NAME aseprite-tool COMMAND latido_tool sheet ${sheet})
    add_test(NAME aseprite-tool-json COMMAND latido_tool sheet ${sheet} --json)
    set_tests_properties(aseprite-tool PROPERTIES PASS_REGULAR_EXPRESSION
        "frames 1 to 2, 350 ms, ping-pong reverse, 3 passes.*from frame 1: 6 x 4 at .10, 5., .*pivot .11, 7.")
    set_tests_properties(aseprite-tool-json PROPERTIES PASS_REGULAR_EXPRESSION
        [[^{"frames":3,"tags":{"idle":100,"golpe ."rápido."":350}}]])
endif()
target_compile_definitions(test-aseprite-read PRIVATE KNIGHT="${CMAKE_CURRENT_SOURCE_DIR}/knight.json")
