/* The core alone under GLFW: your own window, events and drawing, with Latido's loop and input
 * queue. The square moves 30 times a second, and is drawn smoothly at the screen's rate.
 *
 * Arrows or WASD move, Space changes the colour, Escape quits. */
#include <latido/input.h>
#include <latido/loop.h>

#include <GLFW/glfw3.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    SIDE = 32,
    SPEED = 240 /* pixels a second */
};

typedef struct world {
    lt_vec2 at;
    int flips;
} world;

static lt_control control_of(int key)
{
    static const struct {
        int key;
        lt_control control;
    } others[] = {
        { GLFW_KEY_LEFT, LT_KEY_LEFT },   { GLFW_KEY_RIGHT, LT_KEY_RIGHT },
        { GLFW_KEY_UP, LT_KEY_UP },       { GLFW_KEY_DOWN, LT_KEY_DOWN },
        { GLFW_KEY_SPACE, LT_KEY_SPACE }, { GLFW_KEY_ESCAPE, LT_KEY_ESCAPE },
    };
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
        return (lt_control)(LT_KEY_A + key - GLFW_KEY_A);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (others[i].key == key)
            return others[i].control;
    return LT_NO_CONTROL;
}

/* GLFW's events have no timestamps, so time_ns stays 0 and each goes to the next tick. GLFW sends
 * releases by itself when the window loses focus. */
static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    lt_event event = { .control = control_of(key), .value = action == GLFW_RELEASE ? 0.0f : 1.0f };
    if (event.control != LT_NO_CONTROL)
        lt_input_push(glfwGetWindowUserPointer(window), &event);
}

static void update(world *w, const lt_action_state *actions, float dt)
{
    lt_vec2 move = { (float)(actions[LT_RIGHT].held - actions[LT_LEFT].held),
                     (float)(actions[LT_DOWN].held - actions[LT_UP].held) };
    w->at = lt_add2(w->at, lt_scale2(lt_normalize2(move), SPEED * dt));
    w->at.x = lt_clamp(w->at.x, 0, WIDTH - SIDE);
    w->at.y = lt_clamp(w->at.y, 0, HEIGHT - SIDE);
    w->flips += actions[LT_CONFIRM].presses;
}

static void draw(GLFWwindow *window, const world *before, const world *now, float alpha)
{
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glLoadIdentity();
    glOrtho(0, WIDTH, HEIGHT, 0, -1, 1);
    glClearColor(0.06f, 0.07f, 0.1f, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    lt_vec2 at = lt_lerp2(before->at, now->at, alpha);
    glColor3f(1, now->flips % 2 ? 0.4f : 1, 0.4f);
    glRectf(at.x, at.y, at.x + SIDE, at.y + SIDE);
}

static void play(GLFWwindow *window, lt_loop *loop, lt_input *input)
{
    glfwSetWindowUserPointer(window, input);
    glfwSetKeyCallback(window, on_key);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    /* The reported rate is only a hint. The loop measures the true one, and paces frames itself if
     * swapping turns out not to wait. */
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    lt_loop_set_vsync(loop, true, mode ? mode->refreshRate : 0);

    world now = { .at = { 100, 100 } }, before = now;
    while (!glfwWindowShouldClose(window)) {
        lt_loop_set_hidden(loop, glfwGetWindowAttrib(window, GLFW_ICONIFIED));
        lt_loop_begin_frame(loop);
        glfwPollEvents();
        while (lt_loop_tick(loop)) {
            lt_tick_input taken = lt_input_take(input, lt_loop_tick_end_ns(loop));
            before = now;
            update(&now, taken.actions[0], (float)lt_loop_dt(loop));
            if (taken.actions[0][LT_BACK].presses)
                glfwSetWindowShouldClose(window, GLFW_TRUE);
        }
        if (lt_loop_should_draw(loop)) {
            draw(window, &before, &now, (float)lt_loop_alpha(loop));
            lt_loop_mark(loop, LT_PHASE_PRESENT);
            glfwSwapBuffers(window);
        }
    }
    printf("ended at x %.0f, y %.0f, after %d flips\n", now.at.x, now.at.y, now.flips);
}

int main(void)
{
    GLFWwindow *window =
        glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "Latido under GLFW", NULL, NULL) : NULL;
    const char *problem = NULL;
    if (!window) {
        glfwGetError(&problem);
        fprintf(stderr, "No window: %s\n", problem ? problem : "GLFW gave no reason");
        glfwTerminate();
        return 1;
    }

    lt_loop *loop = lt_loop_create(&(lt_loop_desc){ .ups = 30 });
    lt_input *input = lt_input_create(NULL);
    bool ready = loop && input;
    if (ready)
        play(window, loop, input);
    else
        fprintf(stderr, "%s\n", lt_error());
    lt_input_destroy(input);
    lt_loop_destroy(loop);
    glfwTerminate();
    return ready ? 0 : 1;
}
