# Installs the libraries for find_package and pkg-config. Every path that it writes is relative,
# so the prefix can be moved. A static and a shared build can be installed into one prefix.
include(CMakePackageConfigHelpers)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/latido)
set(notice_folder ${CMAKE_INSTALL_DATAROOTDIR}/licenses/latido)
set(generated ${PROJECT_BINARY_DIR}/install)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
    OUTPUT_VARIABLE lib_to_include)
set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

set(kind static)
if(BUILD_SHARED_LIBS)
    set(kind shared)
endif()

# latido_install_library(<target> <description> [REQUIRES ...] [CFLAGS ...] [LIBS ...])
# The lists go into its pkg-config file.
function(latido_install_library target description)
    cmake_parse_arguments(PARSE_ARGV 2 PC "" "" "REQUIRES;CFLAGS;LIBS")
    get_target_property(name ${target} OUTPUT_NAME)
    get_target_property(alias ${target} EXPORT_NAME)
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH ${origin} ${origin}/latido/sdl3/lib)
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE latido:: FILE ${kind}-${alias}.cmake
        DESTINATION ${config_folder})

    foreach(list PC_REQUIRES PC_CFLAGS PC_LIBS)
        list(JOIN ${list} " " ${list})
    endforeach()
    configure_file(cmake/latido.pc.in ${generated}/${name}.pc @ONLY)
    install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(core_libs "")
if(UNIX)
    set(core_libs -lm)
    # The loader searches the system's own prefix; any other has to be named.
    if(NOT CMAKE_INSTALL_PREFIX STREQUAL /usr)
        list(APPEND core_libs [[-Wl,-rpath,${libdir}]])
    endif()
endif()
latido_install_library(latido_core "A game loop, collision and replay"
    CFLAGS [[-I${includedir}]] ${LATIDO_FLOAT_FLAGS} LIBS ${core_libs})

# Public requirements, so that a game's plain `pkg-config --libs latido` links statically too.
get_property(packages TARGET latido_net PROPERTY LATIDO_PACKAGES)
get_property(system_libraries TARGET latido_net PROPERTY LATIDO_SYSTEM_LIBRARIES)
list(TRANSFORM system_libraries PREPEND -l)
latido_install_library(latido_net "Latido's online transport" REQUIRES latido-core ${packages}
    LIBS ${system_libraries})
string(REPLACE lib "" net_libraries "${packages}")

if(LATIDO_CACHED_SDL)
    # The system has no SDL3 and a cache may be cleared, so the installation gets a private copy.
    install(DIRECTORY ${LATIDO_CACHED_SDL}/ DESTINATION ${CMAKE_INSTALL_LIBDIR}/latido/sdl3
        USE_SOURCE_PERMISSIONS)
    latido_install_library(latido "Latido's SDL3 runtime" REQUIRES latido-core latido-net
        CFLAGS [[-I${libdir}/latido/sdl3/include]]
        LIBS [[-L${libdir}/latido/sdl3/lib -Wl,-rpath,${libdir}/latido/sdl3/lib -lSDL3]])
elseif(TARGET latido)
    latido_install_library(latido "Latido's SDL3 runtime" REQUIRES latido-core latido-net sdl3)
endif()

if(TARGET latido_tiled)
    get_target_property(packages latido_tiled LATIDO_PACKAGES)
    latido_install_library(latido_tiled "Tiled maps for Latido" REQUIRES latido ${packages})

    # Where the map libraries are on this machine is left out: latido-config.cmake finds them anew.
    get_target_property(links latido_tiled INTERFACE_LINK_LIBRARIES)
    set_property(TARGET latido_tiled PROPERTY INTERFACE_LINK_LIBRARIES
        latido::latido "$<BUILD_INTERFACE:${links}>")
    string(REPLACE lib "" map_libraries "${packages}") # libcjson is cjson, and zlib is z
endif()

configure_package_config_file(cmake/latido-config.cmake.in ${generated}/latido-config.cmake
    INSTALL_DESTINATION ${config_folder} PATH_VARS notice_folder NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${generated}/latido-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/latido-config.cmake ${generated}/latido-config-version.cmake
    DESTINATION ${config_folder})
install(DIRECTORY cmake/game DESTINATION ${config_folder})
# From these, scripts/game.sh builds the libraries again for Windows and the web.
set(kit DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/latido COMPONENT source)
install(DIRECTORY cmake include scripts src tools ${kit} USE_SOURCE_PERMISSIONS)
install(FILES CMakeLists.txt LICENSE ${kit})
install(DIRECTORY include/latido TYPE INCLUDE)
install(DIRECTORY ${notices}/ DESTINATION ${notice_folder})
