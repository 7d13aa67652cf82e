if(NOT TARGET latido)
    return()
endif()
latido_program(example-sprites SOURCES main.c LIBRARIES latido::latido)
