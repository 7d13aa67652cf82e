if(NOT TARGET latido)
    return()
endif()

latido_test(assets SOURCES assets.c LIBRARIES latido::latido)
target_compile_definitions(test-assets
    PRIVATE OGG_FILE="${PROJECT_SOURCE_DIR}/tests/audio/480-960.ogg")
set_tests_properties(assets PROPERTIES LABELS threads)

latido_test(assets-watch SOURCES watch.c LIBRARIES latido::latido)
set_tests_properties(assets-watch PROPERTIES LABELS threads)
set_tests_properties(assets assets-watch PROPERTIES RESOURCE_LOCK assets-stage)
