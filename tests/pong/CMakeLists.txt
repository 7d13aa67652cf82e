latido_test(pong-rules SOURCES rules.c LIBRARIES pong_rules)
target_compile_definitions(test-pong-rules PRIVATE MATCH="${CMAKE_CURRENT_SOURCE_DIR}/match.ltr")
