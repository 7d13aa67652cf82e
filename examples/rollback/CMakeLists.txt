latido_program(rollback SOURCES main.c LIBRARIES latido::core)
