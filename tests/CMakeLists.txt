find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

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

latido_folders_under(.)
