#include "view.h"

#define DIM LT_RGB(150, 160, 186)
#define SHADOW LT_RGBA(0, 0, 0, 80)

static const char *const names[TANKS] = { "Blue", "Red", "Green", "Gold" };

static void say(lt_frame *frame, float x, float y, float size, lt_color color, const char *text)
{
    lt_text_style style = { .size = size, .color = color, .wrap_width = FIELD.width };
    style.align = LT_ALIGN_CENTER;
    style.anchor = LT_ANCHOR_MIDDLE;
    lt_draw_text(frame, &style, (lt_vec2){ x, y }, text);
}

static void fill(lt_frame *frame, float x, float y, float width, float height, lt_color color)
{
    lt_draw_rect(frame, (lt_rect){ x, y, width, height }, color);
}

static void glow(lt_frame *frame, lt_vec2 at, float radius, lt_color color)
{
    lt_draw_glow(frame, (lt_rect){ at.x, at.y, 0, 0 }, 0, radius, lt_color_fade(color, 0.8f));
}

static void draw_blocks(lt_frame *frame, const world *w, bool shadows)
{
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            float x = (float)column * CELL, y = (float)row * CELL;
            int cell = w->cells[row][column];
            if (shadows && cell != FLOOR) {
                fill(frame, x + 5, y + 6, CELL, CELL, LT_RGB(30, 35, 44));
            } else if (cell == STEEL) {
                fill(frame, x, y, CELL, CELL, LT_RGB(62, 72, 98));
                fill(frame, x + 1, y + 1, CELL - 2, CELL - 7, LT_RGB(98, 112, 146));
                fill(frame, x + 5, y + 5, CELL - 10, CELL - 15, LT_RGB(86, 99, 131));
            } else if (cell == CRATE) {
                fill(frame, x + 1, y + 1, CELL - 2, CELL - 2, WOOD);
                for (int plank = 0; plank < 3; plank++)
                    fill(frame, x + 5, y + 5 + 9 * (float)plank, CELL - 10, 8, LT_RGB(136, 92, 50));
            }
        }
    }
}

/* A box that turns with a tank, whose x points forward. */
static void draw_part(lt_frame *frame, lt_vec2 at, float angle, lt_rect part, lt_color color)
{
    lt_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        lt_vec2 corner = { part.x + (i == 1 || i == 2 ? part.width : 0),
                           part.y + (i >= 2 ? part.height : 0) };
        corners[i] = lt_add2(at, lt_rotate2(corner, angle));
    }
    lt_draw_polygon(frame, corners, 4, color);
}

static void draw_tank(lt_frame *frame, const tank *a, const tank *b, int who)
{
    float alpha = lt_alpha(frame), hull = lt_lerp_angle(a->hull, b->hull, alpha);
    float turret = lt_lerp_angle(a->turret, b->turret, alpha);
    lt_vec2 at = lt_lerp2(a->at, b->at, alpha);
    lt_color color = lt_color_lerp(tank_color(who), LT_WHITE, (float)b->flash_ticks / 8);
    draw_part(frame, lt_add2(at, (lt_vec2){ 3, 4 }), hull, (lt_rect){ -16, -14, 32, 28 }, SHADOW);
    draw_part(frame, at, hull, (lt_rect){ -16, -14, 32, 28 }, NIGHT);
    for (int link = 0; link < 4; link++)
        draw_part(frame, at, hull,
                  (lt_rect){ 7 * (float)link - 15 + fmodf(b->rolled / 2, 7), -13, 2.5f, 26 }, DIM);
    draw_part(frame, at, hull, (lt_rect){ -14, -9, 29, 18 }, lt_color_lerp(color, NIGHT, 0.35f));
    float recoil = fmaxf((float)b->reload_ticks - 20, 0);
    draw_part(frame, at, turret, (lt_rect){ -recoil, -3.5f, 25, 7 }, NIGHT);
    draw_part(frame, at, turret, (lt_rect){ -recoil, -2.5f, 24, 5 },
              lt_color_lerp(color, LT_WHITE, 0.4f));
    lt_draw_circle(frame, at, 8.5f, NIGHT);
    lt_draw_circle(frame, at, 7.5f, color);
    for (int dot = 0; dot < 4 && b->driver == PERSON; dot++) /* the sights */
        lt_draw_circle(frame, lt_add2(at, lt_scale2(lt_direction2(turret), 44 + 16 * (float)dot)),
                       2, lt_color_fade(color, 0.8f - 0.17f * (float)dot));
    for (int plate = 0; plate < ARMOUR; plate++)
        lt_draw_rounded(frame, (lt_rect){ at.x - 14 + 10 * (float)plate, at.y - 28, 8, 4 }, 2,
                        plate < b->armour ? color : SHADOW);
    if (b->shield_ticks > 40 || b->shield_ticks % 10 > 4)
        lt_draw_ring(frame, at, 25, 2, lt_color_fade(color, 0.8f));
}

void arena_draw(const void *before, const void *now, lt_frame *frame)
{
    static const char *const gifts[] = { [TRIPLE] = "x3", [RAPID] = ">>", [REPAIR] = "+" };
    const world *a = before, *b = now;
    lt_camera camera = lt_camera_lerp(&a->camera, &b->camera, lt_alpha(frame));
    lt_frame_set_camera(frame, &camera);
    for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
        lt_vec2 at = middle_of(cell % COLUMNS, cell / COLUMNS);
        fill(frame, at.x - CELL / 2, at.y - CELL / 2, CELL, CELL,
             cell % 2 ? LT_RGB(42, 48, 60) : LT_RGB(45, 52, 65));
    }
    draw_blocks(frame, b, true);
    lt_draw_particles(frame, TRACKS);
    draw_blocks(frame, b, false);
    if (b->gift != NO_GIFT) {
        float pulse = lt_sin(6 * (float)fmod(lt_frame_seconds(frame), 100 * LT_PI));
        glow(frame, b->gift_at, 36 + 6 * pulse, LT_PURPLE);
        lt_draw_circle(frame, b->gift_at, 13, LT_WHITE);
        say(frame, b->gift_at.x, b->gift_at.y, 15, NIGHT, gifts[b->gift]);
    }
    for (int i = 0; i < TANKS; i++) {
        if (is_alive(&b->tanks[i]))
            draw_tank(frame, &a->tanks[i], &b->tanks[i], i);
    }
    for (int i = 0; i < SHELLS; i++) {
        const shell *s = &b->shells[i];
        if (s->life_ticks == 0)
            continue;
        lt_vec2 at = lt_lerp2(a->shells[i].at, s->at, lt_alpha(frame));
        glow(frame, at, 15, tank_color(s->owner));
        lt_draw_line(frame, at, lt_sub2(at, lt_scale2(s->speed, 0.025f)), 4, tank_color(s->owner));
        lt_draw_circle(frame, at, 3.2f, LT_WHITE);
    }
    lt_draw_particles(frame, SPARKS);
}

static void draw_heading(lt_frame *frame, float y, lt_color color, const char *text,
                         const char *hint)
{
    fill(frame, 0, 0, WIDTH, HEIGHT, lt_color_fade(NIGHT, 0.66f));
    say(frame, WIDTH / 2 + 4, y + 5, 84, NIGHT, text);
    say(frame, WIDTH / 2, y, 84, color, text);
    say(frame, WIDTH / 2, y + 64, 17, DIM, hint);
}

void play_draw(const void *before, const void *now, lt_frame *frame)
{
    const world *w = now;
    unsigned ours = w->online ? lt_frame_local_seats(frame) : 0;
    (void)before;
    char text[64];
    for (int i = 0; i < TANKS; i++) {
        const tank *t = &w->tanks[i];
        float x = WIDTH / TANKS * ((float)i + 0.5f);
        const char *who = t->driver != PERSON  ? (w->online ? "free seat" : "fire to join")
                          : t->leave_ticks > 0 ? "again to leave"
                          : ours & 1u << i     ? "you"
                                               : "";
        snprintf(text, sizeof text, "%s %d  %s", names[i], t->score, who);
        say(frame, x, HEIGHT - 23, 15, t->driver == PERSON ? tank_color(i) : DIM, text);
        for (int point = 0; point < WINNING_SCORE; point++)
            fill(frame, x - 100 + 20 * (float)point, HEIGHT - 10, 18, 5,
                 lt_color_fade(tank_color(i), point < t->score ? 1 : 0.18f));
    }
    snprintf(text, sizeof text, "%s wins", names[w->winner]);
    if (w->victory_ticks > 0 && w->victory_ticks < 260)
        draw_heading(frame, 220, tank_color(w->winner), text, "on to the next arena");
}

void title_draw(const void *before, const void *now, lt_frame *frame)
{
    const world *w = now;
    const outside *out = lt_frame_user(frame);
    float dead_zone = 100 * lt_input_dead_zone(out->input);
    (void)before;
    draw_heading(frame, 90, tank_color(3), "TANKS",
                 "First to ten. Shells bounce once, so mind your own.");
    char lines[MENU_LINES][32] = { "Play", "Host a match", "Join a match", [MENU_QUIT] = "Quit" };
    snprintf(lines[MENU_COMPUTERS], sizeof *lines, "Computers < %d >", w->computers);
    snprintf(lines[MENU_DEAD_ZONE], sizeof *lines, "Dead zone < %.0f%% >", dead_zone);
    lt_draw_rounded(frame, (lt_rect){ WIDTH / 2 - 140, 192 + 40 * (float)w->line, 280, 36 }, 18,
                    tank_color(3));
    for (int i = 0; i < MENU_LINES; i++)
        say(frame, WIDTH / 2, 210 + 40 * (float)i, 21, i == w->line ? NIGHT : LT_WHITE, lines[i]);
    say(frame, WIDTH / 2, 458, 15, tank_color(1), out->problem);
    say(frame, WIDTH / 2, HEIGHT - 18, 14, DIM,
        "WASD and mouse · two sticks and a trigger · arrows and right Shift · P pause");
}

void join_draw(const void *before, const void *now, lt_frame *frame)
{
    const world *w = now;
    (void)before;
    draw_heading(frame, 160, tank_color(0), "JOIN", "Type the invite, or Ctrl+V. Then Enter.");
    lt_draw_rounded(frame, FIELD, 8, NIGHT);
    lt_draw_border(frame, FIELD, 8, 2, tank_color(0));
    char text[sizeof w->invite + 1];
    snprintf(text, sizeof text, "%s%c", w->invite, lt_frame_tick(frame) % 40 < 24 ? '_' : ' ');
    say(frame, WIDTH / 2, FIELD.y + FIELD.height / 2, 17, LT_WHITE, text);
    say(frame, WIDTH / 2, 370, 15, tank_color(1), ((const outside *)lt_frame_user(frame))->problem);
}

void pause_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    draw_heading(frame, 220, LT_WHITE, "Paused", "P plays on, Esc goes to the menu");
}
