target_sources(latido_core PRIVATE random.c trigonometry.c vector.c)
