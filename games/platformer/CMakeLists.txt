# The rules need only the core; the tests link them too.
add_library(platformer_rules STATIC rules.c player.c things.c pilot.c)
target_link_libraries(platformer_rules PUBLIC latido::core)
target_include_directories(platformer_rules PUBLIC .)
latido_strict(platformer_rules)

if(NOT TARGET latido::tiled)
    return()
endif()

add_library(platformer_levels STATIC load.c ground.c roles.c)
target_link_libraries(platformer_levels PUBLIC platformer_rules latido::tiled)
latido_strict(platformer_levels)

latido_program(platformer SOURCES main.c campaign.c view.c screens.c sound.c LIBRARIES platformer_levels)
latido_assets(platformer assets)
latido_live(platformer STATE world)
