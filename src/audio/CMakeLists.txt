target_sources(latido PRIVATE audio.c clip.c effects.c music.c ogg.c tone.c voice.c)
