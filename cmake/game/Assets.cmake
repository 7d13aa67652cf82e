# latido_assets(<target> <folder>)
# Copies the folder to assets/<target>/ beside the program, and then each file that changes. On the
# web it is preloaded under that path, and in a macOS bundle it lies in Contents/Resources, where
# SDL looks.
function(latido_assets target folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    set(in_app "$<AND:$<PLATFORM_ID:Darwin>,$<BOOL:$<TARGET_PROPERTY:${target},MACOSX_BUNDLE>>>")
    set(copy $<TARGET_FILE_DIR:${target}>$<${in_app}:/../Resources>/assets/${target})
    set(record ${CMAKE_CURRENT_BINARY_DIR}/${target}-assets-$<CONFIG>.txt)
    # In every build, since a build tool does not see a file that is replaced by an older one.
    add_custom_target(${target}-assets BYPRODUCTS ${record} VERBATIM
        COMMENT "Checking the assets of ${target}"
        COMMAND ${CMAKE_COMMAND} -DFROM=${folder} -DTO=${copy} -DRECORD=${record}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyAssets.cmake)
    add_dependencies(${target} ${target}-assets)

    if(EMSCRIPTEN)
        string(REPLACE @ @@ folder "${folder}")
        target_link_options(${target} PRIVATE "--preload-file=${folder}@/assets/${target}")
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${record})
    else()
        set(unbundled $<BOOL:$<TARGET_PROPERTY:${target},LATIDO_UNBUNDLED>>) # Latido's examples
        install(DIRECTORY $<$<NOT:$<OR:${in_app},${unbundled}>>:${copy}> DESTINATION assets
            COMPONENT bundle EXCLUDE_FROM_ALL)
    endif()
endfunction()
