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
    find_package(latido 1.0 REQUIRED COMPONENTS latido)
endif()

add_executable(game main.c rules.c view.c)
target_compile_features(game PRIVATE c_std_17)
target_link_libraries(game PRIVATE latido::latido)
latido_assets(game assets)
latido_bundle(game)

# cmake --build build --target zip
set(name ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME})
add_custom_target(zip VERBATIM COMMENT "Making ${name}.zip"
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${name}
    COMMAND ${CMAKE_COMMAND} --install . --config $<CONFIG> --component bundle --prefix ${name}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name})
add_dependencies(zip game)
