latido_program(example-server SOURCES main.c LIBRARIES latido::core)
