# A game that links a library of its own, which links another. check.sh writes the sources.
cmake_minimum_required(VERSION 3.21)
project(mock VERSION 1 LANGUAGES C)
include(${LATIDO}/cmake/game/Game.cmake)
set_property(GLOBAL PROPERTY LATIDO_NOTICES ${CMAKE_CURRENT_SOURCE_DIR}/notices)

add_executable(game game.c)
target_link_libraries(game PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/own/libouter.so)
target_link_options(game PRIVATE LINKER:-rpath-link,${CMAKE_CURRENT_SOURCE_DIR}/own)
latido_assets(game assets)
latido_bundle(game)
latido_zip()
