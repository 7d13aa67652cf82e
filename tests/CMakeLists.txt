find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(BUILD_SHARED_LIBS OR NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(STATUS "Latido: leaving out the tests that need cmocka and static libraries")
    latido_folders(determinism platforms)
    return()
endif()

# latido_test(<name> SOURCES ... LIBRARIES ...): a cmocka program, which may include private headers.
# It runs in its own build folder. Exit status 77 shows it as skipped.
function(latido_test name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES")
    add_executable(test-${name} ${ARG_SOURCES})
    set_target_properties(test-${name} PROPERTIES C_STANDARD 17)
    target_compile_options(test-${name} PRIVATE -Wall -Wextra)
    target_include_directories(test-${name}
        PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests ${CMOCKA_INCLUDE_DIR})
    target_link_libraries(test-${name} PRIVATE latido::core ${ARG_LIBRARIES} ${CMOCKA_LIBRARY})
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

# latido_fuzzer(<name> SOURCES ... LIBRARIES ... ARGS ...): with LATIDO_FUZZ, the libFuzzer program
# fuzz-<name> and a test of that name, labelled "fuzz", that runs it with ARGS in its own build
# folder. ARGS must bound the run and seed it (-runs=N -seed=1). libFuzzer writes into the first
# corpus folder that it is given, so that one is made here, empty; ARGS may name more.
function(latido_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LIBRARIES;ARGS")
    if(LATIDO_FUZZ)
        add_executable(fuzz-${name} ${ARG_SOURCES})
    else()
        add_library(fuzz-${name} OBJECT EXCLUDE_FROM_ALL ${ARG_SOURCES}) # for clang-tidy to see
    endif()
    set_target_properties(fuzz-${name} PROPERTIES C_STANDARD 17)
    target_include_directories(fuzz-${name}
        PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz-${name} PRIVATE latido::core ${ARG_LIBRARIES})
    if(NOT LATIDO_FUZZ)
        return()
    endif()
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz-${name})
    add_test(NAME fuzz-${name} COMMAND sh -c [[rm -rf "$0" && mkdir "$0" && exec "$@"]]
        found-${name} $<TARGET_FILE:fuzz-${name}> found-${name} ${ARG_ARGS})
    set_tests_properties(fuzz-${name} PROPERTIES LABELS fuzz TIMEOUT 300)
endfunction()

add_custom_target(fuzzers)
latido_folders_under(.)
