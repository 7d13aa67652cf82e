if(NOT TARGET latido)
    return()
endif()
latido_program(palette SOURCES main.c LIBRARIES latido::latido)

if(EMSCRIPTEN)
    latido_page(palette)
endif()
