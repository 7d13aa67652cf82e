if(NOT TARGET latido)
    return()
endif()
latido_program(square SOURCES main.c LIBRARIES latido::latido)
