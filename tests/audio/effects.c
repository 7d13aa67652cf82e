#include "audio/mixer.h"
#include "audio/recorder.h"

static const lt_play_desc looping = { .loop = true };

TEST(an_effect_plays_every_sample_once_and_ends)
{
    lt_audio *audio = start_recording();
    lt_voice voice = lt_audio_play(audio, steady(audio, 0.5f, -0.25f), 0.5f, NULL);
    take mix = trimmed(listen_since(0, RATE / 5));
    assert_int_equal(mix.count, RATE / 10);
    for (size_t i = 0; i < mix.count; i++)
        assert_true(mix.frames[i][LEFT] == 0.25f && mix.frames[i][RIGHT] == -0.125f);
    assert_true(voice.id && !lt_voice_is_playing(audio, voice));
    lti_audio_destroy(audio);
}

TEST(effects_overlap_each_with_its_own_volume_pan_and_pitch)
{
    lt_audio *audio = start_recording();
    lt_sound sound = sine(audio, 400, 22050);
    lt_audio_play(audio, sound, 1, &(lt_play_desc){ .loop = true, .pan = -1 });
    lt_audio_play(audio, sound, 0.8f, &(lt_play_desc){ .loop = true, .pan = 0.5f, .pitch = 1.5f });
    take mix = listen_now();
    assert_near(amplitude(mix, LEFT, 400), 0.25, 0.002);
    assert_near(amplitude(mix, RIGHT, 400), 0, 0.002);
    assert_near(amplitude(mix, LEFT, 600), 0.1, 0.002);
    assert_near(amplitude(mix, RIGHT, 600), 0.2, 0.002);
    lti_audio_destroy(audio);
}

TEST(a_resampled_loop_has_no_gap_or_click_from_start_to_stop)
{
    lt_audio *audio = start_recording();
    lt_voice voice = lt_audio_play(audio, sine(audio, 100, 44100), 1, &looping);
    for (int i = 0; i < 20; i++) {
        listen_to(frames_so_far(), 1024);
        lt_voice_set(audio, voice, (float)(i % 2), (float)(i % 3 - 1), 0.5f + (float)i / 13);
    }
    assert_true(lt_voice_is_playing(audio, voice));
    assert_near(amplitude(listen_now(), LEFT, 100 * (0.5 + 19.0 / 13)), 0.25, 0.01);
    lt_voice_stop(audio, voice, 0);
    take mix = listen_since(0, RATE / 10);
    assert_true(largest_step(mix, LEFT) < 0.01); /* the sine's own is up to 0.0064 */
    assert_levels(0, 0);
    assert_false(lt_voice_is_playing(audio, voice));
    lti_audio_destroy(audio);
}

TEST(a_stop_fades_for_as_long_as_was_asked_even_if_asked_again)
{
    lt_audio *audio = start_recording();
    lt_voice voice = lt_audio_play(audio, steady(audio, 0.5f, 0.5f), 1, &looping);
    assert_levels(0.5, 0.5);
    while (lt_voice_is_playing(audio, voice)) {
        lt_voice_stop(audio, voice, 0.5f);
        SDL_Delay(1);
    }
    assert_near(frames_between(listen_since(0, 0), LEFT, 0, 0.5), RATE * 0.5, 2);
    lti_audio_destroy(audio);
}

TEST(group_and_master_volumes_reach_what_is_playing)
{
    lt_audio *audio = start_recording();
    lt_audio_play(audio, steady(audio, 0.4f, 0), 1, &looping);
    lt_audio_play(audio, steady(audio, 0, 0.4f), 1,
                  &(lt_play_desc){ .loop = true, .group = LT_VOLUME_SPEECH });
    assert_levels(0.4, 0.4);
    lt_audio_set_volume(audio, LT_VOLUME_EFFECTS, 0.5f);
    assert_levels(0.2, 0.4);
    lt_audio_set_volume(audio, LT_VOLUME_MASTER, 0.5f);
    assert_levels(0.1, 0.2);
    assert_near(lt_audio_volume(audio, LT_VOLUME_EFFECTS), 0.5, 0);
    lt_audio_set_volume(audio, LT_VOLUME_SPEECH, NAN);
    assert_levels(0.1, 0);
    lti_audio_destroy(audio);
}

TEST(a_pause_holds_old_effects_until_both_game_and_runtime_let_go)
{
    lt_audio *audio = start_recording();
    lt_voice old = lt_audio_play(audio, steady(audio, 0.4f, 0), 1, &looping);
    assert_levels(0.4, 0);
    lt_audio_pause_effects(audio, true);
    lti_audio_pause_effects(audio, true);
    lt_audio_play(audio, steady(audio, 0, 0.3f), 1, &looping);
    lt_audio_pause_effects(audio, true);
    assert_levels(0, 0.3);
    lti_audio_pause_effects(audio, false);
    assert_levels(0, 0.3);
    lt_audio_pause_effects(audio, false);
    assert_levels(0.4, 0.3);
    lt_audio_pause_effects(audio, true);
    assert_levels(0, 0);
    assert_true(lt_voice_is_playing(audio, old));
    lt_audio_stop_effects(audio);
    assert_false(lt_voice_is_playing(audio, old));
    lti_audio_destroy(audio);
}

TEST(a_flood_of_one_sound_leaves_room_for_others_and_allocates_nothing)
{
    lt_audio *audio = start_recording();
    lt_sound bang = steady(audio, 0.1f, 0), other = steady(audio, 0, 0.3f);
    const memory_probe *memory = watch_memory(0);
    for (int i = 0; i < 30; i++)
        assert_true(lt_audio_play(audio, bang, 1, &looping).id);
    assert_true(lt_audio_play(audio, other, 1, &looping).id);
    lt_audio_set_music(audio, other, 1, NULL);
    lti_audio_update(audio);
    lt_set_allocator(NULL, NULL);
    assert_int_equal(memory->calls, 0);
    assert_levels(0.8, 0.6);
    lti_audio_destroy(audio);
}

TEST(a_full_pool_is_reported_and_destroying_a_sound_empties_it)
{
    lt_audio *audio = start_recording();
    lt_sound sound = steady(audio, 0.01f, 0);
    lt_play_desc many = { .loop = true, .max_voices = 1000 };
    lt_voice first = lt_audio_play(audio, sound, 1, &many);
    for (int i = 1; i < LT_MAX_VOICES; i++)
        assert_true(lt_audio_play(audio, sound, 1, &many).id);
    assert_false(lt_audio_play(audio, sound, 1, &many).id);
    assert_contains(lt_error(), "voices are busy");
    assert_levels(0.01 * LT_MAX_VOICES, 0);
    lt_sound_destroy(audio, sound);
    lt_audio_play(audio, steady(audio, 0, 0.5f), 1, &looping);
    lt_voice_stop(audio, first, 0); /* stale, though its channel is in use again */
    assert_false(lt_audio_play(audio, sound, 1, NULL).id);
    assert_levels(0, 0.5);
    lti_audio_destroy(audio);
}

TEST(each_wave_has_its_pitch_and_its_harmonics)
{
    static const double expected[][3] = { [LT_WAVE_SINE] = { 0.5, 0, 0 },
                                          [LT_WAVE_SQUARE] = { 0.637, 0, 0.212 },
                                          [LT_WAVE_TRIANGLE] = { 0.405, 0, 0.045 },
                                          [LT_WAVE_SAW] = { 0.318, 0.159, 0.106 } };
    lt_audio *audio = start_recording();
    for (lt_wave wave = LT_WAVE_SINE; wave <= LT_WAVE_SAW; wave++) {
        lt_tone_desc tone = { .wave = wave, .hz = 300, .seconds = 1, .hold_seconds = 1 };
        lt_sound sound = lt_sound_create_tone(audio, &tone);
        lt_audio_play(audio, sound, 1, &looping);
        take mix = listen_now();
        for (int i = 0; i < 3; i++)
            assert_near(amplitude(mix, LEFT, 300 * (i + 1)), expected[wave][i], 0.025);
        lt_sound_destroy(audio, sound);
    }
    lti_audio_destroy(audio);
}

TEST(a_tone_slides_and_dies_away)
{
    lt_audio *audio = start_recording();
    lt_tone_desc tone = { .hz = 1000, .end_hz = 200, .seconds = 0.5f };
    lt_audio_play(audio, lt_sound_create_tone(audio, &tone), 1, NULL);
    take mix = trimmed(listen_since(0, RATE / 2));
    assert_near(mix.count, RATE * 0.5, 2);
    int cycles[2] = { 0 };
    float peaks[2] = { 0 };
    for (size_t i = 1; i < mix.count; i++) {
        size_t half = 2 * i / mix.count;
        cycles[half] += mix.frames[i - 1][LEFT] < 0 && mix.frames[i][LEFT] >= 0;
        peaks[half] = fmaxf(peaks[half], mix.frames[i][LEFT]);
    }
    assert_near(cycles[0], 200, 1);
    assert_near(cycles[1], 100, 1);
    assert_near(peaks[0], 0.5, 0.01);
    assert_near(peaks[1], 0.125, 0.01);
    lti_audio_destroy(audio);
}

#define CLICK 0.03

static lt_sound full_level(lt_audio *audio, int sample_rate)
{
    static float ones[RATE / 10];
    for (int i = 0; i < RATE / 10; i++)
        ones[i] = 0.85f;
    return lt_sound_create(audio, ones, RATE / 10, 1, sample_rate);
}

/* Returns a mark from which the sound is at its level. */
static size_t settle(void)
{
    assert_near(listen_now().frames[0][LEFT], 0.85, 0.01);
    return frames_so_far();
}

TEST(no_way_of_cutting_a_sound_short_clicks)
{
    for (int way = 0; way < 10; way++) {
        lt_audio *audio = start_recording();
        lt_sound sound = full_level(audio, way % 2 ? 8000 : RATE);
        lt_voice voice = lt_audio_play(audio, sound, 1, &looping);
        size_t mark = settle();
        if (way / 2 == 0) {
            lt_sound_destroy(audio, sound);
            assert_false(lt_voice_is_playing(audio, voice));
        } else if (way / 2 == 1) {
            lti_sound_fill(audio, sound, &(lti_clip){ 0 }); /* as a reload does */
        } else if (way / 2 == 2) {
            while (lt_voice_is_playing(audio, voice))
                lt_audio_stop_effects(audio);
        } else if (way / 2 == 3) {
            for (int i = 0; i < 9; i++) {
                lt_audio_pause_effects(audio, i % 2 == 0);
                listen_to(frames_so_far(), 1);
            }
        } else {
            lt_voice_stop(audio, voice, 100);
            lt_sound_destroy(audio, sound);
        }
        assert_true(largest_step(listen_since(mark, 0), LEFT) < CLICK);
        assert_levels(0, 0);
        lti_audio_destroy(audio);
    }
}

TEST(quitting_fades_out_what_is_playing)
{
    /* A starved audio thread can miss the short wait, so one clean end in several is enough. */
    bool clean = false;
    for (int attempt = 0; attempt < 10 && !clean; attempt++) {
        lt_audio *audio = start_recording();
        lt_audio_play(audio, full_level(audio, RATE), 1, &looping);
        size_t mark = settle() - 1;
        lti_audio_destroy(audio);
        take mix = listen_to(mark, frames_so_far() - mark);
        clean = largest_step(mix, LEFT) < CLICK && mix.frames[mix.count - 1][LEFT] == 0;
    }
    assert_true(clean);
}

TEST(a_loud_mix_is_turned_down_whole_and_comes_back)
{
    lt_audio *audio = start_recording();
    lt_audio_play(audio, steady(audio, 0, 0.5f), 1, &looping);
    lt_voice low = lt_audio_play(audio, sine(audio, 50, RATE), 4, &looping);
    lt_voice high = lt_audio_play(audio, sine(audio, 400, RATE), 4, &looping);
    lt_audio_set_volume(audio, LT_VOLUME_MASTER, 4);
    listen_now();
    take mix = listen_now();
    assert_true(amplitude(mix, LEFT, 50) > 0.35);
    assert_near(amplitude(mix, LEFT, 400), amplitude(mix, LEFT, 50), 0.002);
    assert_near(amplitude(mix, LEFT, 150), 0, 0.002); /* what clipping would add */
    assert_near(amplitude(mix, LEFT, 300), 0, 0.002);
    lt_audio_set_volume(audio, LT_VOLUME_MASTER, 1);
    lt_voice_stop(audio, low, 0);
    lt_voice_stop(audio, high, 0);
    mix = listen_since(0, RATE);
    assert_int_equal(frames_between(mix, LEFT, -1, 1), mix.count);
    assert_int_equal(frames_between(mix, RIGHT, -1, 1), mix.count);
    assert_levels(0, 0.5);
    lti_audio_destroy(audio);
}

TEST(a_mix_at_exactly_full_scale_is_unchanged)
{
    lt_audio *audio = start_recording();
    lt_audio_play(audio, steady(audio, 1, -1), 1, &looping);
    assert_levels(1, -1);
    lti_audio_destroy(audio);
}

TEST(a_device_that_comes_late_plays_the_music_and_loops_that_are_still_wanted)
{
    for (int plugged_in = 0; plugged_in < 2; plugged_in++) {
        lt_audio *audio = start_recording();
        const char *hint = plugged_in ? SDL_HINT_AUDIO_DISK_OUTPUT_FILE : SDL_HINT_AUDIO_DRIVER;
        SDL_SetHintWithPriority(hint, "absent/absent", SDL_HINT_OVERRIDE);
        const log_probe *log = watch_log();
        lt_sound other = steady(audio, 0.1f, 0.1f);
        lt_audio_set_music(audio, other, 1, NULL);
        lt_audio_set_music(audio, steady(audio, 0.5f, 0), 1,
                           &(lt_music_desc){ .fade_seconds = 0.01f });
        lt_audio_play(audio, steady(audio, 0, 0.25f), 1, &looping);
        lt_audio_play(audio, other, 1, NULL);
        lt_voice_stop(audio, lt_audio_play(audio, other, 1, &looping), 1);

        const uint64_t hour_ms = 3600000, soon_ms = 20000;
        for (uint64_t now_ms = 0; now_ms < hour_ms; now_ms += 100)
            lti_output_update(&audio->output, now_ms);
        lti_output_update(&audio->output, audio->output.next_try_ms);
        assert_in_range(audio->output.next_try_ms, hour_ms + 1000, hour_ms + soon_ms);
        SDL_SetHintWithPriority(hint, plugged_in ? MIX_FILE : "disk", SDL_HINT_OVERRIDE);
        if (plugged_in)
            SDL_PushEvent(&(SDL_Event){ .type = SDL_EVENT_AUDIO_DEVICE_ADDED });
        lti_output_update(&audio->output, plugged_in ? hour_ms : hour_ms + soon_ms);
        assert_levels(0.5, 0.25);
        assert_int_equal(frames_between(listen_since(0, 0), RIGHT, 0.25, 1), 0);
        assert_int_equal(log->count, 1);
        lti_audio_destroy(audio);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_plays_every_sample_once_and_ends),
        cmocka_unit_test(effects_overlap_each_with_its_own_volume_pan_and_pitch),
        cmocka_unit_test(a_resampled_loop_has_no_gap_or_click_from_start_to_stop),
        cmocka_unit_test(a_stop_fades_for_as_long_as_was_asked_even_if_asked_again),
        cmocka_unit_test(group_and_master_volumes_reach_what_is_playing),
        cmocka_unit_test(a_pause_holds_old_effects_until_both_game_and_runtime_let_go),
        cmocka_unit_test(a_flood_of_one_sound_leaves_room_for_others_and_allocates_nothing),
        cmocka_unit_test(a_full_pool_is_reported_and_destroying_a_sound_empties_it),
        cmocka_unit_test(each_wave_has_its_pitch_and_its_harmonics),
        cmocka_unit_test(a_tone_slides_and_dies_away),
        cmocka_unit_test(no_way_of_cutting_a_sound_short_clicks),
        cmocka_unit_test(quitting_fades_out_what_is_playing),
        cmocka_unit_test(a_loud_mix_is_turned_down_whole_and_comes_back),
        cmocka_unit_test(a_mix_at_exactly_full_scale_is_unchanged),
        cmocka_unit_test(a_device_that_comes_late_plays_the_music_and_loops_that_are_still_wanted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
