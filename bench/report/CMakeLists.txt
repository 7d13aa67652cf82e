latido_program(bench-report SOURCES main.c LIBRARIES latido_tool_report)
