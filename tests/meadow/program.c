/* The meadow program as a user runs it. It needs Xvfb, xdotool and OpenGL. */
#include "support/test.h"

#include <latido/io.h>

static char output[4096];

/* Runs a shell command in which $MEADOW is the game, and keeps all that it prints. */
static void assert_runs(const char *command)
{
    setenv("COMMAND", command, 1);
    FILE *pipe = popen("sh -c \"$COMMAND\" 2>&1", "r");
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    if (pclose(pipe) != 0)
        fail_msg("%s", output);
}

static void assert_replay_agrees(void)
{
    const char *printed = strstr(output, "\"hash\":");
    assert_non_null(printed);
    char hash[32];
    snprintf(hash, sizeof hash, "%.25s", printed);
    assert_runs("\"$MEADOW\" --headless --replay run.ltr --check-sync --stats");
    assert_contains(output, hash);
}

TEST(the_demo_scores_in_sync_and_its_recording_agrees)
{
    assert_runs("\"$MEADOW\" --demo --headless --ticks 3600 --check-sync --record run.ltr --stats");
    const char *score = strstr(output, "Score: ");
    assert_non_null(score);
    assert_true(strtol(score + strlen("Score: "), NULL, 10) >= 1000);
    assert_replay_agrees();
}

TEST(a_headless_screenshot_shows_the_sun_its_glint_and_the_grass)
{
    assert_runs("\"$MEADOW\" --headless --ticks 1 --detail 2 --screenshot meadow.png");
    int width = 0, height = 0, sun = 0, glint = 0, grass = 0;
    uint8_t *pixels = lt_pixels_read("meadow.png", &width, &height);
    assert_non_null(pixels);
    for (int i = 0; i < width * height; i++) {
        const uint8_t *pixel = pixels + (ptrdiff_t)4 * i;
        bool bright = pixel[0] > 250 && pixel[1] > 240 && i % width < width * 2 / 5;
        bool low = i / width > height / 2;
        sun += bright && !low;
        glint += bright && low && i / width < height * 17 / 20;
        grass += low && pixel[1] > pixel[2] + 25;
    }
    lt_free(pixels);
    assert_true(sun > 500 && glint > 500 && grass > width * height / 8);
}

/* The frame log grows only once the game runs. Each step is repeated until it has had its effect,
 * so that it does not matter how the input falls into ticks. */
TEST(a_real_mouse_shoots_and_the_recording_agrees)
{
    setenv("PLAY",
           "rm -f frames.csv; timeout 600 \"$MEADOW\" --record run.ltr --stats --frame-log "
           "frames.csv & game=$!; "
           "while kill -0 $game && ! test -s frames.csv; do sleep 0.1; done; "
           "window=$(xdotool search --name '^Meadow$'); "
           "xdotool windowfocus $window mousemove --window $window 99 99 mousedown 1; "
           "size=$(wc -c <frames.csv); "
           "while kill -0 $game && test $(wc -c <frames.csv) = $size; do "
           "xdotool mousemove_relative 3 0 sleep 0.1; done; xdotool mouseup 1; "
           "while kill -0 $game 2>/dev/null; do xdotool key p sleep 0.3 key q sleep 0.3; done; "
           "wait $game",
           1);
    assert_runs("SDL_AUDIO_DRIVER=dummy \"$WITH_SCREEN\" sh -c \"$PLAY\"");
    assert_contains(output, "of 1 arrows");
    assert_replay_agrees();
}

int main(void)
{
    setenv("MEADOW", MEADOW, 1);
    setenv("WITH_SCREEN", WITH_SCREEN, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_scores_in_sync_and_its_recording_agrees),
        cmocka_unit_test(a_headless_screenshot_shows_the_sun_its_glint_and_the_grass),
        cmocka_unit_test(a_real_mouse_shoots_and_the_recording_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
