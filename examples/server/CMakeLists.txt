latido_program(example-server SOURCES main.c LIBRARIES latido::core)

add_test(NAME example-server COMMAND example-server 40)
set_tests_properties(example-server PROPERTIES TIMEOUT 60
    PASS_REGULAR_EXPRESSION "running late.*\n40 ticks in [^\n]* 0 ms dropped")
