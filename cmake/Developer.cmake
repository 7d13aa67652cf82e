# What the scripts ask of a build.

add_custom_target(libraries)
add_custom_target(programs) # all but the tests
add_custom_target(games)    # what goes into an archive: the games and the tool
foreach(library latido_core latido_net latido latido_tiled latido_layout)
    if(TARGET ${library})
        add_dependencies(libraries ${library})
    endif()
endforeach()

# The archive of the games, once they have all been added.
function(latido_zip_games)
    if(TARGET latido_bundles)
        latido_zip(TITLE "Latido's games" README cmake/archive-readme.txt)
    endif()
    if(TARGET meadow) # it compiles cglm's headers in
        find_file(LATIDO_CGLM_HEADER cglm/cglm.h PATHS /usr/include NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
        latido_copy_licence(${LATIDO_CGLM_HEADER} ${PROJECT_BINARY_DIR}/game-licenses)
        install(DIRECTORY ${PROJECT_BINARY_DIR}/game-licenses/ DESTINATION licenses
            COMPONENT bundle EXCLUDE_FROM_ALL)
    endif()
endfunction()
if(PROJECT_IS_TOP_LEVEL)
    cmake_language(DEFER CALL latido_zip_games)
endif()

# For scripts/check-code.sh, which calls compilers itself.
if(TARGET latido)
    file(GENERATE OUTPUT include-flags.txt
        CONTENT "\"-I$<JOIN:$<TARGET_PROPERTY:latido,INTERFACE_INCLUDE_DIRECTORIES>,\" \"-I>\"\n")
endif()

# Adds the installed tool, which finds its libraries from wherever the prefix is moved to.
function(latido_install_tool target)
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
        OUTPUT_VARIABLE lib)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH
        ${origin}/${lib} ${origin}/${lib}/latido/sdl3/lib)
    install(TARGETS ${target} COMPONENT tool)
endfunction()
