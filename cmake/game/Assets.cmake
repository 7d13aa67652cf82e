# latido_assets(<target> <folder>)
# Copies the folder to assets/<target>/ beside the program, and then each file that changes. On the
# web it is preloaded under that path, and in a macOS bundle it lies in Contents/Resources, where
# SDL looks.
function(latido_assets target folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    # The list is rewritten only when it differs, so that a removed file counts as a change.
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets.txt)
    file(GENERATE OUTPUT ${list} CONTENT "${files}")

    set(in_app "$<AND:$<PLATFORM_ID:Darwin>,$<BOOL:$<TARGET_PROPERTY:${target},MACOSX_BUNDLE>>>")
    set(copy $<TARGET_FILE_DIR:${target}>$<${in_app}:/../Resources>/assets/${target})
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets-$<CONFIG>.stamp)
    add_custom_command(OUTPUT ${stamp} DEPENDS ${files} ${list} VERBATIM
        COMMENT "Copying the assets of ${target}"
        COMMAND ${CMAKE_COMMAND} -DFROM=${folder} -DTO=${copy}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyAssets.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp})
    add_custom_target(${target}-assets DEPENDS ${stamp})
    add_dependencies(${target} ${target}-assets)

    if(EMSCRIPTEN)
        target_link_options(${target} PRIVATE "--preload-file=${folder}@/assets/${target}")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${files} ${list})
    else()
        set(unbundled $<BOOL:$<TARGET_PROPERTY:${target},LATIDO_UNBUNDLED>>) # Latido's examples
        install(DIRECTORY $<$<NOT:$<OR:${in_app},${unbundled}>>:${copy}> DESTINATION assets
            COMPONENT bundle EXCLUDE_FROM_ALL)
    endif()
endfunction()
