if(NOT TARGET latido)
    return()
endif()
latido_program(example-sdl-loop SOURCES main.c LIBRARIES latido::core SDL3::SDL3)

# Whatever vsync does on this driver, the program runs its ticks and ends.
add_test(NAME example-sdl-loop COMMAND example-sdl-loop 1 software)
set_tests_properties(example-sdl-loop PROPERTIES TIMEOUT 60 ENVIRONMENT SDL_VIDEO_DRIVER=dummy
    PASS_REGULAR_EXPRESSION "dummy, software: 60 ticks, [1-9][0-9]* frames")
