add_library(match_rig STATIC EXCLUDE_FROM_ALL rig.c network.c)
set_target_properties(match_rig PROPERTIES C_STANDARD 17)
target_link_libraries(match_rig PUBLIC latido::core)

foreach(name playing pace joining ending hostile bad_link)
    latido_test(match-${name} SOURCES ${name}.c LIBRARIES match_rig)
endforeach()

latido_fuzzer(match SOURCES fuzz_match.c LIBRARIES match_rig ARGS -runs=4000 -seed=1)
