/* Gives the runtime the names of the state's fields, where latido_live() has found them. */
#include "app/app.h"

enum {
    PATH_SIZE = 4096
};

#define COPYING_NS ((SDL_Time)SDL_SECONDS_TO_NS(2)) /* how much older a copy may be dated */

/* One that is older than the program is from before latido_live() was taken out. */
static lti_layout *read_beside(const char *program)
{
    char path[PATH_SIZE];
    const char *folder = SDL_GetBasePath();
    SDL_PathInfo built, described;
    snprintf(path, sizeof path, "%s%s", folder ? folder : "", program);
    if (!folder || !SDL_GetPathInfo(path, &built))
        return NULL;
    SDL_strlcat(path, ".layout", sizeof path);
    if (!SDL_GetPathInfo(path, &described) ||
        described.modify_time < built.modify_time - COPYING_NS)
        return NULL;
    lti_layout *layout = lti_layout_read(path);
    if (!layout)
        lt_log(LT_LOG_WARNING, "%s", lt_error());
    return layout;
}

void lti_fields_start(lt_app *app)
{
    if (!app->guard && !app->game.shipping)
        app->own_layout = read_beside(app->program);
    lti_fields_take(app, app->guard ? app->guard->first_layout : app->own_layout, true);
}

void lti_fields_take(lt_app *app, const lti_layout *layout, bool warn)
{
    app->fields = (lti_fields){ .size = app->game.state_size };
    if (!layout)
        return;
    if (!lti_layout_fits(layout, app->fields.size)) {
        lt_log(LT_LOG_WARNING, "%s, so its fields go unnamed", lt_error());
        return;
    }
    app->fields.layout = layout;
    /* A game with a hash of its own has said which bytes count. */
    for (size_t i = 0; warn && !app->game.state_hooks.hash && i < layout->warning_count; i++)
        lt_log(LT_LOG_WARNING, "%s", layout->warnings[i]);
}

bool lti_fields_explain(const void *fields, const void *a, const void *b, char *text, size_t size)
{
    const lti_fields *f = fields;
    return f->layout && lti_layout_explain(f->layout, a, b, f->size, text, size);
}
