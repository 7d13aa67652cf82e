target_sources(latido_core PRIVATE camera.c exponential.c flipbook.c motion.c random.c sheet.c
    spring.c trigonometry.c vector.c)
