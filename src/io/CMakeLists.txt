# stb is only headers, so the host's copy serves a cross build too. They are copied into the build
# folder so that whatever lies beside them (all of /usr/include, perhaps) stays out of sight.
find_path(STB_INCLUDE_DIR stb_image.h
    PATHS /usr/include /usr/local/include /opt/homebrew/include PATH_SUFFIXES stb
    NO_CMAKE_FIND_ROOT_PATH DOC "The folder that holds stb_image.h")
if(NOT EXISTS "${STB_INCLUDE_DIR}/stb_image.h")
    message(FATAL_ERROR "The stb headers were not found. Install them (libstb-dev on Debian and "
        "Ubuntu), or set STB_INCLUDE_DIR to the folder that holds stb_image.h.")
endif()
set(stb_copy ${PROJECT_BINARY_DIR}/stb)
foreach(name stb_image stb_image_write stb_rect_pack stb_truetype stb_vorbis)
    set(source ${STB_INCLUDE_DIR}/${name}.h)
    if(NOT EXISTS ${source})
        set(source ${STB_INCLUDE_DIR}/${name}.c) # stb_vorbis, where no packager has renamed it
    endif()
    configure_file(${source} ${stb_copy}/${name}.h COPYONLY)
endforeach()
add_library(latido_stb INTERFACE)
target_include_directories(latido_stb SYSTEM INTERFACE ${stb_copy})
target_link_libraries(latido PRIVATE $<BUILD_INTERFACE:latido_stb>)

target_sources(latido PRIVATE jobs.c path.c pixels_read.c pixels_write.c save.c save_names.c)

# stb_image declares static functions for the formats that are left out, and no pragma quiets gcc.
set_source_files_properties(pixels_read.c TARGET_DIRECTORY latido PROPERTIES
    COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-Wno-unused-function>)
