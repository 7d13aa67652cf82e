# The default font is the build machine's Noto Mono, compiled into the library. Set
# LATIDO_DEFAULT_FONT to embed another TrueType file, or to OFF for SDL's debug font.
find_file(LATIDO_DEFAULT_FONT NAMES NotoMono-Regular.ttf NotoSansMono-Regular.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
    PATH_SUFFIXES truetype/noto noto google-noto truetype TTF
    NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType file to embed as the default font")

function(latido_embed_default_font source)
    set(bytes "")
    set(size 0)
    if(LATIDO_DEFAULT_FONT)
        if(NOT EXISTS "${LATIDO_DEFAULT_FONT}")
            message(FATAL_ERROR "LATIDO_DEFAULT_FONT names no file: ${LATIDO_DEFAULT_FONT}")
        endif()
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${LATIDO_DEFAULT_FONT}")
        file(SIZE "${LATIDO_DEFAULT_FONT}" size)
        file(READ "${LATIDO_DEFAULT_FONT}" bytes HEX)
        string(REPEAT "." 40 line)
        string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
        string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    else()
        message(STATUS "No Noto Mono (fonts-noto-mono on Debian): text will use SDL's debug font")
    endif()
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "gfx/face.h"

const size_t lti_default_font_size = @size@;
const unsigned char lti_default_font[] = {
@bytes@0
};
]])
endfunction()
