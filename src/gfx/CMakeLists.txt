include(${PROJECT_SOURCE_DIR}/cmake/DefaultFont.cmake)
latido_embed_default_font(${CMAKE_CURRENT_BINARY_DIR}/default_font.c)

target_sources(latido PRIVATE atlas.c batch.c canvas.c color.c crowd.c emulated.c face.c font.c
    frame.c gfx.c glyphs.c image.c outline.c packer.c particles.c polygon.c rounded.c slots.c
    software.c sprite.c text.c unicode.c ${CMAKE_CURRENT_BINARY_DIR}/default_font.c)
target_sources(latido PRIVATE coverage.c dilate.c lines.c)
