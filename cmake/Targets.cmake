# How every target of the project is declared.

# The project's own language level and warnings.
function(latido_strict target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${LATIDO_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
            -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wcast-qual
            $<$<BOOL:${LATIDO_WERROR}>:-Werror>)
    endif()
endfunction()

# A library known as latido::<alias>. Its folders add their sources.
function(latido_library target alias)
    add_library(${target})
    add_library(latido::${alias} ALIAS ${target})
    latido_strict(${target})
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
    # Public, because a fused multiply-add in the game's own rules breaks replays just the same.
    target_compile_options(${target} PUBLIC $<IF:$<C_COMPILER_ID:MSVC>,/fp:precise,-ffp-contract=off>)
endfunction()

# latido_program(<name> SOURCES ... LIBRARIES ...): a game, example, tool or benchmark in bin/.
function(latido_program name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${ARG_SOURCES})
    latido_strict(${name})
    target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
endfunction()

function(latido_folders)
    foreach(folder ${ARGN})
        if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()

# Adds each subfolder of the given folders that has a CMakeLists.txt.
function(latido_folders_under)
    foreach(parent ${ARGN})
        file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
        foreach(list ${lists})
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()

# latido_assets(<target> <folder>): copies the folder to bin/assets/<target>/ when it changes.
# It is packaged with the game, and preloaded on the web.
function(latido_assets target folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    set(copy ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/assets/${target})
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets.stamp)
    # The list is rewritten only when it differs, so that a removed file counts as a change.
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets.txt)
    file(GENERATE OUTPUT ${list} CONTENT "${files}")
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${list} VERBATIM
        COMMENT "Copying the assets of ${target}"
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${copy}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder} ${copy}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    add_custom_target(${target}-assets DEPENDS ${stamp})
    add_dependencies(${target} ${target}-assets)
endfunction()
