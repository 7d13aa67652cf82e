target_sources(latido_core PRIVATE broadphase.c build.c pairs.c query.c sort.c strips.c)
