latido_command(replay SOURCES replay.c)
