if(NOT TARGET latido)
    return()
endif()
latido_program(text SOURCES main.c LIBRARIES latido::latido)
