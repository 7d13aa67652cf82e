# Gathers the licences of what is compiled into the libraries, for installations and bundles.
include(${CMAKE_CURRENT_LIST_DIR}/game/Licence.cmake)

set(notices ${PROJECT_BINARY_DIR}/licenses)
set_property(GLOBAL PROPERTY LATIDO_NOTICES ${notices})
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${notices}/latido.txt COPYONLY)

# SDL and stb carry their licences in their headers, wherever those came from.
function(latido_notice_from_header name header pattern)
    if(EXISTS "${header}")
        file(READ ${header} text)
        string(REGEX MATCH "${pattern}" text "${text}")
        file(WRITE ${notices}/${name}.txt "${text}\n")
    endif()
endfunction()

if(TARGET latido)
    get_target_property(sdl_folders SDL3::Headers INTERFACE_INCLUDE_DIRECTORIES)
    foreach(folder ${sdl_folders})
        latido_notice_from_header(libsdl3 ${folder}/SDL3/SDL.h
            "Simple DirectMedia Layer\r?\n[^*]*distribution\\.")
    endforeach()
    latido_notice_from_header(stb ${STB_INCLUDE_DIR}/stb_image.h
        "This software is available under 2 licenses[^*]*")
    if(LATIDO_DEFAULT_FONT)
        latido_copy_licence(${LATIDO_DEFAULT_FONT} ${notices})
    endif()
endif()
