/* What lies over the level: the score, the title, and the pause and end screens. */
#include "view.h"

#include <stdio.h>

#define INK LT_RGB(38, 30, 54)
#define FADE_TICKS 20.0f
#define BANNER_TICKS 150.0f

static const lt_rect whole_screen = { 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT };

/* A shadow keeps text readable over any sky. */
static void write_text(lt_frame *frame, lt_text_style style, lt_vec2 at, const char *text)
{
    lt_text_style shadow = style;
    float drop = style.size / 14;
    shadow.color = lt_color_fade(INK, (float)(style.color & 255) / 255);
    lt_draw_text(frame, &shadow, (lt_vec2){ at.x + drop, at.y + drop }, text);
    lt_draw_text(frame, &style, at, text);
}

static void write_centred(lt_frame *frame, float y, float size, lt_color color, const char *text)
{
    lt_text_style style = {
        .size = size, .color = color, .align = LT_ALIGN_CENTER, .anchor = LT_ANCHOR_MIDDLE
    };
    write_text(frame, style, (lt_vec2){ SCREEN_WIDTH / 2, y }, text);
}

static void write_prompt(lt_frame *frame, float y, const char *text)
{
    float pulse = 0.8f + 0.2f * lt_sin((float)fmod(lt_frame_seconds(frame), 1) * 2 * LT_PI);
    write_centred(frame, y, 10, lt_color_fade(LT_WHITE, pulse), text);
}

static void draw_panel(lt_frame *frame, float top, float width, float height, float opacity)
{
    lt_rect box = { (SCREEN_WIDTH - width) / 2, top, width, height };
    lt_draw_rounded(frame, box, 6, lt_color_fade(INK, 0.88f * opacity));
    lt_draw_border(frame, shrunk(box, 2), 4, 0.6f, lt_color_fade(GOLD, 0.6f * opacity));
}

static void draw_counter(lt_frame *frame, float x, sprite_id icon, int value, lt_color color)
{
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    draw_icon(frame, (int)icon, (lt_rect){ x, 3, CELL, CELL }, false);
    write_text(frame, (lt_text_style){ .size = 10, .color = color, .anchor = LT_ANCHOR_MIDDLE },
               (lt_vec2){ x + CELL + 1, 11 }, text);
}

static void draw_score(lt_frame *frame, const world *w)
{
    int seconds = (w->ticks_left + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    bool is_urgent = seconds <= HURRY_SECONDS && w->phase != PHASE_CLEARED;
    char score[16];
    snprintf(score, sizeof score, "%06d", (int)w->score);
    lt_draw_gradient(frame, (lt_rect){ 0, 0, SCREEN_WIDTH, 28 }, lt_color_fade(INK, 0.45f),
                     lt_color_fade(INK, 0));
    draw_counter(frame, 6, SPRITE_HEART, w->lives, LT_WHITE);
    draw_counter(frame, 42, SPRITE_COIN, w->coins, LT_WHITE);
    write_centred(frame, 11, 10, LT_WHITE, score);
    draw_counter(frame, SCREEN_WIDTH - 46, SPRITE_CLOCK, seconds, is_urgent ? LT_RED : LT_WHITE);
}

/* The level's name and what wins it, for the first moments of a life. */
static void draw_banner(lt_frame *frame, const level *l, float ticks)
{
    float opacity = lt_clamp((BANNER_TICKS - ticks) / FADE_TICKS, 0, 1);
    const char *aim = l->goals.count   ? "Reach the goal"
                      : l->coins.count ? "Collect every coin"
                                       : "Reach the far right";
    if (opacity <= 0)
        return;
    const char *name = *l->name ? l->name : "Ready?";
    lt_text_style style = { .size = 13 };
    float width = lt_text_measure(lt_frame_gfx(frame), &style, name).x + 2 * CELL;
    float fit = fminf(1, (SCREEN_WIDTH - 2 * CELL) / width);
    draw_panel(frame, 30, fmaxf(170, width * fit), 38, opacity);
    write_centred(frame, 44, style.size * fit, lt_color_fade(GOLD, opacity), name);
    write_centred(frame, 58, 8, lt_color_fade(LT_WHITE, opacity), aim);
}

void draw_play(const void *before, const void *now, lt_frame *frame)
{
    const world *w = now;
    const campaign *c = lt_frame_level(frame);
    float ticks = (float)w->phase_ticks + lt_alpha(frame), light = 1;
    (void)before;
    draw_score(frame, w);
    if (w->phase == PHASE_RUNNING) {
        draw_banner(frame, &c->levels[w->level], ticks);
        light = w->level > 0 || w->lives < FIRST_LIVES ? ticks / FADE_TICKS : 1;
    } else if (w->phase == PHASE_CLEARED) {
        draw_panel(frame, 40, 170, 32, 1);
        write_centred(frame, 56, 16, GOLD, "Level clear!");
        light = (CLEARED_TICKS - ticks) / FADE_TICKS;
    } else {
        if (w->ticks_left == 0)
            write_centred(frame, 56, 16, LT_WHITE, "Time is up");
        light = (DYING_TICKS - ticks) / FADE_TICKS;
    }
    if (light < 1)
        lt_draw_rect(frame, whole_screen, lt_color_fade(INK, 1 - fmaxf(light, 0)));
}

void draw_title(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    float bob = 2 * lt_sin((float)fmod(lt_frame_seconds(frame), 2) * LT_PI);
    draw_panel(frame, 22, 230, 104, 1);
    write_centred(frame, 50 + bob, 36, GOLD, "BRINCO");
    write_prompt(frame, 82, "Press Enter to play");
    write_centred(frame, 102, 7, LT_WHITE, "Arrows: run and climb   Space: jump");
    write_centred(frame, 113, 7, LT_WHITE, "Down + Space: drop   P: pause   Esc: quit");
}

void draw_pause(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    lt_draw_rect(frame, whole_screen, lt_color_fade(INK, 0.45f));
    draw_panel(frame, 76, 190, 60, 1);
    write_centred(frame, 97, 20, GOLD, "Paused");
    write_centred(frame, 120, 8, LT_WHITE, "Enter: go on   Esc: give up");
}

void draw_ending(const void *before, const void *now, lt_frame *frame)
{
    const world *w = now;
    bool has_won = w->lives > 0;
    char summary[64];
    (void)before;
    snprintf(summary, sizeof summary, "Score %d   Coins %d", (int)w->score, (int)w->coins);
    float shade = fmaxf(1 - (float)w->phase_ticks / (2 * FADE_TICKS), has_won ? 0.3f : 0.65f);
    lt_draw_rect(frame, whole_screen, lt_color_fade(INK, shade));
    draw_panel(frame, 44, 210, 116, 1);
    write_centred(frame, 66, 22, has_won ? GOLD : LT_RED, has_won ? "You win!" : "Game over");
    const resources *r = lt_frame_user(frame);
    int pose =
        lt_flipbook_frame_at(r->hero, has_won ? "cheer" : "hurt", w->phase_ticks, TICKS_PER_SECOND);
    draw_hero(frame, pose, (lt_vec2){ SCREEN_WIDTH / 2, 114 }, (lt_vec2){ 2 * CELL, 2 * CELL },
              false);
    write_centred(frame, 127, 10, LT_WHITE, summary);
    write_prompt(frame, 144, "Press Enter");
}
