if(NOT TARGET latido)
    return()
endif()
latido_program(sdl_loop SOURCES main.c LIBRARIES latido::core SDL3::SDL3)
