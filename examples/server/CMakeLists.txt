latido_program(server SOURCES main.c LIBRARIES latido::core)
