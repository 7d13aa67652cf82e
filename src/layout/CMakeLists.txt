target_sources(latido PRIVATE read.c value.c carry.c compare.c)
