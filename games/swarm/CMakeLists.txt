# The rules need only the core, so tests run them with no window.
add_library(swarm_rules STATIC
    rules.c menus.c world.c ship.c enemies.c waves.c hits.c pilot.c level.c)
latido_strict(swarm_rules)
target_include_directories(swarm_rules INTERFACE ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(swarm_rules PUBLIC latido::core)

if(NOT TARGET latido)
    return()
endif()

# All but main, so that tests can play the whole game too.
add_library(swarm_game STATIC
    game.c media.c arena.c lens.c hud.c screens.c effects.c settings.c bindings.c)
latido_strict(swarm_game)
target_link_libraries(swarm_game PUBLIC swarm_rules latido::latido)

latido_program(swarm SOURCES main.c LIBRARIES swarm_game)
latido_assets(swarm assets)
latido_live(swarm STATE swarm_state)
