latido_test(motion SOURCES motion.c)
latido_test(motion-figures SOURCES figures.c)
target_compile_definitions(test-motion-figures PRIVATE MOTION_PAGE="${PROJECT_SOURCE_DIR}/docs/motion.md")
