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
        # False alarms: MinGW's own isnan(), and enum constants, which in C are plain ints.
        target_compile_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-Wno-float-conversion>
            $<$<C_COMPILER_ID:Clang,AppleClang>:-Wno-enum-float-conversion>)
    endif()
endfunction()

# A library known as latido::<alias>. Its folders add their sources.
function(latido_library target alias)
    add_library(${target})
    add_library(latido::${alias} ALIAS ${target})
    latido_strict(${target})
    string(REPLACE _ - file_name ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${alias} OUTPUT_NAME ${file_name}
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
        C_VISIBILITY_PRESET hidden DEFINE_SYMBOL LT_BUILDING_SHARED POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        # Calls between public functions of one file can then be inlined.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# Public, because a fused multiply-add in a game's own rules breaks replays just the same.
# LATIDO_FLOAT_FLAGS is left for the pkg-config file.
function(latido_reproducible_floats target)
    if(MSVC)
        set(flags /fp:precise)
        target_compile_options(${target} PUBLIC
            $<$<COMPILE_LANG_AND_ID:C,Clang>:/clang:-ffp-contract=off>
            $<$<COMPILE_LANG_AND_ID:CXX,Clang>:/clang:-ffp-contract=off>)
    elseif(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT EMSCRIPTEN
           AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|x86_64|AMD64)$")
        set(flags -ffp-contract=off -msse2 -mfpmath=sse) # the x87 keeps extra bits
    else()
        set(flags -ffp-contract=off)
    endif()
    target_compile_options(${target} PUBLIC "$<$<COMPILE_LANGUAGE:C,CXX>:${flags}>")
    list(JOIN flags " " flags)
    set(LATIDO_FLOAT_FLAGS ${flags} PARENT_SCOPE)
endfunction()

# latido_program(<name> SOURCES ... LIBRARIES ...): a game, example, tool or benchmark in bin/.
# Those under games/ and tools/ go into the archives.
function(latido_program name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${ARG_SOURCES})
    latido_strict(${name})
    target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
    add_dependencies(programs ${name})

    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
        OUTPUT_VARIABLE folder)
    if(folder STREQUAL "games/${name}")
        add_dependencies(games ${name})
        latido_bundle(${name} NO_CONSOLE)
    elseif(folder STREQUAL tools/latido AND NOT EMSCRIPTEN)
        add_dependencies(games ${name})
        latido_bundle(${name})
    else()
        set_property(TARGET ${name} PROPERTY LATIDO_UNBUNDLED ON)
    endif()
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
    _latido_glob_literal(here ${CMAKE_CURRENT_SOURCE_DIR})
    foreach(parent ${ARGN})
        file(GLOB lists CONFIGURE_DEPENDS ${here}/${parent}/*/CMakeLists.txt)
        foreach(list ${lists})
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory(${folder})
        endforeach()
    endforeach()
endfunction()
