# The rules need only the core, so tests run them with no window.
add_library(tanks_rules STATIC rules.c battle.c computer.c)
latido_strict(tanks_rules)
target_include_directories(tanks_rules INTERFACE ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(tanks_rules PUBLIC latido::core)

if(TARGET latido)
    latido_program(tanks SOURCES main.c view.c effects.c LIBRARIES tanks_rules latido::latido)
    latido_live(tanks STATE world)
endif()
