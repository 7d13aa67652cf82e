# Finds SDL3: an installed one first, then the one that scripts/get-sdl.sh keeps in the user's cache.
# LATIDO_CACHED_SDL is that cache's prefix when it is the one in use, and otherwise empty.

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
