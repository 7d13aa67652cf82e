cmake_minimum_required(VERSION 3.21)
project(probe C)
set(STATE STATE world CACHE STRING "The rest of latido_live's arguments")

find_package(latido REQUIRED)
add_library(rules STATIC rules.c)
target_link_libraries(rules PUBLIC latido::core)

add_executable(game main.c)
latido_live(game ${STATE})
target_link_libraries(game PRIVATE rules latido::latido)
latido_assets(game assets)
latido_bundle(game)
