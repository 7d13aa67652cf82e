#include <latido/camera.h>

#include <latido/motion.h>

static float zoom_of(const lt_camera *camera)
{
    return camera->zoom > 0 ? camera->zoom : 1;
}

void lt_camera_follow(lt_camera *camera, lt_vec2 target, lt_vec2 slack, float half_life, float dt)
{
    lt_vec2 goal = { lt_clamp(camera->at.x, target.x - slack.x, target.x + slack.x),
                     lt_clamp(camera->at.y, target.y - slack.y, target.y + slack.y) };
    camera->at = lt_smooth2(camera->at, goal, half_life, dt);
}

static float confine(float middle, float view, float start, float length)
{
    return view >= length ? start + length / 2
                          : lt_clamp(middle, start + view / 2, start + length - view / 2);
}

void lt_camera_confine(lt_camera *camera, lt_vec2 screen, lt_rect bounds)
{
    float zoom = zoom_of(camera);
    camera->at.x = confine(camera->at.x, screen.x / zoom, bounds.x, bounds.width);
    camera->at.y = confine(camera->at.y, screen.y / zoom, bounds.y, bounds.height);
}

void lt_camera_shake(lt_camera *camera, float strength, float seconds)
{
    if (strength >= camera->shake_strength && seconds > 0) {
        camera->shake_strength = strength;
        camera->shake_seconds = seconds;
    }
}

void lt_camera_update(lt_camera *camera, float dt)
{
    /* Radians a second. They share no short period, so the path does not visibly repeat, and they
     * are slow enough to be followed at 30 ticks a second. */
    const float across = 71, down = 53;
    if (!(dt > 0))
        return;
    if (camera->shake_seconds <= dt) {
        *camera = (lt_camera){ .at = camera->at, .zoom = camera->zoom };
        return;
    }
    camera->shake_strength *= 1 - dt / camera->shake_seconds;
    camera->shake_seconds -= dt;
    camera->shake_phase = fmodf(camera->shake_phase + dt, 2 * LT_PI);
    camera->shake.x = camera->shake_strength * lt_sin(camera->shake_phase * across);
    camera->shake.y = camera->shake_strength * lt_cos(camera->shake_phase * down);
}

lt_camera lt_camera_lerp(const lt_camera *before, const lt_camera *now, float alpha)
{
    lt_camera between = *now;
    between.at = lt_lerp2(before->at, now->at, alpha);
    between.zoom = lt_lerp(zoom_of(before), zoom_of(now), alpha);
    between.shake = lt_lerp2(before->shake, now->shake, alpha);
    return between;
}

lt_vec2 lt_camera_to_world(const lt_camera *camera, lt_vec2 screen, lt_vec2 point)
{
    lt_vec2 from_middle = lt_sub2(point, lt_scale2(screen, 0.5f));
    return lt_add2(camera->at, lt_scale2(from_middle, 1 / zoom_of(camera)));
}

lt_vec2 lt_camera_to_screen(const lt_camera *camera, lt_vec2 screen, lt_vec2 point)
{
    lt_vec2 from_middle = lt_scale2(lt_sub2(point, camera->at), zoom_of(camera));
    return lt_add2(lt_scale2(screen, 0.5f), from_middle);
}
