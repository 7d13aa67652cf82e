# Builds the games and examples of an old release, unpacked in OLD, against an installed Latido.
cmake_minimum_required(VERSION 3.21)
project(release LANGUAGES C)
find_package(latido 1.0 REQUIRED COMPONENTS core latido tiled)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# What their lists expect of Latido's own build.
add_custom_target(latido)
function(latido_strict target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17)
    target_compile_options(${target} PRIVATE -O1 -Wall -Wextra -Werror)
endfunction()
function(latido_program name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${ARG_SOURCES})
    latido_strict(${name})
    target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
endfunction()

file(GLOB folders ${OLD}/games/* ${OLD}/examples/* ${OLD}/starter)
foreach(folder ${folders})
    cmake_path(GET folder FILENAME name)
    add_subdirectory(${folder} ${name})
endforeach()
