include(${PROJECT_SOURCE_DIR}/cmake/DefaultFont.cmake)
latido_embed_default_font(${CMAKE_CURRENT_BINARY_DIR}/default_font.c)

target_sources(latido PRIVATE atlas.c batch.c canvas.c color.c copies.c copy_quads.c frame.c gfx.c
    image.c loan.c packer.c particles.c passes.c slots.c sprite.c
    effects.c shader.c uniforms.c
    coverage.c outline.c polygon.c rounded.c
    dilate.c face.c font.c glyphs.c lines.c text.c unicode.c
    ${CMAKE_CURRENT_BINARY_DIR}/default_font.c
    device/cpu.c device/raster.c device/renderer.c device/sdl.c
    device/gl.c device/gl_draw.c device/gl_program.c device/gl_quads.c device/gl_state.c)

if(EMSCRIPTEN)
    target_link_options(latido INTERFACE -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)
endif()
