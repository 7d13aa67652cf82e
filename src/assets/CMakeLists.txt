target_sources(latido PRIVATE asset.c assets.c mirror.c watch.c)
