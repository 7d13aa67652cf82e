target_sources(latido_core PRIVATE broadphase.c build.c pairs.c plan.c query.c sort.c)
