if(TARGET glfw_loop AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME glfw_loop COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-screen.sh
        ${CMAKE_CURRENT_SOURCE_DIR}/keys.sh $<TARGET_FILE:glfw_loop>)
    # The X11 and OpenGL drivers leak.
    set_tests_properties(glfw_loop PROPERTIES TIMEOUT 120 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
