# latido::tiled needs expat, cJSON and zlib. With zstd it also reads maps that are packed that way.
find_package(EXPAT QUIET)
find_package(ZLIB QUIET)
find_path(CJSON_INCLUDE_DIR cJSON.h PATH_SUFFIXES cjson)
find_library(CJSON_LIBRARY cjson)
if(NOT EXPAT_FOUND OR NOT ZLIB_FOUND OR NOT CJSON_INCLUDE_DIR OR NOT CJSON_LIBRARY)
    message(STATUS "Latido: leaving out latido::tiled, which needs expat, cJSON and zlib")
    return()
endif()

latido_library(latido_tiled tiled)
target_sources(latido_tiled PRIVATE
    art.c cells.c decode.c draw.c files.c fit.c grid.c hash.c images.c json.c json_numbers.c
    layers.c map.c memory.c node.c objects.c paint.c paths.c properties.c text.c tileset.c values.c
    xml.c aseprite/draw.c aseprite/load.c aseprite/parse.c)
target_include_directories(latido_tiled SYSTEM
    PRIVATE ${EXPAT_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS} ${CJSON_INCLUDE_DIR})
target_link_libraries(latido_tiled
    PUBLIC latido::latido PRIVATE ${EXPAT_LIBRARIES} ${CJSON_LIBRARY} ${ZLIB_LIBRARIES})
if(WIN32)
    # Unless they are told that they are static, these two declare their functions as a DLL's.
    target_compile_definitions(latido_tiled PRIVATE XML_STATIC CJSON_HIDE_SYMBOLS)
endif()
set(packages expat libcjson zlib)

option(LATIDO_ZSTD "Read maps that are packed with zstd, if it is found" ON)
find_path(ZSTD_INCLUDE_DIR zstd.h)
find_library(ZSTD_LIBRARY zstd)
if(LATIDO_ZSTD AND ZSTD_INCLUDE_DIR AND ZSTD_LIBRARY)
    target_include_directories(latido_tiled SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
    target_link_libraries(latido_tiled PRIVATE ${ZSTD_LIBRARY})
    target_compile_definitions(latido_tiled PRIVATE LATIDO_HAS_ZSTD)
    list(APPEND packages libzstd)
else()
    message(STATUS "Latido: without zstd, latido::tiled will not read maps that are packed with it")
endif()

# The names that pkg-config knows them by.
set_property(TARGET latido_tiled PROPERTY LATIDO_PACKAGES ${packages})
