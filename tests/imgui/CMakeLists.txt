if(TARGET imgui AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME imgui COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-screen.sh
        ${CMAKE_CURRENT_SOURCE_DIR}/sliders.sh $<TARGET_FILE:imgui>)
    # The X11 and OpenGL drivers leak.
    set_tests_properties(imgui PROPERTIES TIMEOUT 240 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
