latido_test(capture SOURCES capture.c LIBRARIES latido_tool_report)
latido_test(capture-saved SOURCES capture_saved.c LIBRARIES latido_tool_report)
latido_test(capture-faults SOURCES capture_faults.c LIBRARIES latido_tool_report)
latido_test(capture-public SOURCES capture_public.c LIBRARIES latido_tool_report)
latido_test(compare SOURCES compare.c LIBRARIES latido_tool_compare)
target_compile_definitions(test-capture PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

# This one runs the program through a POSIX shell.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    latido_test(tool-commands SOURCES commands.c)
    add_dependencies(test-tool-commands latido_tool)
    target_compile_definitions(test-tool-commands
        PRIVATE TOOL="$<TARGET_FILE:latido_tool>" FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")
    if(TARGET latido::tiled)
        target_compile_definitions(test-tool-commands PRIVATE HAS_MAPS)
    endif()
    if(TARGET latido)
        target_compile_definitions(test-tool-commands PRIVATE HAS_RUNTIME)
    endif()
endif()

if(TARGET latido_tool_check AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    latido_test(check SOURCES check.c ../loop/machine.c LIBRARIES latido_tool_check)
    add_test(NAME check-command COMMAND latido_tool check --seconds 3)
    set_tests_properties(check-command PROPERTIES TIMEOUT 60
        ENVIRONMENT "SDL_VIDEO_DRIVER=dummy;SDL_AUDIO_DRIVER=dummy"
        PASS_REGULAR_EXPRESSION "video +dummy.*refresh rate .*pad.*sound [^\n]*dummy")
endif()
