foreach(name corrections messages editing)
    latido_test(timeline-${name} SOURCES ${name}.c)
endforeach()

add_test(NAME timeline-example COMMAND rollback)
set_tests_properties(timeline-example PROPERTIES PASS_REGULAR_EXPRESSION
    "bell, is heard.*bell, was false.*horn, is heard.*horn, is confirmed.*stopped at 9, after 3 rollbacks")
