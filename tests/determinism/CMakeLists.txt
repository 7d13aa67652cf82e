# It needs only the core, so that scripts/determinism.sh can build it for every platform.
add_executable(determinism main.c numbers.c timing.c collision.c space.c rules.c pong.c)
latido_strict(determinism)
set_target_properties(determinism PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(determinism PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(determinism PRIVATE pong_rules)
if(EMSCRIPTEN)
    target_link_options(determinism PRIVATE -sNODERAWFS -sALLOW_MEMORY_GROWTH)
endif()

add_test(NAME determinism COMMAND determinism ${PROJECT_SOURCE_DIR}/tests/pong/match.ltr
    ${CMAKE_CURRENT_SOURCE_DIR}/golden.txt)
