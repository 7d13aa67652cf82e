target_sources(latido PRIVATE audio.c clip.c effects.c limiter.c music.c ogg.c output.c tone.c voice.c)

# minimp3 is only headers, so the host's copy serves a cross build too. scripts/setup.sh keeps one
# in the cache. As with stb, they are copied so that what lies beside them stays out of sight.
find_path(MINIMP3_INCLUDE_DIR minimp3_ex.h
    PATHS /usr/include /usr/local/include /opt/homebrew/include ${cache}/sources PATH_SUFFIXES minimp3
    NO_CMAKE_FIND_ROOT_PATH DOC "The folder that holds minimp3.h and minimp3_ex.h")
if(NOT EXISTS "${MINIMP3_INCLUDE_DIR}/minimp3_ex.h")
    message(STATUS "Latido: without minimp3 (`make` gets it; or set MINIMP3_INCLUDE_DIR), MP3 will not play")
    target_sources(latido PRIVATE mp3_missing.c)
    return()
endif()
foreach(name minimp3.h minimp3_ex.h)
    configure_file(${MINIMP3_INCLUDE_DIR}/${name} ${PROJECT_BINARY_DIR}/minimp3/${name} COPYONLY)
endforeach()
target_include_directories(latido SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/minimp3)
target_sources(latido PRIVATE mp3.c)

file(STRINGS ${MINIMP3_INCLUDE_DIR}/minimp3.h notice REGEX "^    [A-Za-z]" LIMIT_COUNT 4)
list(JOIN notice "\n" notice)
file(WRITE ${PROJECT_BINARY_DIR}/licenses/minimp3.txt "${notice}\n")
