if(NOT TARGET latido)
    return()
endif()

latido_test(jobs SOURCES jobs.c LIBRARIES latido::latido)
set_tests_properties(jobs PROPERTIES LABELS threads)
latido_test(saves SOURCES saves.c LIBRARIES latido::latido)
latido_test(pixels SOURCES pixels.c LIBRARIES latido::latido)
latido_test(pngsuite SOURCES pngsuite.c LIBRARIES latido::latido)
foreach(name saves pixels)
    target_compile_definitions(test-${name} PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/")
endforeach()

# With libpng at hand, the suite's pixels are compared with its reading too.
find_package(PNG QUIET)
if(PNG_FOUND)
    target_link_libraries(test-pngsuite PRIVATE PNG::PNG)
    target_compile_definitions(test-pngsuite PRIVATE HAVE_LIBPNG)
endif()
