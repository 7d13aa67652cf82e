if(NOT TARGET latido)
    return()
endif()
latido_program(portals SOURCES main.c LIBRARIES latido::latido)
