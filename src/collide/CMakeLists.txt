target_sources(latido_core PRIVATE body.c cast.c contact.c hull.c mask.c mover.c obstacle.c shape.c
    slide.c sweep.c terrain.c walk.c)
latido_folders(broadphase)
