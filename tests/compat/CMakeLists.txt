# Today's games play release 1's recordings. scripts/check-release.sh does the same with its games.
foreach(game pong swarm platformer meadow)
    if(TARGET ${game} AND UNIX AND NOT CMAKE_CROSSCOMPILING)
        add_test(NAME compat-${game}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/play.sh $<TARGET_FILE:${game}> --corrected)
    endif()
endforeach()
