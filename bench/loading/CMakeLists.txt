# It times the loader through its private header, which a shared library does not export.
if(NOT TARGET latido OR BUILD_SHARED_LIBS)
    return()
endif()

latido_program(bench-loading SOURCES loading.c LIBRARIES latido::latido latido_stb)
target_include_directories(bench-loading PRIVATE ${PROJECT_SOURCE_DIR}/src)
