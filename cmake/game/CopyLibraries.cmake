# Run while a bundle is installed: copies the shared libraries that ${program} needs into lib/, or
# into Contents/Frameworks of a macOS application.
cmake_policy(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Licence.cmake)

set(bundle "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
cmake_path(GET program FILENAME installed)
if(is_app)
    set(folder ${bundle}/${installed}.app/Contents/Frameworks)
    set(installed ${bundle}/${installed}.app/Contents/MacOS/${installed})
else()
    set(folder ${bundle}/lib)
    set(installed ${bundle}/${installed})
endif()

# These belong to the player's machine: its C and C++ libraries, graphics, sound and desktop.
set(system c m dl rt pthread gcc_s "stdc\\+\\+" GL GLX EGL OpenGL GLESv2 vulkan drm gbm "X[a-z0-9]*"
    "xcb[^.]*" xkbcommon "wayland[^.]*" decor-0 asound "pulse[^.]*" "pipewire[^.]*" jack sndio
    udev dbus-1 ibus-1.0 usb-1.0 uring[^.]*)
list(JOIN system | system)
set(left_out "^ld-" "^lib(${system})\\.so" "^/usr/lib/" "^/System/")

# This names an SDL3 that is fitter for players than the one that was linked: see scripts/game.sh.
set(other_sdl "$ENV{LATIDO_BUNDLE_SDL}")
if(other_sdl)
    list(APPEND left_out "^libSDL3\\.so")
endif()

if(is_apple)
    find_program(otool NAMES otool llvm-otool REQUIRED)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM macos+macho)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND ${otool})
endif()
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES ${left_out})

file(MAKE_DIRECTORY ${folder} ${bundle}/licenses)
set(copies "")
foreach(library ${libraries} ${other_sdl})
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} real)
    file(REMOVE ${folder}/${name}) # an earlier copy may be read-only
    file(COPY_FILE ${real} ${folder}/${name})
    file(CHMOD ${folder}/${name}
        PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    list(APPEND copies ${folder}/${name})
endforeach()
latido_copy_licences(${bundle}/licenses ${libraries})

# A Mach-O file names each library by the path that it had when it was linked.
function(_latido_name_relatively file)
    set(changes "")
    if(NOT file STREQUAL installed)
        cmake_path(GET file FILENAME name)
        set(changes -id @rpath/${name})
    endif()
    execute_process(COMMAND ${otool} -L ${file} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "\t[^\n]+ \\(compatibility" lines "${listing}")
    foreach(line ${lines})
        string(REGEX REPLACE "^\t(.+) \\(compatibility$" "\\1" old "${line}")
        cmake_path(GET old FILENAME name)
        if("${folder}/${name}" IN_LIST copies AND NOT old MATCHES "^/(usr/lib|System)/")
            list(APPEND changes -change ${old} @rpath/${name})
        endif()
    endforeach()
    if(changes)
        execute_process(COMMAND ${install_name_tool} ${changes} ${file} COMMAND_ERROR_IS_FATAL ANY)
    endif()
    if(CMAKE_HOST_APPLE) # the change voids the signature, without which Apple's processors run nothing
        execute_process(COMMAND codesign --force --sign - ${file} COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

if(is_apple)
    foreach(file ${copies} ${installed})
        _latido_name_relatively(${file})
    endforeach()
endif()
