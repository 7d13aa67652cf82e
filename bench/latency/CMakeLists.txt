latido_program(bench-latency SOURCES main.c LIBRARIES latido::core)
