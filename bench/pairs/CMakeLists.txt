find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(CHIPMUNK_LIBRARY chipmunk)
if(NOT CHIPMUNK_INCLUDE_DIR OR NOT CHIPMUNK_LIBRARY)
    message(STATUS "Chipmunk2D was not found: bench-pairs is left out")
    return()
endif()

latido_program(bench-pairs SOURCES contenders.c main.c scenes.c
    LIBRARIES latido::core ${CHIPMUNK_LIBRARY})
target_include_directories(bench-pairs SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
