if(NOT TARGET latido)
    return()
endif()

latido_program(bench-sprites SOURCES main.c scene.c LIBRARIES latido::latido)
# It times frames without the loop around them, through the runtime's own way in.
target_include_directories(bench-sprites PRIVATE ${PROJECT_SOURCE_DIR}/src)
