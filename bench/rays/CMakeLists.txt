if(BUILD_SHARED_LIBS) # it calls the library's private triangle test
    return()
endif()
latido_program(bench-rays SOURCES main.c LIBRARIES latido::core)
target_include_directories(bench-rays PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
