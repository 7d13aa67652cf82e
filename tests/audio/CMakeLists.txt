if(NOT TARGET latido)
    return()
endif()

# 480-960.ogg is a quarter of a second of those two pitches, left and right:
#   sox -n -r 48000 -c 2 -b 16 a.wav synth 0.25 sine 480 sine 960 vol 0.5 && oggenc -q3 a.wav
# 480-960.mp3 is from `lame -b 96 --resample 48 a.wav`. shared-page.ogg has the Ogg file's second and third pages
# joined into one.
foreach(name sounds effects music)
    latido_test(audio-${name} SOURCES ${name}.c LIBRARIES latido::latido)
    target_compile_definitions(test-audio-${name}
        PRIVATE OGG_FILE="${CMAKE_CURRENT_SOURCE_DIR}/480-960.ogg" SCRATCH="${name}")
endforeach()
target_compile_definitions(test-audio-sounds
    PRIVATE SHARED_PAGE_FILE="${CMAKE_CURRENT_SOURCE_DIR}/shared-page.ogg")
if(EXISTS "${MINIMP3_INCLUDE_DIR}/minimp3_ex.h")
    target_compile_definitions(test-audio-sounds PRIVATE MP3_FILE="${CMAKE_CURRENT_SOURCE_DIR}/480-960.mp3")
endif()
set_tests_properties(audio-effects audio-music PROPERTIES LABELS threads)
