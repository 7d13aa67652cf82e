if(NOT TARGET pong_rules)
    return()
endif()
set(rig ${PROJECT_SOURCE_DIR}/tests/match)
latido_program(bench-online
    SOURCES main.c links.c matches.c crowds.c rollback.c ${rig}/rig.c ${rig}/network.c
    LIBRARIES pong_rules latido::core)
target_include_directories(bench-online PRIVATE ${PROJECT_SOURCE_DIR}/tests)
