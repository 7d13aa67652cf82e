#include "audio/recorder.h"

#define FILE_PATH SCRATCH "-canción"

static void assert_refused(const void *file, size_t size, const char *cause)
{
    put_file(FILE_PATH, file, size);
    lti_clip clip;
    assert_false(lti_clip_load(&clip, FILE_PATH, size % 2));
    assert_contains(lt_error(), FILE_PATH ": ");
    assert_contains(lt_error(), cause);
}

/* A WAV file with a tag before its samples, as editors write. */
static void put_wav(int format, int channels, int rate, int bits, const void *bytes, Uint32 size)
{
    SDL_IOStream *file = SDL_IOFromFile(FILE_PATH, "wb");
    SDL_WriteIO(file, "RIFF", 4);
    SDL_WriteU32LE(file, 48 + size);
    SDL_WriteIO(file, "WAVEfmt \x10\0\0\0", 12);
    SDL_WriteU32LE(file, format | channels << 16);
    SDL_WriteU32LE(file, rate);
    SDL_WriteU32LE(file, rate * channels * bits / 8);
    SDL_WriteU32LE(file, channels * bits / 8 | bits << 16);
    SDL_WriteIO(file, "LIST\4\0\0\0INFOdata", 16);
    SDL_WriteU32LE(file, size);
    SDL_WriteIO(file, bytes, size);
    SDL_CloseIO(file);
}

static void assert_wav_is_half_then(float second, int channels)
{
    lti_clip clip;
    assert_true(lti_clip_load(&clip, FILE_PATH, false));
    assert_true(clip.channels == channels && clip.sample_rate == 22050);
    assert_int_equal(clip.frame_count, 2 / channels);
    assert_near(clip.samples[0], 0.5, 0);
    assert_near(clip.samples[1], second, 0);
    lti_clip_free(&clip);
}

TEST(wav_files_of_every_depth_give_the_same_samples)
{
    put_wav(1, 1, 22050, 8, "\xC0\x60", 2);
    assert_wav_is_half_then(-0.25f, 1);
    put_wav(1, 2, 22050, 16, "\0\x40\0\xE0", 4);
    assert_wav_is_half_then(-0.25f, 2);
    put_wav(1, 1, 22050, 24, "\0\0\x40\0\0\xE0", 6);
    assert_wav_is_half_then(-0.25f, 1);
    put_wav(3, 1, 22050, 32, (float[]){ 0.5f, NAN }, 8);
    assert_wav_is_half_then(0, 1);
}

TEST(an_ogg_file_has_its_exact_length_and_pitches_even_with_a_tag_after_it)
{
    lti_audio_destroy(lti_audio_create(true));
    size_t size = 0;
    uint8_t *file = lt_file_read(OGG_FILE, 100000, &size);
    put_file(FILE_PATH, file, size + 1);
    lti_clip clip;
    assert_true(lti_clip_load(&clip, FILE_PATH, false));
    assert_true(clip.frame_count == 12000 && clip.channels == 2 && clip.sample_rate == RATE);
    take all = { (float(*)[2])clip.samples, clip.frame_count };
    assert_near(amplitude(all, LEFT, 480), 0.5, 0.03);
    assert_near(amplitude(all, RIGHT, 960), 0.5, 0.03);
    assert_near(amplitude(all, LEFT, 960), 0, 0.01);
    lti_clip_free(&clip);
    lt_free(file);
}

TEST(a_broken_file_is_refused_with_its_path_and_cause)
{
    lti_audio_destroy(lti_audio_create(true));
    size_t size = 0;
    uint8_t *file = lt_file_read(OGG_FILE, 100000, &size);
    for (size_t i = 4; i < size; i += 17) {
        assert_refused(file, i, "Ogg file");
        file[i] ^= 0x40;
        assert_refused(file, size, "Ogg file");
        file[i] ^= 0x40;
    }
    file = lt_realloc(file, 2, size);
    memcpy(file + size, file, size);
    assert_refused(file, 2 * size, "more than one stream");
    lt_free(file);
    assert_refused("", 0, "not a WAV, Ogg Vorbis or MP3");
    assert_refused("ID3\4 a tag alone", 16, "not a WAV, Ogg Vorbis or MP3");
    assert_refused("RIFF\4\0\0\0WAVE", 12, "WAV file cannot be decoded");
}

TEST(a_wav_file_cut_short_is_refused_but_one_written_to_a_pipe_loads)
{
    static const uint8_t silence[2000] = { 0 };
    put_wav(1, 1, 22050, 16, silence, sizeof silence);
    size_t size = 0;
    uint8_t *file = lt_file_read(FILE_PATH, 100000, &size);
    assert_refused(file, size - 1000, "the WAV file is cut short");
    memset(file + 4, 0xff, 4);
    memset(file + size - sizeof silence - 4, 0xff, 4);
    put_file(FILE_PATH, file, size);
    lti_clip clip;
    assert_true(lti_clip_load(&clip, FILE_PATH, false));
    assert_int_equal(clip.frame_count, 1000);
    lti_clip_free(&clip);
    lt_free(file);
}

TEST(a_bad_sound_or_tone_is_refused_with_the_reason)
{
    lt_audio *audio = lti_audio_create(true);
    const float samples[3] = { 0 };
    assert_false(lt_sound_create(audio, samples, 1, 3, RATE).id);
    assert_contains(lt_error(), "channels");
    assert_false(lt_sound_create(audio, samples, 1, 1, 0).id);
    assert_contains(lt_error(), "sample rate");
    assert_false(lt_sound_create(audio, samples, SIZE_MAX, 1, RATE).id);
    assert_contains(lt_error(), "limit of 600 seconds");
    assert_false(lt_sound_create_tone(audio, &(lt_tone_desc){ .seconds = NAN }).id);
    assert_contains(lt_error(), "seconds");
    assert_false(lt_sound_create_tone(audio, &(lt_tone_desc){ .end_hz = -1 }).id);
    assert_contains(lt_error(), "end_hz");
    assert_false(lt_audio_play(audio, (lt_sound){ 0 }, 1, NULL).id);
    assert_false(lt_audio_play(audio, lti_sound_reserve(audio), 1, NULL).id);
    assert_contains(lt_error(), "still loading");
    lti_audio_destroy(audio);
}

static void play_a_game(lt_audio *audio)
{
    for (int i = 0; i < 100; i++) {
        lt_sound sound = lt_sound_create_tone(audio, NULL);
        assert_near(lt_sound_seconds(audio, sound), 0.1, 0);
        lt_voice voice = lt_audio_play(audio, sound, 1, &(lt_play_desc){ .loop = true });
        assert_true(voice.id);
        lt_voice_stop(audio, voice, 1);
        lt_audio_set_music(audio, sound, 1, NULL);
        lt_audio_set_volume(audio, LT_VOLUME_MASTER, (float)i / 100);
        lt_audio_pause_effects(audio, i % 2);
        lti_audio_update(audio);
    }
    lti_audio_destroy(audio);
}

TEST(with_no_device_there_is_one_warning_and_only_for_a_game_with_sound)
{
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "absent", SDL_HINT_OVERRIDE);
    const log_probe *log = watch_log();
    lt_audio *quiet = lti_audio_create(false);
    lti_audio_update(quiet);
    lti_audio_destroy(quiet);
    play_a_game(lti_audio_create(true));
    assert_int_equal(log->count, 0);
    play_a_game(lti_audio_create(false));
    assert_true(log->count == 1 && log->level == LT_LOG_WARNING);
    assert_contains(log->last, "no sound device");
}

static bool make_sounds(void)
{
    lt_audio *audio = lti_audio_create(true);
    lti_clip clip = { 0 };
    bool ok =
        audio && lt_sound_create_tone(audio, NULL).id && lti_clip_load(&clip, OGG_FILE, false);
    lti_clip_free(&clip);
#ifdef MP3_FILE
    ok = ok && lti_clip_load(&clip, MP3_FILE, false);
    lti_clip_free(&clip);
#endif
    lti_audio_destroy(audio);
    return ok;
}

TEST(sounds_survive_a_lack_of_memory)
{
    starve(make_sounds);
}

/* The file must give 480 and 960 Hz for this long, and the same samples after any seek. */
static void assert_two_pitches(const char *path, size_t frame_count, double tolerance)
{
    lti_audio_destroy(lti_audio_create(true));
    lti_clip whole, stream;
    assert_true(lti_clip_load(&whole, path, false) && lti_clip_load(&stream, path, true));
    assert_near(whole.frame_count, frame_count, tolerance);
    assert_near(stream.frame_count, frame_count, tolerance);
    take part = { (float(*)[2])whole.samples + 3000, 8000 };
    assert_near(amplitude(part, LEFT, 480), 0.5, 0.03);
    assert_near(amplitude(part, RIGHT, 960), 0.5, 0.03);
    const memory_probe *memory = watch_memory(0);
    for (size_t i = 0; i < 4; i++) {
        size_t first = (3 - i) * 3333;
        float samples[200];
        assert_int_equal(lti_clip_read(&stream, first, samples, 100), 100);
        for (size_t j = 0; j < 200; j++)
            assert_near(samples[j], whole.samples[2 * first + j], 1e-6);
    }
    lt_set_allocator(NULL, NULL);
    assert_int_equal(memory->calls, 0);
    lti_clip_free(&whole);
    lti_clip_free(&stream);
}

static void put_copies(const char *before, size_t before_size, const char *path, int copies)
{
    size_t size = 0;
    uint8_t *bytes = lt_file_read(path, 100000, &size);
    FILE *file = lt_file_open(FILE_PATH, "wb");
    assert_true(bytes && file);
    fwrite(before, 1, before_size, file);
    for (int i = 0; i < copies; i++)
        fwrite(bytes, 1, size, file);
    fclose(file);
    lt_free(bytes);
}

static const char id3[150] = "ID3\4\0\0\0\0\1\2TIT2\0\0\0\5\0\0\3song";

TEST(an_ogg_file_plays_behind_an_id3_tag_and_with_sound_on_its_page_of_headers)
{
    put_copies(id3, sizeof id3, OGG_FILE, 1);
    assert_two_pitches(FILE_PATH, 12000, 0);
    assert_two_pitches(SHARED_PAGE_FILE, 12000, 0);
}

TEST(a_wav_file_of_64_bits_is_told_what_to_export)
{
    put_wav(3, 1, 22050, 64, (double[]){ 0.5, 0.25 }, 16);
    lti_clip clip;
    assert_false(lti_clip_load(&clip, FILE_PATH, false));
    assert_contains(lt_error(), "export it as a plain WAV of 16, 24 or 32 bits");
    assert_refused("RF64\xff\xff\xff\xffWAVEds64", 16, "export it as a plain WAV");
    assert_refused("fLaC and so on", 14, "export it as one of those");
}

TEST(an_mp3_file_has_its_exact_length_or_the_message_names_minimp3)
{
#ifdef MP3_FILE
    assert_two_pitches(MP3_FILE, 12000, 0);
    put_copies(id3, sizeof id3, MP3_FILE, 1);
    assert_two_pitches(FILE_PATH, 12000, 0);
    put_copies("", 0, MP3_FILE, 2);
    assert_two_pitches(FILE_PATH, 27000, 2000); /* each has its padding */

    size_t size = 0;
    uint8_t *file = lt_file_read(MP3_FILE, 100000, &size);
    uint8_t *padded = lt_alloc(2 * size + 2000, 1);
    assert_non_null(padded);
    memcpy(padded, file, size);
    memcpy(padded + size, "LYRICSBEGIN", sizeof "LYRICSBEGIN");
    memcpy(padded + size + 1000, file, size);
    put_file(FILE_PATH, padded, size + 1000);
    assert_two_pitches(FILE_PATH, 12000, 0);
    put_file(FILE_PATH, padded, 2 * size + 2000);
    assert_two_pitches(FILE_PATH, 27000, 2000);
    lt_free(padded);

    assert_refused(file, size / 3, "the MP3 file is cut short");
    for (size_t i = 0; i < size; i += 7) {
        file[i] ^= 0x54;
        put_file(FILE_PATH, file, size);
        lti_clip clip;
        if (!lti_clip_load(&clip, FILE_PATH, false))
            assert_contains(lt_error(), FILE_PATH ": ");
        lti_clip_free(&clip);
        file[i] ^= 0x54;
    }
    lt_free(file);
#else
    assert_refused("\xFF\xFB\x94\x44", 4, "MP3 needs minimp3");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wav_files_of_every_depth_give_the_same_samples),
        cmocka_unit_test(an_ogg_file_has_its_exact_length_and_pitches_even_with_a_tag_after_it),
        cmocka_unit_test(a_broken_file_is_refused_with_its_path_and_cause),
        cmocka_unit_test(a_wav_file_cut_short_is_refused_but_one_written_to_a_pipe_loads),
        cmocka_unit_test(a_bad_sound_or_tone_is_refused_with_the_reason),
        cmocka_unit_test(with_no_device_there_is_one_warning_and_only_for_a_game_with_sound),
        cmocka_unit_test(sounds_survive_a_lack_of_memory),
        cmocka_unit_test(an_ogg_file_plays_behind_an_id3_tag_and_with_sound_on_its_page_of_headers),
        cmocka_unit_test(a_wav_file_of_64_bits_is_told_what_to_export),
        cmocka_unit_test(an_mp3_file_has_its_exact_length_or_the_message_names_minimp3),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
