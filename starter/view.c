#include "game.h"

bool load(lt_app *app, void *user)
{
    view *v = user;
    v->coin = lt_assets_image(lt_app_assets(app), "assets/game/coin.png");
    v->chime =
        lt_sound_create_tone(lt_app_audio(app), &(lt_tone_desc){ .hz = 880, .end_hz = 1320 });
    return lt_app_set_icon(app, "assets/game/icon.png") && lt_assets_finish(lt_app_assets(app));
}

void play_cue(lt_app *app, void *user, const lt_cue *cue)
{
    const view *v = user;
    if (cue->id == CUE_COIN)
        lt_audio_play(lt_app_audio(app), v->chime, 1, NULL);
}

void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    const view *v = lt_frame_user(frame);
    lt_vec2 player = lt_lerp2(a->player, b->player, lt_alpha(frame));
    lt_draw_image(frame, v->coin, lt_sub2(b->coin, (lt_vec2){ COIN_RADIUS, COIN_RADIUS }));
    lt_draw_rect(frame, (lt_rect){ player.x, player.y, PLAYER_SIDE, PLAYER_SIDE }, LT_BLUE);
    lt_draw_textf(frame, &(lt_text_style){ .size = 20 }, (lt_vec2){ 12, 8 }, "Coins: %d", b->score);
}
