# It times the loader through its private header, which a shared library does not export.
if(NOT TARGET latido OR BUILD_SHARED_LIBS)
    return()
endif()

latido_program(bench-loading SOURCES loading.c LIBRARIES latido::latido latido_stb)
target_compile_definitions(bench-loading PRIVATE $<$<PLATFORM_ID:Linux>:_POSIX_C_SOURCE=200809L>)
target_include_directories(bench-loading PRIVATE ${PROJECT_SOURCE_DIR}/src)
