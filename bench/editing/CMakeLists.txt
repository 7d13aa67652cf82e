if(TARGET latido_layout AND LATIDO_INSTALL)
    file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench-editing
        CONTENT "#!/bin/sh\nexec bash '${CMAKE_CURRENT_SOURCE_DIR}/editing.sh' '${CMAKE_COMMAND}' '${PROJECT_BINARY_DIR}' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE)
    add_dependencies(programs libraries)
endif()
