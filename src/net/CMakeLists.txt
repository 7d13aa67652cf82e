latido_library(latido_net net)
target_link_libraries(latido_net PUBLIC latido::core)
target_sources(latido_net PRIVATE missing.c)
