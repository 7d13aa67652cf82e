# Runs the platformer itself: the demo, its replay, and a map that cannot be played.
function(play expected_status)
    execute_process(COMMAND ${EMULATOR} ${GAME} --headless --stats ${ARGN}
        RESULT_VARIABLE status OUTPUT_VARIABLE stats ERROR_VARIABLE log)
    if(NOT status EQUAL expected_status)
        message(FATAL_ERROR "platformer ${ARGN} ended with ${status}: ${log}")
    endif()
    string(REGEX MATCH "\"hash\": *\"[^\"]+\"" hash "${stats}")
    set(hash "${hash}" PARENT_SCOPE)
    set(log "${log}" PARENT_SCOPE)
endfunction()

play(0 --demo --ticks 3000 --check-sync --record demo.replay)
set(recorded "${hash}")
if(NOT log MATCHES "finished level 1" OR NOT recorded)
    message(FATAL_ERROR "The demo did not finish the first level: ${log}")
endif()

play(0 --replay demo.replay)
if(NOT hash STREQUAL recorded)
    message(FATAL_ERROR "The replay ended with ${hash}, and the recording with ${recorded}")
endif()

# Scripted play of both levels, recorded by release 1.
play(0 --replay ${CMAKE_CURRENT_LIST_DIR}/release-1.ltr)
if(NOT hash MATCHES "87391050554e25d4")
    message(FATAL_ERROR "Release 1's recording ended with ${hash}")
endif()

file(WRITE isometric.tmx
    "<map orientation='isometric' width='2' height='2' tilewidth='8' tileheight='4'/>")
play(1 --level isometric.tmx --ticks 1)
if(NOT log MATCHES "isometric.tmx: .*orientation is isometric")
    message(FATAL_ERROR "The message does not name the file and its orientation: ${log}")
endif()
