# It takes the time at which a datagram arrived from Linux's kernel.
if(TARGET latido_tool_relay AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    latido_program(bench-relay SOURCES main.c load.c LIBRARIES latido_tool_relay)
endif()
