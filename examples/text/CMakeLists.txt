if(NOT TARGET latido)
    return()
endif()
latido_program(example-text SOURCES main.c LIBRARIES latido::latido)
