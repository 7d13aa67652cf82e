# Functions for a game's own CMakeLists.txt. find_package(latido) and FetchContent both bring them.
include_guard(GLOBAL)

# latido_assets(<target> <folder>)
# Copies the folder to assets/<target>/ beside the program whenever it changes. On the web it is
# preloaded under that path.
function(latido_assets target folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    # The list is rewritten only when it differs, so that a removed file counts as a change.
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets.txt)
    file(GENERATE OUTPUT ${list} CONTENT "${files}")

    set(copy $<TARGET_FILE_DIR:${target}>/assets/${target})
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets-$<CONFIG>.stamp)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${list} VERBATIM
        COMMENT "Copying the assets of ${target}"
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${copy}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${folder} ${copy}
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    add_custom_target(${target}-assets DEPENDS ${stamp})
    add_dependencies(${target} ${target}-assets)

    if(EMSCRIPTEN)
        target_link_options(${target} PRIVATE "--preload-file=${folder}@/assets/${target}")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${files} ${list})
    else()
        install(DIRECTORY ${copy} DESTINATION assets COMPONENT bundle EXCLUDE_FROM_ALL)
    endif()
endfunction()

# latido_page(<target>)
# Under Emscripten, makes the program a page whose saves persist. latido_bundle calls it.
function(latido_page target)
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set_property(TARGET ${target} PROPERTY SUFFIX .html)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${here}/page.html ${here}/saves.js)
    # Emscripten's own stack is 64 KB, far less than a game gets anywhere else.
    target_link_options(${target} PRIVATE --shell-file=${here}/page.html
        --pre-js=${here}/saves.js -lidbfs.js -sFORCE_FILESYSTEM -sALLOW_MEMORY_GROWTH
        -sSTACK_SIZE=2MB -sENVIRONMENT=web)
endfunction()

# latido_bundle(<target>)
# Makes `cmake --install <build> --component bundle --prefix <folder>` fill a folder that can be
# zipped and handed over: the program, its assets, the libraries it needs and their licences.
function(latido_bundle target)
    set(bundle COMPONENT bundle EXCLUDE_FROM_ALL)
    get_property(notices GLOBAL PROPERTY LATIDO_NOTICES)
    install(DIRECTORY ${notices}/ DESTINATION licenses ${bundle})
    install(TARGETS ${target} RUNTIME DESTINATION . ${bundle})

    if(EMSCRIPTEN)
        latido_page(${target})
        set(stem $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>)
        install(FILES ${stem}.js ${stem}.wasm ${stem}.data DESTINATION . OPTIONAL ${bundle})
    elseif(WIN32)
        # The program is in the list so that it is never empty.
        add_custom_command(TARGET ${target} POST_BUILD COMMAND_EXPAND_LISTS VERBATIM
            COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:${target}>
                $<TARGET_RUNTIME_DLLS:${target}> $<TARGET_FILE_DIR:${target}>)
        install(FILES $<TARGET_RUNTIME_DLLS:${target}> DESTINATION . ${bundle})
    else()
        set_property(TARGET ${target} PROPERTY INSTALL_RPATH
            $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/lib)
        install(CODE "set(program [[$<TARGET_FILE:${target}>]])" ${bundle})
        install(SCRIPT ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyLibraries.cmake ${bundle})
    endif()
endfunction()
