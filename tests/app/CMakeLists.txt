if(NOT TARGET latido)
    return()
endif()
latido_test(app-flags SOURCES flags.c LIBRARIES latido::latido)
latido_test(app-devices SOURCES devices.c LIBRARIES latido::latido)
latido_test(app-focus SOURCES focus.c LIBRARIES latido::latido)
latido_test(app-calls SOURCES calls.c LIBRARIES latido::latido)
if(TARGET latido::tiled)
    latido_test(app-map-parts SOURCES map_parts.c LIBRARIES latido::tiled)
endif()

add_executable(test-app-layouts layouts.c)
target_link_libraries(test-app-layouts PRIVATE latido::latido)
add_test(NAME app-layouts COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layouts.sh $<TARGET_FILE:test-app-layouts>)
set_tests_properties(app-layouts PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)

# A locale with a decimal comma, for app-flags.
add_custom_command(TARGET test-app-flags POST_BUILD VERBATIM COMMAND sh -c
    "test -d de_DE.UTF-8 || localedef -i de_DE -f UTF-8 ./de_DE.UTF-8 2>/dev/null || true")
set_tests_properties(app-flags PROPERTIES ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
