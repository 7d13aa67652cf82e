/* One picture: the state between two ticks, the camera, and the order in which things are drawn. */
#include "view.h"

#include <string.h>

#define FIELD_OF_VIEW 0.92f /* radians, from top to bottom */
#define ZOOM_WHEN_DRAWN 0.08f
#define NEAREST 0.08f
#define FARTHEST 200.0f

/* clang-format off */
const char shared_glsl[] = GLSL(
    layout(std140) uniform Camera {
        mat4 view_projection;
        vec3 eye; float seconds;
        vec3 sun; float pixel;
        vec4 shadows[6];
    };
    uniform sampler2D land_map; /* height, sunlight, frost, dryness */

    const vec3 sunlight = vec3(3.1, 2.15, 1.2);
    const vec3 skylight = vec3(0.36, 0.46, 0.68);

    vec4 land_at(vec2 place) { return textureLod(land_map, place / (2.0 * 48.0) + 0.5, 0.0); }

    /* Four numbers from 0 to 1 that look unrelated to n and to each other. */
    vec4 scatter(int n) {
        uvec4 bits = uint(n + 1) * uvec4(2654435761u, 2246822519u, 3266489917u, 668265263u);
        bits = (bits ^ bits >> 15) * 739982445u;
        return vec4((bits ^ bits >> 13) >> 8) / 16777216.0;
    }

    vec3 rotate(vec3 v, vec4 q) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

    /* Each dummy shades a soft stripe that leads away from the sun. */
    float past_dummies(vec2 place) {
        vec2 away = -normalize(sun.xz);
        float light = 1.0;
        for (int i = 0; i < 6; i++) {
            vec2 from = place - shadows[i].xz;
            vec2 off = from - away * clamp(dot(from, away), 0.0, 3.0 * shadows[i].w);
            light = min(light, 0.1 + 5.0 * dot(off, off));
        }
        return light;
    }

    /* The air's colour, which is golden toward the sun. */
    vec3 haze(vec3 direction) {
        float glow = 0.5 + 0.5 * dot(direction, sun);
        glow *= glow; glow *= glow; glow *= glow;
        return mix(vec3(0.42, 0.46, 0.66), vec3(1.75, 0.8, 0.26), glow);
    }

    /* From light to what the screen shows: bright colours roll off rather than clip. */
    vec3 develop(vec3 light) {
        light *= 0.8;
        return sqrt(min(light * (2.51 * light + 0.3) / (light * (2.43 * light + 0.9) + 0.3), 1.0));
    }

    vec3 seen_from_eye(vec3 light, vec3 at) {
        float far = distance(at, eye);
        return develop(mix(light, haze((at - eye) / far), far * far / (far * far + 30000.0)));
    }
);
/* clang-format on */

bool view_create(meadow_view *view, int detail)
{
    const opengl *gl = &view->gl;
    if (!gl_load(&view->gl))
        return false;
    const char *renderer = (const char *)gl->GetString(GL_RENDERER);
    bool in_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
    view->fine = detail ? detail > 1 : !in_software;

    GLuint camera_buffer = 0;
    gl->GenBuffers(1, &camera_buffer);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, camera_buffer);
    view->camera.sun = SUN;
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof view->camera, &view->camera, GL_STREAM_DRAW);
    view->no_vertices = gl_vertex_array(gl);
    return sky_create(view) && model_compile(view) && land_create(view) && grass_create(view) &&
           pond_create(view) && snow_create(view) && figures_create(view);
}

/* The mouse is never interpolated: the look is the newest, plus the motion that no tick has had
 * yet. Only a stick's share of the last turn is spread over the frames. */
static meadow_archer archer_between(const meadow_state *a, const meadow_state *b, lt_frame *frame)
{
    float alpha = lt_alpha(frame);
    meadow_archer archer = b->archer;
    archer.feet = lt_lerp3(a->archer.feet, b->archer.feet, alpha);
    archer.pull = lt_lerp(a->archer.pull, b->archer.pull, alpha);
    archer.look = lt_sub2(archer.look, lt_scale2(archer.stick_turn, 1 - alpha));
    if (lt_frame_scene(frame) == SCENE_PLAY && !b->demo)
        archer.look = look_with_mouse(archer.look, lt_frame_mouse_motion(frame));
    return archer;
}

static meadow_state state_between(const meadow_state *a, const meadow_state *b, lt_frame *frame)
{
    float alpha = lt_alpha(frame);
    meadow_state shown = *b;
    shown.archer = archer_between(a, b, frame);
    for (int i = 0; i < DUMMIES; i++) {
        const meadow_dummy *from = &a->dummies[i], *to = &b->dummies[i];
        shown.dummies[i].pose =
            (lt_pose){ lt_lerp3(from->pose.at, to->pose.at, alpha),
                       lt_quat_lerp(from->pose.rotation, to->pose.rotation, alpha) };
        shown.dummies[i].stride = lt_lerp_angle(from->stride, to->stride, alpha);
    }
    for (int i = 0; i < ARROWS; i++) {
        if (a->arrows[i].phase == ARROW_FLYING && b->arrows[i].phase == ARROW_FLYING)
            shown.arrows[i].tip = lt_lerp3(a->arrows[i].tip, b->arrows[i].tip, alpha);
    }
    return shown;
}

/* `up` is 1, or -1 for the camera under the pond that sees what the water reflects. */
static void place_camera(meadow_view *view, const meadow_archer *archer, float aspect, float up)
{
    meadow_camera *camera = &view->camera;
    lt_vec3 eye = archer_eye(archer), ahead = look_direction(archer->look);
    mat4 projection, look;
    glm_perspective(FIELD_OF_VIEW - ZOOM_WHEN_DRAWN * archer->pull, aspect, NEAREST, FARTHEST,
                    projection);
    glm_look((vec3){ eye.x, eye.y, eye.z }, (vec3){ ahead.x, ahead.y, ahead.z }, GLM_YUP, look);
    glm_scale(look, (vec3){ 1, up, 1 });
    glm_mat4_mul(projection, look, camera->view_projection);
    camera->eye = (lt_vec3){ eye.x, eye.y * up, eye.z };
    view->gl.BufferData(GL_UNIFORM_BUFFER, sizeof *camera, camera, GL_STREAM_DRAW);
}

static void cast_shadows(meadow_camera *camera, const meadow_state *meadow)
{
    for (int i = 0; i < DUMMIES; i++) {
        lt_pose pose = meadow->dummies[i].pose;
        memcpy(camera->shadows[i], &pose.at, sizeof pose.at);
        camera->shadows[i][3] = 2 * lt_rotate3(UP, pose.rotation).y;
    }
}

/* Tilts the near plane to lie on the water, since WebGL has no clipping planes of other kinds. */
static void cut_off_under_water(meadow_view *view)
{
    meadow_camera *camera = &view->camera;
    for (int column = 0; column < 4; column++)
        camera->view_projection[column][2] =
            (float)(column == 1) - camera->view_projection[column][3];
    view->gl.BufferData(GL_UNIFORM_BUFFER, sizeof *camera, camera, GL_STREAM_DRAW);
}

static void draw_reflection(meadow_view *view, const meadow_state *meadow, float aspect)
{
    gl_aim(&view->gl, &view->mirror);
    place_camera(view, &meadow->archer, aspect, -1);
    cut_off_under_water(view);
    land_draw_woods(view);
    land_draw_ground(view);
    place_camera(view, &meadow->archer, aspect, -1);
    sky_draw(view);
}

/* Near things first, so that what they hide is never shaded; then what can be seen through. */
static void draw_world(meadow_view *view, const meadow_state *meadow, float aspect)
{
    place_camera(view, &meadow->archer, aspect, 1);
    view->gl.Enable(GL_CULL_FACE);
    figures_draw_bow(view, &meadow->archer);
    figures_draw(view, meadow);
    view->gl.Disable(GL_CULL_FACE);
    grass_draw(view);
    land_draw_woods(view);
    land_draw_ground(view);
    sky_draw(view);
    view->gl.Enable(GL_BLEND);
    view->gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    pond_draw(view);
    snow_draw(view);
    view->gl.Disable(GL_BLEND);
}

void view_draw(const void *before, const void *now, lt_frame *frame)
{
    meadow_view *view = lt_frame_user(frame);
    const opengl *gl = &view->gl;
    meadow_state meadow = state_between(before, now, frame);
    GLint window[4]; /* Latido has set the viewport */
    gl->GetIntegerv(GL_VIEWPORT, window);
    GLint x = window[0], y = window[1], width = window[2], height = window[3];
    float aspect = lt_frame_size(frame).x / lt_frame_size(frame).y;
    view->camera.seconds = (float)lt_frame_seconds(frame);
    view->camera.pixel = 2 / (float)height;
    cast_shadows(&view->camera, &meadow);

    gl->Enable(GL_DEPTH_TEST);
    draw_reflection(view, &meadow, aspect);
    if (view->fine) { /* samples can be resolved only to the place where they were drawn */
        gl_fit_smooth_target(gl, &view->smooth, x + width, y + height);
        gl_aim(gl, &view->smooth);
    } else {
        gl->BindFramebuffer(GL_FRAMEBUFFER, 0);
    }
    gl->Viewport(x, y, width, height);
    draw_world(view, &meadow, aspect);
    if (view->fine) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        gl->BlitFramebuffer(x, y, x + width, y + height, x, y, x + width, y + height,
                            GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}
