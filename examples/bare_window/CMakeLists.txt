if(NOT TARGET latido OR EMSCRIPTEN)
    return()
endif()
latido_program(bare_window SOURCES main.c LIBRARIES latido::latido SDL3::SDL3)
