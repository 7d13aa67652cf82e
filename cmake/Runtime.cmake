# Finds what the runtime needs, and sets build_runtime.
#
# An installed SDL3 comes first, then the one that scripts/get-sdl.sh keeps in the user's cache.
# LATIDO_CACHED_SDL is that cache's prefix when it is the one in use, and otherwise empty.

set(build_runtime OFF)
if(NOT LATIDO_RUNTIME)
    return()
endif()

if(NOT "$ENV{LATIDO_CACHE}" STREQUAL "")
    set(cache "$ENV{LATIDO_CACHE}")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(cache "$ENV{XDG_CACHE_HOME}/latido")
elseif(NOT "$ENV{HOME}" STREQUAL "")
    set(cache "$ENV{HOME}/.cache/latido")
else()
    set(cache "${PROJECT_SOURCE_DIR}/.cache/latido")
endif()
cmake_path(SET cached_sdl NORMALIZE "${cache}/sdl3-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")

# A project that includes this one may have brought its own.
if(NOT TARGET SDL3::SDL3)
    find_package(SDL3 3.2 CONFIG QUIET PATHS ${cached_sdl})
endif()

set(LATIDO_CACHED_SDL "")
if(SDL3_DIR)
    cmake_path(IS_PREFIX cached_sdl "${SDL3_DIR}" NORMALIZE is_cached)
    if(is_cached)
        set(LATIDO_CACHED_SDL ${cached_sdl})
    endif()
endif()

# stb is only headers, so the host's copy serves a cross build too.
find_path(STB_INCLUDE_DIR stb_image.h
    PATHS /usr/include /usr/local/include /opt/homebrew/include PATH_SUFFIXES stb
    NO_CMAKE_FIND_ROOT_PATH DOC "The folder that holds stb_image.h")

if(NOT TARGET SDL3::SDL3)
    set(missing "SDL 3.2 or later was not found (`make` gets it; or set SDL3_DIR)")
elseif(NOT EXISTS "${STB_INCLUDE_DIR}/stb_image.h")
    set(missing "The stb headers were not found (install libstb-dev; or set STB_INCLUDE_DIR)")
else()
    set(build_runtime ON)
    return()
endif()

if(LATIDO_RUNTIME STREQUAL AUTO)
    message(STATUS "Latido: building only the core. ${missing}.")
else()
    message(FATAL_ERROR "${missing}. -DLATIDO_RUNTIME=OFF builds only the core.")
endif()
