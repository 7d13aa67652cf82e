# A static zlib from the source in ZLIB_SOURCE, for Windows and the web (scripts/build-source.sh).
cmake_minimum_required(VERSION 3.21)
project(zlib LANGUAGES C)

file(GLOB sources ${ZLIB_SOURCE}/*.c)
add_library(z STATIC ${sources})
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
install(TARGETS z)
install(FILES ${ZLIB_SOURCE}/zlib.h ${ZLIB_SOURCE}/zconf.h TYPE INCLUDE)
