foreach(name stepping overload waiting vsync smoothness stats settings captures)
    latido_test(loop-${name} SOURCES ${name}.c machine.c)
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    find_package(Threads REQUIRED)
    latido_test(loop-priority SOURCES priority.c LIBRARIES Threads::Threads)
endif()

add_test(NAME example-server COMMAND server 40)
set_tests_properties(example-server PROPERTIES TIMEOUT 60
    PASS_REGULAR_EXPRESSION "running late.*\n40 ticks in [^\n]* 0 ms dropped")

if(TARGET latido)
    latido_test(loop-game SOURCES game.c LIBRARIES latido::latido)
endif()

if(TARGET sdl_loop)
    # Whatever vsync does on this driver, the program runs its ticks and ends.
    add_test(NAME example-sdl-loop COMMAND sdl_loop 1 software)
    set_tests_properties(example-sdl-loop PROPERTIES TIMEOUT 60 ENVIRONMENT SDL_VIDEO_DRIVER=dummy
        PASS_REGULAR_EXPRESSION "dummy, software: 60 ticks, [1-9][0-9]* frames")
endif()
