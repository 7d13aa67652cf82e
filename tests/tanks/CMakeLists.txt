latido_test(tanks-rules SOURCES rules.c LIBRARIES tanks_rules)

if(TARGET tanks AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME tanks-demo COMMAND tanks --headless --demo --ticks 3000 --check-sync --screenshot demo.png)
    set_tests_properties(tanks-demo PROPERTIES ENVIRONMENT LATIDO_SAVE_DIR=saves)
endif()
