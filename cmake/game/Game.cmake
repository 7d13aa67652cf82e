# Functions for a game's own CMakeLists.txt. find_package(latido) and FetchContent both bring them.
include_guard(GLOBAL)

foreach(_latido C CXX)
    if(CMAKE_${_latido}_COMPILER_ID STREQUAL "MSVC" AND CMAKE_${_latido}_COMPILER_VERSION VERSION_LESS 19.30)
        message(FATAL_ERROR "Latido needs Visual Studio 2022 or later. Older compilers fuse "
            "multiplies and adds under /fp:precise, which breaks replays and online play.")
    endif()
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/Glob.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Assets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Live.cmake)
