/* The pong program as a user runs it; with an argument, in a real window, which needs a display and
 * xdotool. */
#include "pong/rules.h"
#include "support/test.h"

#include <latido/io.h>

#include <sys/wait.h>

static char output[8192];

/* Runs a shell command in which $PONG is the game, and keeps all that it prints. */
static int shell(const char *command)
{
    char line[2048];
    snprintf(line, sizeof line, "exec 2>&1; %s", command);
    FILE *pipe = popen(line, "r");
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    int status = pclose(pipe);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void assert_runs(const char *command)
{
    if (shell(command) != 0)
        fail_msg("%s", output);
}

TEST(help_lists_the_games_flags_and_the_runtimes)
{
    assert_runs("\"$PONG\" --help");
    assert_contains(output, "--players N");
    assert_contains(output, "--frame-log FILE");
}

TEST(with_no_display_the_error_names_headless)
{
    assert_int_equal(
        shell(
            "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR SDL_VIDEO_DRIVER=x11 \"$PONG\""),
        1);
    assert_contains(output, "--headless");
}

TEST(with_no_sound_device_there_is_one_warning_and_the_game_plays)
{
    assert_runs("SDL_VIDEO_DRIVER=dummy SDL_AUDIO_DRIVER=none \"$PONG\" --demo --ticks 200 --speed "
                "50 --stats");
    assert_contains(output, "\"ticks\":200,");
    assert_contains(output, "warning: no sound device");
    assert_null(strstr(strstr(output, "warning") + 1, "warning"));
}

TEST(the_committed_recording_replays_and_the_tool_describes_it)
{
    assert_runs("\"$TOOL\" replay \"$MATCH\"");
    assert_contains(output, "7200 (120.00 s)");
    assert_contains(output, "players = 2");
    const char *last_line = strstr(output, "final hash  ");
    assert_non_null(last_line);
    char hash[32];
    snprintf(hash, sizeof hash, "\"hash\":\"%.16s\"", last_line + strlen("final hash  "));
    assert_runs("\"$PONG\" --replay \"$MATCH\" --headless --stats");
    assert_contains(output, hash);
    assert_int_equal(shell("\"$TOOL\" replay \"$PONG\""), 1);
    assert_contains(output, "not a Latido replay");
}

TEST(a_limit_on_file_size_ends_the_recording_and_not_the_game)
{
    assert_runs("ulimit -f 2; \"$PONG\" --demo --headless --ticks 20000 --record full.ltr --stats");
    assert_contains(output, "the game goes on");
    assert_contains(output, "\"ticks\":20000,");
    assert_runs("\"$PONG\" --headless --replay full.ltr");
    assert_contains(output, "never closed");
}

/* A frame lasts 100 s here, so one wait too many would run into the timeout. */
TEST(quitting_does_not_wait_for_another_frame)
{
    assert_runs("timeout -s KILL 60 \"$PONG\" --headless --fps 0.01 --ticks 0");
}

TEST(the_frame_log_has_a_row_for_every_frame_and_so_every_tick)
{
    assert_runs("\"$PONG\" --demo --headless --fps 500 --ticks 10 --frame-log rows.csv && "
                "awk -F, '{ ticks += $8 } END { print \"sum\", ticks }' rows.csv");
    assert_contains(output, "sum 10\n");
}

TEST(the_tool_reads_the_frame_log)
{
    assert_runs("\"$PONG\" --demo --headless --fps 500 --ticks 10 --frame-log frames.csv && "
                "\"$TOOL\" report frames.csv --json");
    assert_contains(output, "\"average_fps\"");
    assert_null(strstr(output, "warning:"));
}

/* The y of a paddle's middle, in the game's units, as the screenshot shows it. */
static double find_paddle(const uint8_t *pixels, int width, int height, int side)
{
    double scale = (double)width / COURT_WIDTH, sum = 0;
    int x = (int)(scale * (side == LEFT ? PADDLE_INSET : COURT_WIDTH - PADDLE_INSET)), count = 0;
    for (int y = 0; y < height; y++) {
        const uint8_t *pixel = pixels + (size_t)4 * (size_t)(y * width + x);
        bool lit = pixel[side == LEFT ? 2 : 0] > 120;
        sum += lit ? y : 0;
        count += lit;
    }
    assert_true(count >= scale * PADDLE_HEIGHT - 4);
    return sum / count / scale;
}

/* The frame log grows only once the game runs. P then Q, until it has gone, does not depend on how
 * the keys fall into ticks. The slow speed keeps the ball, and so its sparks, in the middle. */
TEST(real_keys_move_the_paddles_in_a_real_window)
{
    assert_runs("rm -f window.csv window.png; "
                "timeout 120 \"$PONG\" --players 2 --speed 0.25 --screenshot window.png "
                "--frame-log window.csv & game=$!; "
                "while kill -0 $game && ! test -s window.csv; do sleep 0.1; done; "
                "xdotool search --name '^Pong$' windowfocus keydown --window 0 w keydown --window "
                "0 Down; sleep 0.5; "
                "xdotool keyup w keyup Down; "
                "while kill -0 $game && ! test -s window.png; do xdotool key p sleep 0.2 key q "
                "sleep 0.2; done; wait $game");
    int width = 0, height = 0;
    uint8_t *pixels = lt_pixels_read("window.png", &width, &height);
    assert_non_null(pixels);
    assert_true(find_paddle(pixels, width, height, LEFT) < COURT_HEIGHT / 2 - 5);
    assert_true(find_paddle(pixels, width, height, RIGHT) > COURT_HEIGHT / 2 + 5);
    lt_free(pixels);
}

int main(int argc, char **argv)
{
    (void)argv;
    setenv("PONG", PONG, 1);
    setenv("TOOL", TOOL, 1);
    setenv("MATCH", MATCH, 1);
    setenv("LATIDO_SAVE_DIR", "saves", 1);
    const struct CMUnitTest in_a_window[] = { cmocka_unit_test(
        real_keys_move_the_paddles_in_a_real_window) };
    if (argc > 1)
        return cmocka_run_group_tests(in_a_window, NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_lists_the_games_flags_and_the_runtimes),
        cmocka_unit_test(with_no_display_the_error_names_headless),
        cmocka_unit_test(with_no_sound_device_there_is_one_warning_and_the_game_plays),
        cmocka_unit_test(the_committed_recording_replays_and_the_tool_describes_it),
        cmocka_unit_test(a_limit_on_file_size_ends_the_recording_and_not_the_game),
        cmocka_unit_test(quitting_does_not_wait_for_another_frame),
        cmocka_unit_test(the_frame_log_has_a_row_for_every_frame_and_so_every_tick),
        cmocka_unit_test(the_tool_reads_the_frame_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
