latido_command(simulate SOURCES simulate.c LIBRARIES latido_tool_capture)
