latido_test(net-missing SOURCES missing.c ${PROJECT_SOURCE_DIR}/src/net/missing.c)
if(NOT TARGET latido_wire OR NOT UNIX OR EMSCRIPTEN)
    return()
endif()

function(latido_net_headers target)
    target_include_directories(${target} SYSTEM PRIVATE ${ENET_INCLUDE_DIR} ${SODIUM_INCLUDE_DIR})
endfunction()

latido_test(net-invites SOURCES invites.c LIBRARIES latido::net)
latido_test(net-seal SOURCES seal.c LIBRARIES latido::net)
latido_test(net-links SOURCES links.c LIBRARIES latido::net)
latido_test(net-direct SOURCES direct.c world.c LIBRARIES latido::net)
latido_fuzzer(net SOURCES fuzz_net.c LIBRARIES latido::net ARGS -runs=20000 -seed=1)
foreach(target test-net-seal test-net-links test-net-direct fuzz-net)
    latido_net_headers(${target})
endforeach()

latido_test(net-relay SOURCES relay.c world.c LIBRARIES latido::net latido_tool_relay)
latido_test(net-rooms SOURCES rooms.c LIBRARIES latido_tool_relay)
latido_net_headers(test-net-relay)
get_target_property(serves_browsers latido_tool_relay SERVES_BROWSERS)
if(serves_browsers)
    latido_test(net-browsers SOURCES browsers.c LIBRARIES latido_tool_relay)
    latido_fuzzer(relay SOURCES fuzz_relay.c LIBRARIES latido_tool_relay
        ARGS -runs=20000 -seed=1 -dict=${CMAKE_CURRENT_SOURCE_DIR}/fuzz_relay.dict)
endif()

if(TARGET latido)
    latido_test(net-identity SOURCES identity.c LIBRARIES latido::latido)
    set_property(TEST net-identity APPEND PROPERTY
        ENVIRONMENT XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/identity)
endif()

# Real processes, in real time.
add_executable(net-caller caller.c)
latido_strict(net-caller)
target_link_libraries(net-caller PRIVATE latido::net)
add_dependencies(net-caller latido_tool)
foreach(name command homes)
    add_test(NAME net-${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:latido_tool> $<TARGET_FILE:net-caller>)
    set_tests_properties(net-${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
