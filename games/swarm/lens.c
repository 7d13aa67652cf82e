/* What shaders add to the picture: bloom, and a bomb's shock wave. Where there are none the game
 * looks a little plainer, and that is all. */
#include "view.h"

#define BLOOM_SCALE 0.5f /* of the screen: a blur needs few pixels */

bool lens_load(swarm_game *game)
{
    swarm_lens *lens = &game->lens;
    lens->bloom = lt_assets_shader(lt_app_assets(game->app), "assets/swarm/bloom.glsl");
    lens->shock = lt_assets_shader(lt_app_assets(game->app), "assets/swarm/shock.glsl");
    lt_vec2 size = lt_scale2(SCREEN, BLOOM_SCALE);
    for (int i = 0; i < 2; i++)
        lens->canvases[i] = lt_canvas_create(lt_app_gfx(game->app), (int)size.x, (int)size.y);
    return lens->canvases[0].id && lens->canvases[1].id;
}

bool bloom_begin(lt_frame *frame, lt_camera camera)
{
    const swarm_lens *lens = &((const swarm_game *)lt_frame_user(frame))->lens;
    if (!lt_shader_ready(lt_frame_gfx(frame), lens->bloom) ||
        !lt_frame_begin_canvas(frame, lens->canvases[0], LT_BLACK))
        return false;
    camera.zoom *= BLOOM_SCALE;
    lt_frame_set_camera(frame, &camera);
    return true;
}

static void blur(lt_frame *frame, const swarm_lens *lens, int from, lt_vec2 along, float threshold)
{
    if (!lt_frame_begin_canvas(frame, lens->canvases[!from], 0))
        return;
    lt_frame_set_shader(frame, lens->bloom);
    lt_frame_set_uniform(frame, lens->bloom, "along", (const float[]){ along.x, along.y }, 2);
    lt_frame_set_uniform(frame, lens->bloom, "threshold", &threshold, 1);
    lt_draw_image(frame, lens->canvases[from], (lt_vec2){ 0, 0 });
    lt_frame_end_canvas(frame);
}

void bloom_end(lt_frame *frame)
{
    const swarm_lens *lens = &((const swarm_game *)lt_frame_user(frame))->lens;
    lt_frame_end_canvas(frame);
    blur(frame, lens, 0, (lt_vec2){ 1.5f, 0 }, 0.4f);
    blur(frame, lens, 1, (lt_vec2){ 0, 1.5f }, 0);
    lt_frame_set_blend(frame, LT_BLEND_ADD);
    lt_draw_sprite(frame, &(lt_sprite){ .image = lens->canvases[0], .size = SCREEN });
}

void shock_wave_draw(const swarm_world *before, const swarm_world *now, lt_frame *frame)
{
    if (now->shock == 0 || before->shock < now->shock)
        return;
    lt_shader shock = ((const swarm_game *)lt_frame_user(frame))->lens.shock;
    lt_camera camera = lt_camera_lerp(&before->camera, &now->camera, lt_alpha(frame));
    lt_vec2 at = lt_camera_to_screen(&camera, SCREEN, lt_sub2(now->shock_at, camera.shake));
    float left = lt_lerp((float)before->shock, (float)now->shock, lt_alpha(frame));
    const float middle[2] = { at.x / SCREEN_WIDTH, at.y / SCREEN_HEIGHT };
    float radius = shock_radius(left) * camera.zoom / SCREEN_HEIGHT;
    float strength = camera.zoom * left / SHOCK_TICKS;
    lt_frame_set_uniform(frame, shock, "middle", middle, 2);
    lt_frame_set_uniform(frame, shock, "radius", &radius, 1);
    lt_frame_set_uniform(frame, shock, "strength", &strength, 1);
    lt_frame_add_effect(frame, shock);
}
