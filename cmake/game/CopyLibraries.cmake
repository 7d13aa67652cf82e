# Run while a bundle is installed: copies the shared libraries that ${program} needs into lib/.
cmake_policy(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/Licence.cmake)

# These belong to the player's machine: its C and C++ libraries, graphics, sound and desktop.
set(system c m dl rt pthread gcc_s "stdc\\+\\+" GL GLX EGL OpenGL GLESv2 vulkan drm gbm "X[a-z0-9]*"
    "xcb[^.]*" xkbcommon "wayland[^.]*" decor-0 asound "pulse[^.]*" "pipewire[^.]*" jack sndio
    udev dbus-1 ibus-1.0 usb-1.0 uring[^.]*)
list(JOIN system | system)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(${system})\\.so" "^/usr/lib/" "^/System/")

set(bundle "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
file(MAKE_DIRECTORY ${bundle}/lib ${bundle}/licenses)
foreach(library ${libraries})
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} real)
    file(COPY_FILE ${real} ${bundle}/lib/${name} ONLY_IF_DIFFERENT)
    if(NOT name MATCHES "^lib(latido|SDL3)") # theirs are there already
        latido_copy_licence(${real} ${bundle}/licenses)
    endif()
endforeach()
