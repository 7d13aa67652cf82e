# The masks come from the real pictures, so even the rules' tests need the image decoder.
if(NOT TARGET swarm)
    return()
endif()
latido_test(swarm-rules SOURCES rules.c LIBRARIES swarm_game)
target_compile_definitions(test-swarm-rules PRIVATE ASSETS="${PROJECT_SOURCE_DIR}/games/swarm/assets")

latido_test(swarm-game SOURCES game.c LIBRARIES swarm_game)
# The game looks for its files beside the program.
add_custom_command(TARGET test-swarm-game POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/games/swarm/assets
            $<TARGET_FILE_DIR:test-swarm-game>/assets/swarm)
