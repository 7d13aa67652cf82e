# For check.sh: an application and a plain program, linked to libraries as Homebrew installs them.
cmake_minimum_required(VERSION 3.21)
project(fruit VERSION 1.0 LANGUAGES C)
set(CMAKE_EXECUTABLE_RUNTIME_C_FLAG -Wl,-rpath,) # CMake sets this only when it runs on a Mac
include(../../../cmake/game/Game.cmake)
set_property(GLOBAL PROPERTY LATIDO_NOTICES ${CELLAR}/licenses)

file(WRITE ${PROJECT_BINARY_DIR}/main.c "int outer(void); int main(void) { return outer(); }")
add_executable(app MACOSX_BUNDLE ${PROJECT_BINARY_DIR}/main.c)
add_executable(plain ${PROJECT_BINARY_DIR}/main.c)
foreach(target app plain)
    target_link_libraries(${target} PRIVATE ${CELLAR}/lib/libouter.1.dylib)
    latido_assets(${target} ../../../starter/assets)
    latido_bundle(${target})
endforeach()
latido_zip()
