latido_test(broadphase SOURCES broadphase.c worlds.c)
latido_test(broadphase-properties SOURCES properties.c worlds.c)
