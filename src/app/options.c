/* The named values that the rules start from, and their level data. */
#include "app/app.h"
#include "io/save_names.h"

#include <string.h>

const lt_start_option *lti_option_find(const lt_start_option *items, size_t count, const char *name)
{
    for (size_t i = 0; name && i < count; i++) {
        if (strcmp(items[i].name, name) == 0)
            return &items[i];
    }
    return NULL;
}

/* An option's name and text share one block, which starts with the name. */
static void free_strings(const lt_start_option *option)
{
    void *block = NULL;
    memcpy(&block, &option->name, sizeof block);
    lt_free(block);
}

bool lti_options_set(lti_options *options, lt_start_option option)
{
    if (!option.name)
        return lt_fail("an option needs a name");
    const lt_start_option *old = lti_option_find(options->items, options->count, option.name);
    if (!old && options->count == LT_MAX_OPTIONS)
        return lt_fail("a game can have at most %d options", LT_MAX_OPTIONS);
    size_t name_size = strlen(option.name) + 1;
    size_t text_size = option.text ? strlen(option.text) + 1 : 0;
    char *strings = lt_alloc(name_size + text_size, 1);
    if (!strings)
        return false;
    option.name = memcpy(strings, option.name, name_size);
    if (option.text)
        option.text = memcpy(strings + name_size, option.text, text_size);
    if (old)
        free_strings(old);
    options->items[old ? (size_t)(old - options->items) : options->count++] = option;
    return true;
}

void lti_options_clear(lti_options *options)
{
    while (options->count > 0)
        free_strings(&options->items[--options->count]);
}

bool lti_options_from_flags(lt_app *app)
{
    const lti_options *given = &app->flags.given;
    for (size_t i = 0; i < app->game.flag_count; i++) {
        const lt_flag *flag = &app->game.flags[i];
        const lt_start_option *value = lti_option_find(given->items, given->count, flag->name);
        if (!lti_options_set(&app->options,
                             value ? *value : (lt_start_option){ flag->name, flag->preset, NULL }))
            return false;
        if (app->origin && value && value->number != lt_app_option(app, flag->name))
            lt_log(LT_LOG_WARNING, "--%s is ignored: the replay has its own", flag->name);
    }
    return true;
}

static bool is_file(const char *path)
{
    SDL_PathInfo info;
    return path && SDL_GetPathInfo(path, &info) && info.type != SDL_PATHTYPE_DIRECTORY;
}

/* The match refuses what is absolute or climbs. What is left may still be opened from the working
 * folder or the program's, or be a device. */
static bool leads_out_of_assets(const char *text)
{
    const char *name = text + strlen(text);
    while (name > text && name[-1] != '/' && name[-1] != '\\')
        name--;
    char *beside = *text ? lt_asset_path(text) : NULL;
    bool is_asset = strncmp(text, "assets/", strlen("assets/")) == 0;
    bool leads_out =
        is_asset ? is_file(text) && !lt_file_same(text, beside) : is_file(text) || is_file(beside);
    lt_free(beside);
    return leads_out || (lti_is_device_name(name) && SDL_strcmp(SDL_GetPlatform(), "Windows") == 0);
}

static bool check_text(const lt_app *app, const lt_start_option *host)
{
    const lti_options *given = &app->flags.given;
    const lt_start_option *own = lti_option_find(given->items, given->count, host->name);
    if (!host->text || (own && own->text && strcmp(own->text, host->text) == 0) ||
        !leads_out_of_assets(host->text))
        return true;
    return lt_fail(
        "the host's option \"%.64s\" is \"%.128s\", a file here that is not among the game's "
        "assets. To allow that, start the game with the same flag",
        host->name, host->text);
}

bool lti_options_check(const lt_app *app, const lt_replay_info *start)
{
    for (size_t i = 0; i < app->game.flag_count; i++) {
        const lt_flag *flag = &app->game.flags[i];
        const lt_start_option *host =
            lti_option_find(start->options, start->option_count, flag->name);
        if (!host || !lti_flag_allows(flag, host->number))
            return lt_fail("the host has a value for --%s that this game does not take",
                           flag->name);
    }
    for (size_t i = 0; i < start->option_count; i++) {
        if (!check_text(app, &start->options[i]))
            return false;
    }
    return true;
}

static bool is_among(const lt_start_option *own, const lt_replay_info *start)
{
    const lt_start_option *other = lti_option_find(start->options, start->option_count, own->name);
    return other && other->number == own->number &&
           (own->text && other->text ? strcmp(own->text, other->text) == 0
                                     : own->text == other->text);
}

bool lti_options_equal(const lti_options *options, const lt_replay_info *start)
{
    bool equal = options->count == start->option_count;
    for (size_t i = 0; equal && i < options->count; i++)
        equal = is_among(&options->items[i], start);
    return equal;
}

bool lti_options_are_foreign(const lt_app *app, const lt_replay_info *start)
{
    const lti_options *given = &app->flags.given;
    bool foreign = app->options.count != start->option_count;
    for (size_t i = 0; !foreign && i < app->options.count; i++) {
        const lt_start_option *own = &app->options.items[i];
        bool matters = (app->set_options >> i & 1) || strcmp(own->name, "demo") == 0 ||
                       lti_option_find(given->items, given->count, own->name);
        foreign = matters && !is_among(own, start);
    }
    return foreign;
}

static lt_start_option option_named(const lt_app *app, const char *name)
{
    const lt_start_option *found = NULL;
    if (!app->origin) {
        found = lti_option_find(app->options.items, app->options.count, name);
    } else {
        if (app->recording)
            found = lti_option_find(app->flags.given.items, app->flags.given.count, name);
        if (!found || !found->text)
            found = lti_option_find(app->origin->options, app->origin->option_count, name);
    }
    return found ? *found : (lt_start_option){ 0 };
}

double lt_app_option(const lt_app *app, const char *name)
{
    return option_named(app, name).number;
}

const char *lt_app_option_text(const lt_app *app, const char *name)
{
    const char *text = option_named(app, name).text;
    const lt_start_option *own = lti_option_find(app->options.items, app->options.count, name);
    /* A host's copy goes with the match, and setup may have kept the pointer. */
    bool is_own_too = !app->recording && text && own && own->text && strcmp(text, own->text) == 0;
    return is_own_too ? own->text : text;
}

static bool is_in_setup(const lt_app *app)
{
    return !app->timeline || lt_fail("options and the state's size are set in setup; "
                                     "send later messages to the rules with lt_sim_send");
}

static bool set_in_setup(lt_app *app, lt_start_option option)
{
    _Static_assert(LT_MAX_OPTIONS <= 64, "set_options has a bit for each");
    lti_options *options = &app->options;
    if (!is_in_setup(app) || !lti_options_set(options, option))
        return false;
    const lt_start_option *set = lti_option_find(options->items, options->count, option.name);
    app->set_options |= UINT64_C(1) << (set - options->items);
    return true;
}

bool lt_app_set_option(lt_app *app, const char *name, double number)
{
    return set_in_setup(app, (lt_start_option){ name, number, NULL });
}

bool lt_app_set_option_text(lt_app *app, const char *name, const char *text)
{
    return set_in_setup(app, (lt_start_option){ name, 0, text });
}

bool lt_app_set_state_size(lt_app *app, size_t size)
{
    if (!is_in_setup(app))
        return false;
    app->game.state_size = size;
    return true;
}

bool lt_app_set_level(lt_app *app, const void *level, uint64_t hash)
{
    if (app->timeline && !lt_timeline_set_level(app->timeline, level, hash))
        return false;
    app->level = level;
    app->level_hash = hash;
    return true;
}
