if(NOT TARGET latido)
    return()
endif()
latido_program(sprites SOURCES main.c LIBRARIES latido::latido)
