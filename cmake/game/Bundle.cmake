# From a program to something that a player can be given. See docs/shipping.md.

# latido_page(<target> [ICON <png>])
# Under Emscripten, makes the program a page whose saves persist. latido_bundle calls it.
function(latido_page target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "ICON" "")
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set(icon "")
    if(ARG_ICON)
        file(READ ${ARG_ICON} icon HEX)
        string(REGEX REPLACE "(..)" "%\\1" icon "${icon}")
    endif()
    set(shell ${CMAKE_CURRENT_BINARY_DIR}/${target}-page.html)
    configure_file(${here}/page.html ${shell} @ONLY)
    set_property(TARGET ${target} PROPERTY SUFFIX .html)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${shell} ${here}/saves.js)
    # Emscripten's own stack is 64 KB, far less than a game gets anywhere else.
    target_link_options(${target} PRIVATE --shell-file=${shell}
        --pre-js=${here}/saves.js -lidbfs.js -sFORCE_FILESYSTEM -sALLOW_MEMORY_GROWTH
        -sSTACK_SIZE=2MB -sENVIRONMENT=web)
endfunction()

# Sets `side` to the width of a PNG file that can be an icon.
function(_latido_check_icon file)
    if(NOT EXISTS ${file})
        message(FATAL_ERROR "The icon ${file} does not exist")
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} head LIMIT 24 HEX)
    if(NOT head MATCHES "^89504e470d0a1a0a0000000d49484452(........)(........)$")
        message(FATAL_ERROR "The icon ${file} is not a PNG file")
    endif()
    math(EXPR width 0x${CMAKE_MATCH_1})
    math(EXPR height 0x${CMAKE_MATCH_2})
    if(NOT width EQUAL height OR width GREATER 256)
        message(FATAL_ERROR "The icon ${file} is ${width} by ${height} pixels; it must be square "
            "and at most 256 wide")
    endif()
    set(side ${width} PARENT_SCOPE)
endfunction()

# Windows takes a PNG file as an icon's picture (resource type 3). The list of sizes (type 14) is
# written out here, so that no converter is needed.
function(_latido_windows_icon target file side)
    file(SIZE ${file} bytes)
    math(EXPR sides "(${side} % 256) * 257") # width and height, a byte each
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target}-icon)
    configure_file(${file} ${stem}.png COPYONLY)
    file(CONFIGURE OUTPUT ${stem}.rc CONTENT
        "1 3 \"${target}-icon.png\"\n1 14 { 0, 1, 1, ${sides}, 0, 1, 32, ${bytes}L, 1 }\n")
    if(MINGW AND CMAKE_RC_COMPILER MATCHES windres)
        # windres hands its paths to a shell unquoted, which "Ana's game" would not survive.
        add_custom_command(OUTPUT ${stem}.obj DEPENDS ${stem}.rc ${stem}.png VERBATIM
            COMMAND ${CMAKE_RC_COMPILER} -O coff ${target}-icon.rc ${target}-icon.obj)
        add_custom_target(${target}-icon DEPENDS ${stem}.obj)
        add_dependencies(${target} ${target}-icon)
        target_sources(${target} PRIVATE ${stem}.obj)
    else()
        set_source_files_properties(${stem}.rc TARGET_DIRECTORY ${target} PROPERTIES
            OBJECT_DEPENDS ${stem}.png INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
        target_sources(${target} PRIVATE ${stem}.rc)
    endif()
endfunction()

# latido_bundle(<target> [ICON <png>] [NO_CONSOLE])
# Makes `cmake --install <build> --component bundle --prefix <folder>` fill a folder that can be
# zipped and handed over: the program, its assets, the libraries it needs and their licences.
function(latido_bundle target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "NO_CONSOLE" "ICON" "")
    set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    if(ARG_ICON)
        cmake_path(ABSOLUTE_PATH ARG_ICON NORMALIZE)
        _latido_check_icon(${ARG_ICON})
    endif()
    if(NOT TARGET latido_bundles)
        add_custom_target(latido_bundles)
    endif()
    add_dependencies(latido_bundles ${target})
    set_property(TARGET latido_bundles APPEND PROPERTY PROGRAMS $<TARGET_FILE_NAME:${target}>)

    set(bundle COMPONENT bundle EXCLUDE_FROM_ALL)
    get_property(notices GLOBAL PROPERTY LATIDO_NOTICES)
    install(DIRECTORY ${notices}/ DESTINATION licenses ${bundle})
    install(TARGETS ${target} RUNTIME DESTINATION . ${bundle} BUNDLE DESTINATION . ${bundle})

    if(EMSCRIPTEN)
        latido_page(${target} ICON ${ARG_ICON})
        set(stem $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>)
        install(FILES ${stem}.js ${stem}.wasm ${stem}.data DESTINATION . OPTIONAL ${bundle})
    elseif(WIN32)
        if(ARG_ICON)
            _latido_windows_icon(${target} ${ARG_ICON} ${side})
        endif()
        if(ARG_NO_CONSOLE)
            set_property(TARGET ${target} PROPERTY WIN32_EXECUTABLE ON)
            target_link_options(${target} PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
        endif()
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM
            COMMAND ${CMAKE_COMMAND} "-Dlibraries=$<TARGET_RUNTIME_DLLS:${target}>"
                -Dfolder=$<TARGET_FILE_DIR:${target}> -P ${here}/CopyDlls.cmake)
        install(FILES $<TARGET_RUNTIME_DLLS:${target}> DESTINATION . ${bundle})
        install(CODE "
            include([[${here}/Licence.cmake]])
            set(libraries [[$<TARGET_RUNTIME_DLLS:${target}>]])
            latido_copy_licences(\"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/licenses\" \${libraries})"
            ${bundle})
    else()
        set(app "")
        if(APPLE)
            set(app $<BOOL:$<TARGET_PROPERTY:${target},MACOSX_BUNDLE>>)
            set_property(TARGET ${target} PROPERTY INSTALL_RPATH
                @loader_path/lib @loader_path/../Frameworks)
        else()
            set_property(TARGET ${target} PROPERTY INSTALL_RPATH $ORIGIN/lib)
            # The newer DT_RUNPATH would not serve the libraries that those libraries need.
            target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
        endif()
        install(CODE "
            set(program [[$<TARGET_FILE:${target}>]])
            set(is_apple ${APPLE})
            set(is_app ${app})
            set(install_name_tool [[${CMAKE_INSTALL_NAME_TOOL}]])" ${bundle})
        install(SCRIPT ${here}/CopyLibraries.cmake ${bundle})
    endif()
endfunction()

# latido_zip([TITLE <text>] [README <file>])
# After latido_bundle, adds the target `zip`, which leaves PROJECT-VERSION-PLATFORM.zip in the
# build folder. Its README.txt is the given file, followed by how to start the game.
function(latido_zip)
    cmake_parse_arguments(PARSE_ARGV 0 ARG "" "TITLE;README" "")
    if(NOT TARGET latido_bundles)
        message(FATAL_ERROR "latido_zip comes after latido_bundle")
    endif()
    if(NOT ARG_TITLE)
        set(ARG_TITLE ${PROJECT_NAME})
    endif()
    if(ARG_README)
        cmake_path(ABSOLUTE_PATH ARG_README NORMALIZE)
    endif()
    string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
    if(EMSCRIPTEN)
        set(platform web)
    endif()
    string(JOIN - name ${PROJECT_NAME} ${PROJECT_VERSION} ${platform})
    file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/zip-$<CONFIG>.cmake CONTENT "
set(name [==[${name}]==])
set(title [==[${ARG_TITLE}]==])
set(readme [==[${ARG_README}]==])
set(programs [==[$<GENEX_EVAL:$<TARGET_PROPERTY:latido_bundles,PROGRAMS>>]==])
set(platform ${platform})
set(config $<CONFIG>)
set(objdump [==[${CMAKE_OBJDUMP}]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Zip.cmake]==])
")
    add_custom_target(zip VERBATIM COMMENT "Making ${name}.zip" WORKING_DIRECTORY ${CMAKE_BINARY_DIR}
        COMMAND ${CMAKE_COMMAND} -P zip-$<CONFIG>.cmake)
    add_dependencies(zip latido_bundles)
endfunction()
