# Nothing else in the library refers to these files, so a game's own program links none of them.
if(EMSCRIPTEN OR MSVC OR APPLE OR (WIN32 AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
   OR (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4))
    return()
endif()
target_sources(latido PRIVATE host.c orders.c module.c symbols.c statics.c reload.c
    ${CMAKE_CURRENT_SOURCE_DIR}/system_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c)
