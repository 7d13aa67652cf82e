if(NOT TARGET chipmunk)
    return()
endif()

# The ball hits the stack. The replay fails if a second run of the physics differs.
add_test(NAME chipmunk-records COMMAND chipmunk --headless --ticks 240 --record stack.replay)
add_test(NAME chipmunk-replays COMMAND chipmunk --headless --replay stack.replay)
set_tests_properties(chipmunk-records PROPERTIES FIXTURES_SETUP chipmunk-replay)
set_tests_properties(chipmunk-replays PROPERTIES FIXTURES_REQUIRED chipmunk-replay)
set_tests_properties(chipmunk-records chipmunk-replays PROPERTIES TIMEOUT 120
    ENVIRONMENT "HOME=${CMAKE_CURRENT_BINARY_DIR};XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}")
