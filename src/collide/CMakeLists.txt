latido_folders(broadphase)
