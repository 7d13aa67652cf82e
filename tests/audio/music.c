#include "audio/recorder.h"

static lt_sound streamed(lt_audio *audio)
{
    lt_sound sound = lti_sound_reserve(audio);
    lti_clip clip;
    assert_true(lti_clip_load(&clip, OGG_FILE, true) && clip.stream);
    lti_sound_fill(audio, sound, &clip);
    return sound;
}

/* The mix must be the file to its end, then again and again from loop_start, sample for sample. */
static void assert_loops_exactly(take mix, size_t loop_start)
{
    lti_clip whole;
    assert_true(lti_clip_load(&whole, OGG_FILE, false));
    mix = trimmed(mix);
    assert_true(mix.count > 3 * whole.frame_count);
    for (size_t i = 0, at = 0; i < mix.count; i++) {
        assert_near(mix.frames[i][LEFT], whole.samples[2 * at], 0);
        assert_near(mix.frames[i][RIGHT], whole.samples[2 * at + 1], 0);
        at = at + 1 < whole.frame_count ? at + 1 : loop_start;
    }
    lti_clip_free(&whole);
}

TEST(streamed_music_loops_without_a_gap_through_a_stalled_frame)
{
    lt_audio *audio = start_recording();
    lt_audio_set_music(audio, streamed(audio), 1, NULL);
    assert_loops_exactly(listen_since(0, (size_t)2 * RATE), 0); /* no update in all that time */
    lti_audio_destroy(audio);
}

TEST(declaring_it_every_frame_changes_nothing_and_the_introduction_plays_once)
{
    lt_audio *audio = start_recording();
    lt_sound track = streamed(audio);
    for (int frame = 0; frame < 40; frame++) {
        lt_audio_set_music(audio, track, 1, &(lt_music_desc){ .loop_start_seconds = 0.11 });
        lti_audio_update(audio);
        listen_to(frames_so_far(), 1024);
    }
    assert_loops_exactly(listen_since(0, 0), 5280);
    lti_audio_destroy(audio);
}

TEST(a_new_track_cross_fades_and_none_fades_out)
{
    lt_audio *audio = start_recording();
    lt_music_desc slowly = { .fade_seconds = 0.25f };
    lt_sound a = steady(audio, 0.5f, 0), b = steady(audio, 0, 0.5f);
    lt_audio_set_music(audio, a, 1, NULL);
    assert_levels(0.5, 0);
    lt_audio_set_music(audio, b, 1, &slowly);
    take mix = listen_since(0, RATE / 4);
    assert_near(frames_between(mix, LEFT, 0, 0.5), RATE * 0.25, 2);
    assert_near(frames_between(mix, RIGHT, 0, 0.5), RATE * 0.25, 2);
    assert_levels(0, 0.5);
    size_t mark = frames_so_far();
    lt_audio_set_music(audio, (lt_sound){ 0 }, 1, &slowly);
    assert_near(frames_between(listen_since(mark, RATE / 4), RIGHT, 0, 0.5), RATE * 0.25, 2);
    assert_levels(0, 0);
    lti_audio_destroy(audio);
}

TEST(a_rewind_across_a_change_brings_the_old_track_back_without_a_jump)
{
    lt_audio *audio = start_recording();
    lt_sound a = steady(audio, 0.5f, 0), b = steady(audio, 0, 0.5f);
    lt_audio_set_music(audio, a, 1, NULL);
    assert_levels(0.5, 0);
    size_t mark = frames_so_far();
    lt_audio_set_music(audio, b, 1, &(lt_music_desc){ .fade_seconds = 100 });
    take both = listen_now();
    assert_true(both.frames[0][LEFT] > 0 && both.frames[0][RIGHT] > 0);
    lt_audio_set_music(audio, a, 1, NULL);
    assert_levels(0.5, 0);
    assert_true(largest_step(listen_since(mark, 0), LEFT) < 0.002);
    lti_audio_destroy(audio);
}

TEST(after_many_quick_changes_only_the_last_track_plays)
{
    lt_audio *audio = start_recording();
    for (int i = 1; i <= 10; i++)
        lt_audio_set_music(audio, steady(audio, 0.05f * (float)i, 0), 1,
                           &(lt_music_desc){ .fade_seconds = 0.2f });
    listen_since(frames_so_far(), RATE / 5);
    assert_levels(0.5, 0);
    lti_audio_destroy(audio);
}

TEST(music_follows_its_volume_and_group_and_ignores_the_effects_pause)
{
    lt_audio *audio = start_recording();
    lt_sound track = steady(audio, 0.8f, 0.8f);
    lt_audio_set_music(audio, track, 0, NULL);
    assert_levels(0, 0);
    lt_audio_set_music(audio, track, 0.5f, NULL);
    lt_audio_set_volume(audio, LT_VOLUME_MUSIC, 0.5f);
    lt_audio_set_volume(audio, LT_VOLUME_EFFECTS, 0);
    lt_audio_pause_effects(audio, true);
    lt_audio_stop_effects(audio);
    assert_levels(0.2, 0.2);
    lti_audio_destroy(audio);
}

TEST(a_jingle_plays_once_however_often_it_is_declared)
{
    lt_audio *audio = start_recording();
    lt_sound jingle = steady(audio, 0.5f, 0.5f);
    for (int frame = 0; frame < 20; frame++) {
        lt_audio_set_music(audio, jingle, 1, &(lt_music_desc){ .once = true });
        listen_to(frames_so_far(), 1024);
    }
    assert_int_equal(trimmed(listen_since(0, 0)).count, RATE / 10);
    lti_audio_destroy(audio);
}

TEST(a_track_starts_when_it_arrives_and_again_when_it_is_reloaded)
{
    lt_audio *audio = start_recording();
    lt_sound track = lti_sound_reserve(audio);
    lt_audio_set_music(audio, track, 1, NULL);
    assert_levels(0, 0);
    for (int load = 0; load < 2; load++) {
        lti_clip clip;
        assert_true(lti_clip_load(&clip, OGG_FILE, true));
        lti_sound_fill(audio, track, &clip);
        lti_audio_update(audio);
        assert_near(amplitude(listen_now(), LEFT, 480), 0.5, 0.03);
    }
    lt_sound_destroy(audio, track);
    lti_audio_update(audio);
    assert_levels(0, 0);
    lti_audio_destroy(audio);
}

TEST(a_track_that_gives_way_does_not_click)
{
    lt_audio *audio = start_recording();
    lt_audio_set_music(audio, steady(audio, 0.9f, 0), 1, NULL);
    assert_levels(0.9, 0);
    size_t mark = frames_so_far();
    for (int i = 0; i < 4; i++) { /* one more than there is room for */
        lt_audio_set_music(audio, steady(audio, 0, 0.1f), 1,
                           &(lt_music_desc){ .fade_seconds = 100 });
        listen_now();
    }
    take mix = listen_since(mark, 0);
    assert_true(largest_step(mix, LEFT) < 0.03 && mix.frames[mix.count - 1][LEFT] == 0);
    lti_audio_destroy(audio);
}

TEST(a_streamed_sound_that_is_played_again_does_not_click)
{
    lt_audio *audio = start_recording();
    lt_sound sound = streamed(audio);
    for (int i = 0; i < 20; i++) {
        lt_audio_play(audio, sound, 0.2f, &(lt_play_desc){ .loop = true });
        listen_to(frames_so_far(), 1);
    }
    assert_true(largest_step(listen_since(0, 0), LEFT) < 0.03);
    lti_audio_destroy(audio);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streamed_music_loops_without_a_gap_through_a_stalled_frame),
        cmocka_unit_test(declaring_it_every_frame_changes_nothing_and_the_introduction_plays_once),
        cmocka_unit_test(a_new_track_cross_fades_and_none_fades_out),
        cmocka_unit_test(a_rewind_across_a_change_brings_the_old_track_back_without_a_jump),
        cmocka_unit_test(after_many_quick_changes_only_the_last_track_plays),
        cmocka_unit_test(music_follows_its_volume_and_group_and_ignores_the_effects_pause),
        cmocka_unit_test(a_jingle_plays_once_however_often_it_is_declared),
        cmocka_unit_test(a_track_starts_when_it_arrives_and_again_when_it_is_reloaded),
        cmocka_unit_test(a_track_that_gives_way_does_not_click),
        cmocka_unit_test(a_streamed_sound_that_is_played_again_does_not_click),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
