# Editing a game while it runs: see docs/editing.md.
#
# The game's own program does not change. `latido dev` builds the same sources again as a module,
# <target>-live, and runs it in <target>-live-host, which holds Latido and the other libraries.
include_guard(GLOBAL)

# latido_live(<target> [STATE <type>])
function(latido_live target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "STATE" "")
    if(ARG_UNPARSED_ARGUMENTS OR ARG_KEYWORDS_MISSING_VALUES OR NOT TARGET ${target})
        message(FATAL_ERROR "Usage, after add_executable: latido_live(<target> [STATE <type>])")
    endif()
    if(MSVC OR APPLE)
        message(STATUS "${target}: `latido dev` and the names of fields need Linux or MinGW")
    elseif(NOT EMSCRIPTEN)
        # By the folder's end the game has all its sources and libraries.
        cmake_language(EVAL CODE "cmake_language(DEFER CALL _latido_live ${target} [[${ARG_STATE}]])")
    endif()
endfunction()

function(_latido_live game state)
    set(own "")   # the game's libraries, which are reloaded with it
    set(whole "") # Latido's and SDL's, of which the host holds all, for any later edit to call
    set(header_only "")
    set(seen "")
    _latido_sort_libraries(${game} FALSE)

    get_property(links TARGET ${game} PROPERTY LINK_LIBRARIES)
    if(WIN32) # there the module depends on the host, which cannot be linked again while it runs
        foreach(library IN LISTS own)
            get_property(more TARGET ${library} PROPERTY LINK_LIBRARIES)
            list(APPEND links ${more})
        endforeach()
        list(REMOVE_ITEM links "" ${own})
    endif()

    # A cross build can name the build machine's: -DLATIDO_LAYOUT_TOOL=...
    set(tool "${LATIDO_LAYOUT_TOOL}")
    cmake_path(SET installed NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../latido/latido-layout)
    if(NOT tool AND TARGET latido_layout)
        set(tool latido_layout)
    elseif(NOT tool AND EXISTS ${installed} AND NOT CMAKE_CROSSCOMPILING)
        set(tool ${installed})
    endif()
    if(tool AND state AND NOT WIN32)
        _latido_name_fields()
    elseif(state AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
        message(STATUS "${game}: the state's fields have no names, as Latido was built without libdw")
    endif()

    set(folder ${CMAKE_BINARY_DIR}/latido-live)
    _latido_add_host()
    _latido_add_module()
    _latido_write_plan()
endfunction()

# Walks what `target` links, and adds to the caller's own, whole, header_only and seen.
function(_latido_sort_libraries target under_latido)
    set(links "")
    foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES SOURCES)
        get_target_property(items ${target} ${property})
        if(property STREQUAL SOURCES)
            list(FILTER items INCLUDE REGEX "^\\$<TARGET_OBJECTS:")
        endif()
        list(APPEND links ${items})
    endforeach()
    set(wrappers "LINK_ONLY|BUILD_INTERFACE|TARGET_OBJECTS|TARGET_NAME_IF_EXISTS")
    list(TRANSFORM links REPLACE "^\\$<(${wrappers}):(.*)>$" "\\2")

    foreach(link IN LISTS links)
        if(NOT TARGET "${link}")
            continue()
        endif()
        foreach(property ALIASED_TARGET TYPE IMPORTED SOURCE_DIR)
            get_target_property(${property} ${link} ${property})
        endforeach()
        if(ALIASED_TARGET)
            set(link ${ALIASED_TARGET})
        endif()
        set(is_latido FALSE)
        if(link MATCHES "^latido(_core|_net|_tiled|::.*)?$")
            set(is_latido TRUE)
        endif()
        if(link IN_LIST seen OR (under_latido AND NOT is_latido AND NOT link MATCHES "^SDL3"))
            continue()
        endif()
        list(APPEND seen ${link})
        set(built_here ${CMAKE_BINARY_DIR})
        cmake_path(IS_PREFIX built_here "${SOURCE_DIR}" fetched)
        if(CMAKE_BINARY_DIR STREQUAL CMAKE_SOURCE_DIR)
            set(fetched FALSE)
        endif()
        if(TYPE MATCHES "STATIC|OBJECT" AND NOT IMPORTED AND NOT is_latido
           AND NOT link MATCHES "^SDL3" AND NOT fetched)
            list(APPEND own ${link})
        elseif(TYPE STREQUAL INTERFACE_LIBRARY AND NOT IMPORTED AND NOT fetched AND NOT under_latido
               AND NOT is_latido AND NOT link MATCHES "^SDL3")
            list(APPEND header_only ${link})
        elseif(TYPE STREQUAL STATIC_LIBRARY AND (is_latido OR link MATCHES "^SDL3"))
            list(APPEND whole $<TARGET_FILE:${link}>)
        endif()
        _latido_sort_libraries(${link} ${is_latido})
    endforeach()
    foreach(list own whole header_only seen)
        set(${list} "${${list}}" PARENT_SCOPE)
    endforeach()
endfunction()

# Leaves <program>.layout beside the game, for F2, --check-sync and desyncs. No bundle takes it.
function(_latido_name_fields)
    foreach(target ${game} ${own})
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C,CXX>:-g>)
    endforeach()
    set(program $<TARGET_FILE:${game}>)
    add_custom_command(TARGET ${game} POST_BUILD VERBATIM
        COMMAND ${tool} program ${program} ${program} ${state})
    # The debug information stays only in a build that would have had it anyway.
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    get_target_property(options ${game} COMPILE_OPTIONS)
    set(flags " ${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS} ${CMAKE_C_FLAGS_${type}} ${CMAKE_CXX_FLAGS_${type}};${options}")
    if(CMAKE_OBJCOPY AND NOT CMAKE_CONFIGURATION_TYPES AND NOT flags MATCHES "[ ;]-g")
        add_custom_command(TARGET ${game} POST_BUILD VERBATIM
            COMMAND ${CMAKE_OBJCOPY} --strip-debug ${program})
    endif()
endfunction()

function(_latido_add_host)
    set(source ${folder}/host.c)
    foreach(target ${game} ${own})
        get_target_property(sources ${target} SOURCES)
        if(sources MATCHES "\\.(cc|cpp|cxx)(;|$)") # its libraries may need the C++ runtime
            set(source ${folder}/host.cpp)
        endif()
    endforeach()
    file(CONFIGURE OUTPUT ${source} CONTENT
        "#include <latido/live.h>\nint main(int argc, char **argv) { return lt_live_main(argc, argv); }\n")

    set(host ${game}-live-host)
    add_executable(${host} EXCLUDE_FROM_ALL ${source})
    # It runs from the game's folder, since assets are found from there.
    set_target_properties(${host} PROPERTIES ENABLE_EXPORTS ON EXPORT_COMPILE_COMMANDS OFF
        RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:${game}> ARCHIVE_OUTPUT_DIRECTORY ${folder})
    set_property(TARGET ${host} PROPERTY LINK_LIBRARIES ${links})
    foreach(property LINK_OPTIONS LINK_DIRECTORIES LINKER_LANGUAGE)
        get_property(value TARGET ${game} PROPERTY ${property})
        set_property(TARGET ${host} PROPERTY ${property} ${value})
    endforeach()
    list(REMOVE_DUPLICATES whole)
    if(whole)
        target_link_options(${host} PRIVATE LINKER:--whole-archive ${whole} LINKER:--no-whole-archive)
    endif()
    if(WIN32)
        target_link_options(${host} PRIVATE LINKER:--export-all-symbols)
        add_custom_command(TARGET ${host} POST_BUILD COMMAND_EXPAND_LISTS VERBATIM
            COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:${host}>
                $<TARGET_RUNTIME_DLLS:${host}> $<TARGET_FILE_DIR:${host}>)
    else()
        # Another static library may have parts that cannot be linked, so it is not taken whole.
        set(script ${folder}/${game}-needs.ld)
        add_custom_command(OUTPUT ${script} DEPENDS ${game}-live VERBATIM
            COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DMODULE=$<TARGET_FILE:${game}-live>
                -DSCRIPT=${script} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LiveNeeds.cmake)
        target_sources(${host} PRIVATE ${script})
        set_property(TARGET ${host} PROPERTY LINK_DEPENDS ${script})
        target_link_options(${host} PRIVATE LINKER:--no-as-needed ${script})
    endif()
endfunction()

# Adds a library of `type` that compiles the sources of `original` as that does, for the module.
function(_latido_add_twin twin type original)
    get_target_property(base ${original} SOURCE_DIR)
    get_target_property(binary ${original} BINARY_DIR)
    get_target_property(sources ${original} SOURCES)
    list(FILTER sources EXCLUDE REGEX "^\\$<TARGET_OBJECTS:|\\.rc$|-icon\\.obj$")
    add_library(${twin} ${type} EXCLUDE_FROM_ALL)
    foreach(source IN LISTS sources)
        if(EXISTS ${base}/${source})
            set(source ${base}/${source})
        elseif(NOT IS_ABSOLUTE ${source} AND NOT source MATCHES "^\\$<")
            set(source ${binary}/${source})
        endif()
        target_sources(${twin} PRIVATE ${source})
    endforeach()
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
        set_property(TARGET ${twin} PROPERTY ${property} $<TARGET_PROPERTY:${original},${property}>)
    endforeach()
    foreach(property C_STANDARD C_EXTENSIONS CXX_STANDARD CXX_EXTENSIONS COMPILE_FLAGS PRECOMPILE_HEADERS)
        get_property(value TARGET ${original} PROPERTY ${property})
        set_property(TARGET ${twin} PROPERTY ${property} ${value})
    endforeach()
    foreach(library IN LISTS seen)
        get_target_property(imported ${library} IMPORTED)
        if(imported)
            target_include_directories(${twin} SYSTEM PRIVATE
                $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
        endif()
    endforeach()
    get_property(prerequisites TARGET ${original} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
    if(prerequisites) # the assets among them
        add_dependencies(${twin} ${prerequisites})
    endif()
    set_target_properties(${twin} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF
        INTERPROCEDURAL_OPTIMIZATION OFF ARCHIVE_OUTPUT_DIRECTORY ${folder}
        LIBRARY_OUTPUT_DIRECTORY ${folder})
    target_compile_definitions(${twin} PRIVATE lt_run=lt_live_run)

    # Static variables must stay whole and in memory, even those that nothing reads yet, and each
    # function must stay one function, to be found by its name. Clang has no flags for that.
    set(keep -fno-ipa-reference-addressable -fno-toplevel-reorder -fno-ipa-icf -fno-ipa-cp
        -fno-ipa-sra -fno-partial-inlining -fno-inline-functions -fno-inline-small-functions
        -fno-inline-functions-called-once)
    set(gcc $<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>)
    target_compile_options(${twin} PRIVATE -g -fvisibility=default -fno-optimize-sibling-calls
        "$<IF:${gcc},${keep},-O0>"
        $<$<AND:${gcc},$<COMPILE_LANGUAGE:CXX>>:-fno-gnu-unique>
        $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endfunction()

function(_latido_add_module)
    set(module ${game}-live)
    _latido_add_twin(${module} MODULE ${game})
    set_property(TARGET ${module} PROPERTY PREFIX "")
    set(twins "")
    foreach(library IN LISTS own)
        get_target_property(type ${library} TYPE)
        string(REPLACE _LIBRARY "" type ${type})
        _latido_add_twin(${module}-${library} ${type} ${library})
        list(APPEND twins ${module}-${library})
    endforeach()
    if(twins)
        target_link_libraries(${module} PRIVATE -Wl,--start-group ${twins} -Wl,--end-group)
    endif()

    set(file $<TARGET_FILE:${module}>)
    set(readable ${file})
    if(WIN32)
        target_link_libraries(${module} PRIVATE $<TARGET_LINKER_FILE:${game}-live-host>)
        set_property(TARGET ${module} APPEND PROPERTY LINK_LIBRARIES ${links})
        add_dependencies(${module} ${game}-live-host)
        target_link_options(${module} PRIVATE LINKER:--export-all-symbols)
        if(tool) # libdw reads only ELF
            set(readable ${file}.elf)
            add_custom_command(TARGET ${module} POST_BUILD VERBATIM
                COMMAND ${CMAKE_OBJCOPY} -O elf64-x86-64 ${file} ${readable})
        endif()
    else()
        # A game's `step` or `main` must be its own, and not the C library's or the host's.
        target_link_options(${module} PRIVATE LINKER:-Bsymbolic)
    endif()
    if(tool)
        add_custom_command(TARGET ${module} POST_BUILD VERBATIM
            COMMAND ${tool} module ${readable} ${file} ${state})
    endif()
endfunction()

# What `latido dev` reads: see tools/latido/dev/dev.h.
function(_latido_write_plan)
    set(watched "")
    foreach(target ${game} ${own} ${header_only})
        get_target_property(base ${target} SOURCE_DIR)
        get_property(sources TARGET ${target} PROPERTY SOURCES)
        get_property(includes TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
        get_property(offered TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
        list(APPEND includes ${offered})
        list(TRANSFORM includes REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1")
        list(FILTER sources INCLUDE REGEX /)
        list(TRANSFORM sources REPLACE "/[^/]*$" "")
        foreach(path . ${sources} ${includes})
            cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY ${base} NORMALIZE)
            cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${path}" generated)
            if(NOT path MATCHES "\\$<|^/usr/include" AND NOT generated)
                list(APPEND watched ${path})
            endif()
        endforeach()
    endforeach()
    if(NOT CMAKE_SOURCE_DIR STREQUAL "${latido_SOURCE_DIR}")
        list(APPEND watched ${CMAKE_SOURCE_DIR})
    endif()
    list(TRANSFORM watched REPLACE "/$" "")
    list(REMOVE_DUPLICATES watched)
    list(TRANSFORM watched PREPEND "watch ")

    set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
    list(TRANSFORM emulator PREPEND "run ")
    set(lines "cmake ${CMAKE_COMMAND}" "config $<CONFIG>" "module $<TARGET_FILE:${game}-live>"
        "objects ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles"
        ${emulator} "run $<TARGET_FILE:${game}-live-host>" ${watched})
    list(JOIN lines "\n" lines)
    set(condition 1)
    if(CMAKE_CONFIGURATION_TYPES)
        list(GET CMAKE_CONFIGURATION_TYPES 0 first)
        set(condition $<CONFIG:${first}>)
    endif()
    file(GENERATE OUTPUT ${folder}/${game}.plan CONTENT "${lines}\n" CONDITION ${condition})
endfunction()
