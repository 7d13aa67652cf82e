/* A tiny TrueType font, made in memory, whose measures are round numbers. */
#ifndef LATIDO_TESTS_GFX_BLOCK_FONT_H
#define LATIDO_TESTS_GFX_BLOCK_FONT_H

#include <stddef.h>
#include <stdint.h>

typedef struct block_font {
    uint8_t bytes[512];
    size_t size;
} block_font;

/* It has two characters, `first` and the next. Each is a solid square half an em wide that stands
 * on the baseline, with an advance of one em. The pair of them, in that order, is kerned by -0.2.
 * The ascent is 0.8, the descent 0.2 and the line gap 0.1. */
block_font make_block_font(uint16_t first);

/* An em is 1,000 units at first, and the square's side 500. */
void set_block_font_em(block_font *font, int units);
void rename_block_font_table(block_font *font, const char from[4], const char to[4]);

#endif
