cmake_minimum_required(VERSION 3.21)
project(game VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release" FORCE)
endif()

# An installed Latido; or, given its git URL or the path of a clone, one built with the game.
set(LATIDO_GIT "" CACHE STRING "Where to fetch Latido from, if it is not installed")
if(LATIDO_GIT)
    include(FetchContent)
    FetchContent_Declare(latido GIT_REPOSITORY ${LATIDO_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(latido)
else()
    find_package(latido 1.1 REQUIRED COMPONENTS latido)
endif()

add_executable(game main.c rules.c view.c)
target_compile_features(game PRIVATE c_std_17)
target_link_libraries(game PRIVATE latido::latido $<TARGET_NAME_IF_EXISTS:latido::tiled>)

option(SHIPPING "Leave out the debug keys and flags" OFF)
target_compile_definitions(game PRIVATE $<$<BOOL:${SHIPPING}>:SHIPPING>)

latido_assets(game assets)
latido_live(game STATE world)
latido_bundle(game ICON assets/icon.png NO_CONSOLE)
latido_zip(TITLE "Coins")

enable_testing()
string(REPLACE "[" "[[]" here ${CMAKE_CURRENT_SOURCE_DIR}) # or "Coins [jam]" would be a pattern
file(GLOB recordings CONFIGURE_DEPENDS ${here}/tests/*.ltr)
foreach(recording ${recordings})
    cmake_path(GET recording FILENAME name)
    add_test(NAME ${name} COMMAND game --headless --replay ${recording})
endforeach()
