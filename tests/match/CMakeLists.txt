add_library(match_rig STATIC EXCLUDE_FROM_ALL rig.c network.c)
set_target_properties(match_rig PROPERTIES C_STANDARD 17)
target_link_libraries(match_rig PUBLIC latido::core)

foreach(name playing pace joining ending hostile bad_link)
    latido_test(match-${name} SOURCES ${name}.c LIBRARIES match_rig)
endforeach()

latido_fuzzer(match SOURCES fuzz_match.c LIBRARIES match_rig
    ARGS -runs=1000 -seed=1 -len_control=0 -max_len=128)
latido_fuzzer(match-wire SOURCES fuzz_wire.c ARGS -runs=50000 -seed=1 -len_control=0 -max_len=128)

if(TARGET online_loop AND TARGET latido_wire AND UNIX)
    add_test(NAME match-example
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/example.sh $<TARGET_FILE:online_loop>)
    set_tests_properties(match-example PROPERTIES TIMEOUT 120)
endif()
