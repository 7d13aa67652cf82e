/* A board that up to four people draw on at once, each with a mouse and keyboard of their own. Drag
 * to draw, turn the wheel for a wider pen, and type a name. It has no network code:
 *
 *     whiteboard --host 7777 --peers 1
 *     whiteboard --join INVITE */
#include <latido/latido.h>

#include <string.h>

enum {
    DRAW = LT_FIRST_ACTION,
    STROKES = 4096,
    NAME_SIZE = 24
};

typedef struct stroke {
    lt_vec2 from, to;
    float width;
    int32_t player;
} stroke;

typedef struct pen {
    lt_vec2 at;
    float width;
    char name[NAME_SIZE];
} pen;

typedef struct board {
    pen pens[LT_MAX_PLAYERS];
    stroke strokes[STROKES]; /* a ring, so the oldest go */
    uint32_t stroke_count, seats;
} board;

static void update(void *state, lt_tick *tick)
{
    board *b = state;
    b->seats = lt_seats(tick) ? lt_seats(tick) : 1;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        pen *p = &b->pens[player];
        p->at = lt_pointer(tick, player);
        p->width = lt_clamp(p->width + 2 * lt_pointer_wheel(tick, player).y, 4, 40);
        lt_vec2 moved = lt_pointer_motion(tick, player);
        if (lt_pressed(tick, player, DRAW) ||
            (lt_held(tick, player, DRAW) && lt_dot2(moved, moved) > 0))
            b->strokes[b->stroke_count++ % STROKES] =
                (stroke){ lt_sub2(p->at, moved), p->at, p->width, player };

        const char *typed = lt_typed_by(tick, player);
        size_t length = strlen(p->name), more = strlen(typed);
        if (length + more < NAME_SIZE)
            memcpy(p->name + length, typed, more + 1);
    }
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    static const lt_color colors[LT_MAX_PLAYERS] = { LT_BLUE, LT_RED, LT_GREEN, LT_PURPLE };
    const board *was = before, *b = now;
    for (uint32_t i = b->stroke_count > STROKES ? b->stroke_count - STROKES : 0;
         i < b->stroke_count; i++) {
        const stroke *s = &b->strokes[i % STROKES];
        lt_draw_line(frame, s->from, s->to, s->width, colors[s->player]);
        lt_draw_circle(frame, s->to, s->width / 2, colors[s->player]);
    }
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (!(b->seats >> player & 1))
            continue;
        const pen *p = &b->pens[player];
        lt_vec2 at = lt_lerp2(was->pens[player].at, p->at, lt_alpha(frame));
        bool is_mine = lt_frame_local_seats(frame) >> player & 1;
        lt_draw_circle(frame, at, p->width / 2 + 3, lt_color_fade(colors[player], 0.5f));
        lt_draw_textf(frame, &(lt_text_style){ .color = colors[player] },
                      (lt_vec2){ at.x + 24, at.y }, "%s%s", p->name, is_mine ? " (you)" : "");
    }
}

static void draw_invite(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    const lt_app *app = *(lt_app **)lt_frame_user(frame);
    if (lt_app_match(app))
        lt_draw_textf(frame, &(lt_text_style){ .color = LT_GRAY }, (lt_vec2){ 12, 512 },
                      "%s  %.0f ms", lt_app_invite(app),
                      lt_match_describe(lt_app_match(app)).ping_ms);
}

static bool setup(lt_app *app, void *user)
{
    *(lt_app **)user = app;
    lt_app_set_typing(app, true);
    return lt_app_set_cursor(app, "assets/whiteboard/cross.png", 7, 7);
}

int main(int argc, char **argv)
{
    static lt_app *app;
    const lt_action action = { .id = DRAW, .name = "Draw", .controls = { LT_MOUSE_LEFT } };
    lt_game game = { .title = "Whiteboard",
                     .state_size = sizeof(board),
                     .update = update,
                     .draw = draw,
                     .draw_over = draw_invite,
                     .user = &app,
                     .setup = setup,
                     .actions = &action,
                     .action_count = 1,
                     .background = LT_WHITE };
    return lt_run(&game, argc, argv);
}
