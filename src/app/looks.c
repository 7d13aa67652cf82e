/* The window's icon and the mouse's cursor. */
#include <latido/app.h>
#include <latido/io.h>

#include <SDL3/SDL.h>

#define CURSOR_PROPERTY "latido.cursor"

static SDL_Surface *load_picture(const char *path)
{
    int width = 0, height = 0;
    char *whole_path = lt_asset_path(path);
    uint8_t *pixels = whole_path ? lt_pixels_read(whole_path, &width, &height) : NULL;
    lt_free(whole_path);
    if (!pixels)
        return NULL;
    SDL_Surface *view =
        SDL_CreateSurfaceFrom(width, height, SDL_PIXELFORMAT_RGBA32, pixels, width * 4);
    SDL_Surface *picture = view ? SDL_DuplicateSurface(view) : NULL;
    if (!picture)
        lt_fail("%s: %s", path, SDL_GetError());
    SDL_DestroySurface(view);
    lt_free(pixels);
    return picture;
}

bool lt_app_set_icon(lt_app *app, const char *path)
{
    SDL_Surface *picture = load_picture(path);
    if (!picture)
        return false;
    if (lt_app_window(app)) /* where windows have no icons, there is nothing to mend */
        SDL_SetWindowIcon(lt_app_window(app), picture);
    SDL_DestroySurface(picture);
    return true;
}

static void SDLCALL destroy_cursor(void *user, void *cursor)
{
    (void)user;
    SDL_DestroyCursor(cursor);
}

/* The window keeps the cursor until it has another, or is closed. */
static void use_cursor(SDL_Window *window, SDL_Cursor *cursor)
{
    SDL_SetCursor(cursor ? cursor : SDL_GetDefaultCursor());
    SDL_SetPointerPropertyWithCleanup(SDL_GetWindowProperties(window), CURSOR_PROPERTY, cursor,
                                      cursor ? destroy_cursor : NULL, NULL);
}

bool lt_app_set_cursor(lt_app *app, const char *path, int tip_x, int tip_y)
{
    SDL_Surface *picture = path ? load_picture(path) : NULL;
    if (path && !picture)
        return false;
    bool fits = !picture || (tip_x >= 0 && tip_x < picture->w && tip_y >= 0 && tip_y < picture->h);
    if (!fits)
        lt_fail("%s: the cursor's tip (%d, %d) lies outside its %d by %d pixels", path, tip_x,
                tip_y, picture->w, picture->h);
    else if (lt_app_window(app))
        use_cursor(lt_app_window(app),
                   picture ? SDL_CreateColorCursor(picture, tip_x, tip_y) : NULL);
    SDL_DestroySurface(picture);
    return fits;
}
