target_sources(latido_core PRIVATE error.c file.c hash.c memory.c utf8.c
    $<IF:$<PLATFORM_ID:Windows>,${CMAKE_CURRENT_SOURCE_DIR}/file_windows.c,${CMAKE_CURRENT_SOURCE_DIR}/file_posix.c>)
