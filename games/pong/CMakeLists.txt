# The rules need only the core, so tests run them with no window.
add_library(pong_rules STATIC rules.c match.c computer.c)
latido_strict(pong_rules)
target_include_directories(pong_rules INTERFACE ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(pong_rules PUBLIC latido::core)

if(TARGET latido)
    latido_program(pong SOURCES main.c view.c effects.c LIBRARIES pong_rules latido::latido)
    latido_live(pong STATE pong_state)
endif()
