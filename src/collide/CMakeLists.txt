target_sources(latido_core PRIVATE body.c contact.c hull.c mask.c shape.c sweep.c walk.c)
latido_folders(broadphase)
