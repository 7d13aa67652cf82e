foreach(name input bindings rules replay rewind sync players view misuse)
    latido_test(sim-${name} SOURCES ${name}.c)
    target_compile_definitions(test-sim-${name} PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
endforeach()
target_compile_options(test-sim-sync PRIVATE -O0)

latido_fuzzer(replay SOURCES fuzz_replay.c ARGS ${CMAKE_CURRENT_SOURCE_DIR}/fixtures -runs=20000 -seed=1)
