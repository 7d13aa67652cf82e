target_sources(latido_core PRIVATE pool.c)
