# The rules need only the core, so tests run them with no window.
add_library(meadow_rules STATIC rules.c level.c archer.c arrow.c dummy.c demo.c)
latido_strict(meadow_rules)
target_include_directories(meadow_rules INTERFACE ${PROJECT_SOURCE_DIR}/games)
target_link_libraries(meadow_rules PUBLIC latido::core)

find_path(CGLM_INCLUDE_DIR cglm/cglm.h)
if(NOT TARGET latido OR NOT CGLM_INCLUDE_DIR)
    message(STATUS "Latido: leaving out meadow, which needs SDL and cglm")
    return()
endif()
latido_program(meadow
    SOURCES main.c view.c gl.c model.c sky.c land.c grass.c pond.c snow.c figures.c hud.c sounds.c
    LIBRARIES meadow_rules latido::latido SDL3::SDL3)
target_include_directories(meadow SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
latido_live(meadow STATE meadow_state)
