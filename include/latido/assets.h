/* Loading images, fonts, shaders and sounds in the background.
 *
 * Asking for a file gives its handle at once. Worker threads decode it, and the runtime hands it
 * to the renderer a slice a frame. Until then an image draws nothing and a sound does not play. A
 * missing or broken file gives one message in the log and a stand-in: a chequerboard, the default
 * font, or silence. While a game is being developed, a file that changes is loaded again.
 *
 * A relative path starts at the executable's folder. Asking again for the same file gives the same
 * handle, which lasts until it has been released as many times, or until the game ends. A handle
 * is zero only for an empty path or for lack of memory.
 *
 * How long loading takes differs from run to run, so nothing here is for the rules. Call these on
 * the main thread. The decoders are meant for a game's own files, not for strangers'. */
#ifndef LATIDO_ASSETS_H
#define LATIDO_ASSETS_H

#include <latido/audio.h>
#include <latido/io.h>
#include <latido/shader.h>
#include <latido/sprite.h>
#include <latido/text.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The loader. The runtime owns it: see lt_app_assets. */
typedef struct lt_assets lt_assets;

/* A PNG or JPEG file, within LT_MAX_IMAGE_SIDE and LT_MAX_IMAGE_FILE_AREA. */
LT_API lt_image lt_assets_image(lt_assets *assets, const char *path);

/* The same, with every pixel of the key's red, green and blue made transparent. A key of 0 is
 * none, so black is LT_BLACK. */
LT_API lt_image lt_assets_keyed_image(lt_assets *assets, const char *path, lt_color key);

/* A TrueType or OpenType file. */
LT_API lt_font lt_assets_font(lt_assets *assets, const char *path);

/* A GLSL file of up to 1 MB: see shader.h. If it does not compile, the log has the file, the line
 * and the driver's message, and the last good version, or no shader, goes on drawing. */
LT_API lt_shader lt_assets_shader(lt_assets *assets, const char *path);

/* A WAV, Ogg Vorbis or MP3 file, decoded whole: for effects. */
LT_API lt_sound lt_assets_sound(lt_assets *assets, const char *path);

/* The same, but Ogg or MP3 stays compressed and is decoded as it plays, by one voice at a time:
 * for music and long speeches. */
LT_API lt_sound lt_assets_music(lt_assets *assets, const char *path);

/* Each undoes one request, loaded yet or not. Zero and stale handles are ignored. */
LT_API void lt_assets_release_image(lt_assets *assets, lt_image image);
LT_API void lt_assets_release_font(lt_assets *assets, lt_font font);
LT_API void lt_assets_release_shader(lt_assets *assets, lt_shader shader);
LT_API void lt_assets_release_sound(lt_assets *assets, lt_sound sound);

/* The files asked for since the loader was last idle, so each level's bar starts from nothing. */
typedef struct lt_progress {
    int total;
    int done;       /* loaded, failed or released; loading is over when it equals total */
    int failed;     /* of those that are done */
    float fraction; /* done over total; 1 if there are none */
} lt_progress;

LT_API lt_progress lt_assets_progress(const lt_assets *assets);

/* Blocks until everything asked for is loaded: for the set-up of a game too small for a loading
 * screen. False if any of the files that lt_assets_progress counts has failed. */
LT_API bool lt_assets_finish(lt_assets *assets);

/* How many times a file has changed since it was first asked about, for one that the game reads by
 * itself. Ask every frame, and read the file again when the number goes up. It stays 0 in a game
 * that is shipping, or headless and not under `latido dev`. */
LT_API uint32_t lt_assets_revision(lt_assets *assets, const char *path);

#ifdef __cplusplus
}
#endif

#endif
