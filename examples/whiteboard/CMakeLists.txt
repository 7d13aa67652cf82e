if(NOT TARGET latido)
    return()
endif()
latido_program(whiteboard SOURCES main.c LIBRARIES latido::latido)
