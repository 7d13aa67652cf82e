target_sources(latido_core PRIVATE
    rotation.c shape.c parting.c gap.c queries.c body.c mesh_build.c mesh_query.c)
