# Each test edits a copy of a game under an installed Latido's `latido dev`, as a user would.
if(NOT TARGET latido_layout OR NOT LATIDO_INSTALL)
    return()
endif()

latido_test(live-alone SOURCES alone.c LIBRARIES latido::latido)

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME live-install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(live-install PROPERTIES FIXTURES_SETUP live)

set(cases code crashes unnamed mistaken program)
if(TARGET platformer)
    list(APPEND cases platformer)
endif()
foreach(case ${cases})
    add_test(NAME live-${case} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${case}.sh
        ${prefix} ${CMAKE_COMMAND} -G${CMAKE_GENERATOR} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
        "-DCMAKE_C_FLAGS=${CMAKE_C_FLAGS}" "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}")
    set_tests_properties(live-${case} PROPERTIES FIXTURES_REQUIRED live TIMEOUT 600)
endforeach()

# For the compiler's warnings and clang-tidy.
add_library(live_probe OBJECT probe/main.c probe/rules.c)
latido_strict(live_probe)
target_link_libraries(live_probe PRIVATE latido::latido)
