if(NOT TARGET latido::tiled)
    return()
endif()

find_package(ZLIB REQUIRED)
latido_program(bench-maps SOURCES main.c generate.c LIBRARIES latido::tiled ZLIB::ZLIB)
# It times frames without the loop around them, through the runtime's own way in.
target_include_directories(bench-maps PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(bench-maps PRIVATE ASSETS="${PROJECT_SOURCE_DIR}/games/platformer/assets")
