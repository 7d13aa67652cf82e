if(NOT TARGET platformer)
    return()
endif()

add_compile_definitions(ASSETS="${PROJECT_SOURCE_DIR}/games/platformer/assets")
latido_test(platformer-rules SOURCES rules.c LIBRARIES platformer_levels)
latido_test(platformer-public SOURCES public.c LIBRARIES platformer_levels)

add_test(NAME platformer-program COMMAND ${CMAKE_COMMAND} -DGAME=$<TARGET_FILE:platformer>
    "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/program.cmake)
set_tests_properties(platformer-program PROPERTIES TIMEOUT 300
    ENVIRONMENT "XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR};HOME=${CMAKE_CURRENT_BINARY_DIR}")

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    # The levels are ordinary files, which Tiled reads and draws as Latido does.
    add_test(NAME platformer-levels
        COMMAND $<TARGET_FILE:test-tiled-rasterizer> ${PROJECT_SOURCE_DIR}/games/platformer/assets)
    set_tests_properties(platformer-levels PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endif()
