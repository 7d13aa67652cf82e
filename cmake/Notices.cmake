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

# A shared library brings its licence when it is copied. A static one leaves no such trace.
foreach(target latido_net latido latido_tiled)
    if(TARGET ${target})
        get_property(links TARGET ${target} PROPERTY LINK_LIBRARIES)
        list(FILTER links INCLUDE REGEX "\\.a$")
        foreach(library ${links})
            latido_copy_licence(${library} ${notices})
        endforeach()
    endif()
endforeach()

# So do the C libraries of these two compilers.
if(EMSCRIPTEN)
    configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${notices}/emscripten.txt COPYONLY)
    configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${notices}/musl.txt COPYONLY)
elseif(MINGW)
    find_library(LATIDO_MINGW_RUNTIME mingwex)
    latido_copy_licence(${LATIDO_MINGW_RUNTIME} ${notices})
endif()
