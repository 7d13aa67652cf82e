target_sources(latido_core PRIVATE camera.c exponential.c motion.c random.c spring.c trigonometry.c vector.c)
