if(NOT TARGET latido_layout)
    return()
endif()

# The types are those of the test itself, read from its own debug information.
latido_test(layout SOURCES layout.c LIBRARIES latido::latido)
target_compile_options(test-layout PRIVATE -g)
foreach(type before after flawed tagged grown shuffled crowd wider_crowd)
    add_custom_command(TARGET test-layout POST_BUILD
        COMMAND latido_layout module $<TARGET_FILE:test-layout> ${type} ${type})
endforeach()
