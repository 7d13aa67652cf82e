/* Takes a new build in: first the game's data outside its state, then the state and the rules. */
#include "app/live/host.h"

#include <string.h>

typedef struct reload {
    lti_host *host;
    lt_app *app;
    const char *path;
    lti_module *module;
    lt_game game;
    bool ok;

    lti_fields old_fields;
    uint8_t *carried; /* the present state, in the new layout */
    bool reruns;
    char remarks[1024];
} reload;

/* Says what else the reload did, after the line that announces it. */
LT_PRINTF(2, 3) static void remark(reload *r, const char *format, ...)
{
    char text[512];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    SDL_strlcat(r->remarks, " ", sizeof r->remarks);
    SDL_strlcat(r->remarks, text, sizeof r->remarks);
}

/* Up to here nothing has changed, so the game goes on after any failure. */
static void load(void *user)
{
    reload *r = user;
    lti_host *host = r->host;
    r->module = lti_module_load(r->path, host->newest);
    if (!r->module)
        return;
    host->newest = r->module;
    if (!lti_module_describe(r->module, host->argc, host->argv))
        return;
    r->game = r->module->game;
    r->ok = lti_game_adopt(&r->game) &&
            lt_input_set_actions(r->app->input, r->game.actions, r->game.action_count);
}

static bool same_flags(const lt_game *a, const lt_game *b)
{
    bool same = a->flag_count == b->flag_count;
    for (size_t i = 0; same && i < a->flag_count; i++)
        same = strcmp(a->flags[i].name, b->flags[i].name) == 0 &&
               a->flags[i].preset == b->flags[i].preset;
    return same;
}

/* The window, the loop and the options were made from these. */
static void keep_what_is_fixed(reload *r)
{
    const lt_game *old = &r->host->game;
    lt_game *game = &r->game;
    if (game->ups != old->ups || game->fps != old->fps || game->mode != old->mode ||
        game->renderer != old->renderer || game->shipping || !same_flags(game, old))
        remark(r, "A change of ups, fps, mode, renderer, flags or shipping needs a restart.");
    game->ups = old->ups;
    game->fps = old->fps;
    game->mode = old->mode;
    game->renderer = old->renderer;
    game->flags = old->flags;
    game->flag_count = old->flag_count;
    game->shipping = false;
    game->name = old->name;
}

/* What an edit did to the structs that could be the state, or its items. */
typedef struct record_changes {
    bool one_has_its_size, in_one_of_its_size;
    bool within_a_smaller, in_any;
} record_changes;

static record_changes compare_records(const reload *r)
{
    const lti_module *old = r->host->of_state;
    record_changes changes = { 0 };
    for (size_t i = 0; i < old->symbol_count; i++) {
        const lti_symbol *record = &old->symbols[i];
        if (record->kind != LTI_SYMBOL_RECORD || record != lti_symbol_in(old, record))
            continue;
        const lti_symbol *next = lti_symbol_in(r->module, record);
        bool fits = record->size == r->old_fields.size;
        bool changed = next ? next->shape != record->shape : fits;
        changes.one_has_its_size |= fits;
        changes.in_one_of_its_size |= changed && fits;
        changes.within_a_smaller |=
            changed && record->size < r->old_fields.size && next && next->size == record->size;
        changes.in_any |= changed;
    }
    return changes;
}

/* A type that ends in an array passes for a state of another size, and so may be the wrong one. */
static bool layouts_are_known(const reload *r)
{
    const lti_fields *old = &r->old_fields;
    return old->layout && r->module->layout &&
           (old->layout->root->size == old->size || !compare_records(r).in_one_of_its_size);
}

static bool state_may_have_changed(const reload *r)
{
    if (layouts_are_known(r))
        return !lti_types_match(r->old_fields.layout->root, r->module->layout->root);
    record_changes changes = compare_records(r);
    return changes.one_has_its_size ? changes.in_one_of_its_size || changes.within_a_smaller
                                    : changes.in_any;
}

static bool setup_gives_the_size(const lti_host *host)
{
    return host->game.state_size != host->running->game.state_size;
}

static bool function_differs(const reload *r, uintptr_t before, uintptr_t now, bool in_text)
{
    const lti_symbol *a = lti_symbol_at(r->host->running, before),
                     *b = lti_symbol_at(r->module, now);
    return a && b ? a->shape != b->shape || (in_text && a->detail != b->detail) : a != b;
}

/* Why the game's data outside its state cannot be kept, or NULL. */
static const char *reason_to_set_up(const reload *r)
{
    const lti_host *host = r->host;
    const lti_module *old = host->running;
    const uintptr_t held[] = { (uintptr_t)host->game.user, (uintptr_t)r->app->level };
    if (host->needs_setup)
        return "the last time failed";
    if (!old->symbols || !r->module->symbols)
        return "without libdw nothing can be known of the game's data";
    if (function_differs(r, (uintptr_t)host->game.setup, (uintptr_t)r->game.setup, true))
        return "it or the data that it fills has changed";
    if (function_differs(r, (uintptr_t)old->main, (uintptr_t)r->module->main, false) ||
        !host->game.user != !r->game.user)
        return "the types of main's variables have changed";
    if (lti_statics_obstacle(old, r->module, held, SDL_arraysize(held)))
        return "the type of a static variable has changed";
    if ((setup_gives_the_size(host) || r->game.state_hooks.external) && state_may_have_changed(r))
        return "the state's type has changed";
    return NULL;
}

static void keep_data(reload *r)
{
    lti_host *host = r->host;
    const lti_module *old = host->running, *owner = host->set_up;
    uintptr_t user = (uintptr_t)host->game.user;
    host->moved_statics |= lti_statics_carry(old, r->module) > 0;
    if (user >= owner->stack_low && user < owner->stack_high)
        lti_statics_follow_all(old, r->module, user, owner->stack_high);
    r->game.user = lti_pointer(lti_statics_follow(old, r->module, user));
    r->app->level = lti_pointer(lti_statics_follow(old, r->module, (uintptr_t)r->app->level));
    if (setup_gives_the_size(host))
        r->game.state_size = host->game.state_size;
    r->app->game = r->game;
}

static void call_cleanup(void *user)
{
    reload *r = user;
    r->host->game.cleanup(r->app, r->host->game.user);
}

static void call_setup(void *user)
{
    reload *r = user;
    r->ok = lti_options_from_flags(r->app) && lti_app_set_up(r->app);
}

/* As at a start, but with the window, the assets and the run's options as they are. */
static bool set_up_again(reload *r, lti_crash *crash)
{
    lti_host *host = r->host;
    lt_app *app = r->app;
    lt_timeline *timeline = app->timeline;
    if (host->game.state_hooks.hash) /* it must not be called once its data has gone */
        lt_sim_stop_recording(lt_app_sim(app));
    /* Cleanup may read the state, and must not do so through a layout that it is not in. */
    app->timeline = host->of_state == host->running ? timeline : NULL;
    if (host->set_up && host->game.cleanup)
        lti_guard(call_cleanup, r, crash); /* the edit may be the cure for a crash there */

    lti_options options = app->options;
    app->options.count = 0;
    app->timeline = NULL;
    app->game = r->game;
    app->level = NULL;
    app->level_hash = 0;
    bool survived = lti_guard(call_setup, r, crash);
    r->module->options = app->options;
    app->options = options;
    app->timeline = timeline;
    host->set_up = survived ? r->module : NULL;
    host->needs_setup = !survived || !r->ok;
    r->reruns = r->game.state_hooks.external; /* what start built has gone with the rest */
    return survived;
}

static void carry(const void *old_state, void *new_state, void *user)
{
    const reload *r = user;
    const lti_fields *fields = &r->app->fields;
    if (old_state == lt_sim_state(lt_app_sim(r->app)))
        memcpy(new_state, r->carried, fields->size);
    else
        lti_layout_carry(lti_layout_root(r->old_fields.layout, old_state, r->old_fields.size),
                         fields->layout, new_state, fields->size);
}

/* Chooses between keeping the state, carrying it over by name, and playing the input again. */
static void plan_state(reload *r, bool changed)
{
    const lti_fields *old = &r->old_fields, *fields = &r->app->fields;
    if (r->reruns || (!changed && old->size == fields->size)) {
        if (!r->module->symbols)
            remark(r, "The state keeps its bytes, unchecked: restart if its fields have moved.");
        return;
    }
    if (!layouts_are_known(r) || !fields->layout) {
        remark(r, "The state has changed, and its layout is not known.");
        r->reruns = true;
        return;
    }
    r->carried = lt_alloc(fields->size + 1, 1);
    lti_value state = lti_layout_root(old->layout, lt_sim_state(lt_app_sim(r->app)), old->size);
    r->reruns = !r->carried || !lti_layout_carry(state, fields->layout, r->carried, fields->size);
    if (r->reruns)
        remark(r, "The state cannot be carried over: %s.", lt_error());
    else
        remark(r, "The state's fields were carried over by name.");
}

static void swap_rules(void *user)
{
    reload *r = user;
    lt_timeline *timeline = r->app->timeline;
    lt_sim_desc rules = lti_play_describe(r->app).sim;
    r->ok = r->reruns ? lt_timeline_rerun(timeline, &rules)
                      : lt_timeline_replace(timeline, &rules, r->carried ? carry : NULL, r);
}

/* From here on the new build is the game. If it fails, the game halts. */
static bool take_in(reload *r)
{
    lti_host *host = r->host;
    lt_app *app = r->app;
    lti_crash crash;
    keep_what_is_fixed(r);
    bool changed = state_may_have_changed(r), survived = true;
    const char *reason = reason_to_set_up(r);
    if (reason) {
        remark(r, "Setup ran again, as %s.", reason);
        survived = set_up_again(r, &crash);
    } else {
        keep_data(r);
    }
    host->game = app->game;
    host->running = r->module;
    SDL_SetAtomicPointer(&host->stuck_in, r->module);
    host->halted = host->blank = false;

    bool swapped = false;
    if (survived && r->ok) {
        lti_fields_take(app, r->module->layout, changed || !r->old_fields.layout);
        plan_state(r, changed);
        survived = lti_guard(swap_rules, r, &crash);
        /* What can crash in a replacement is a marked loop, which runs once the swap is done. */
        swapped = survived ? r->ok : !r->reruns;
    }
    host->of_state = swapped ? r->module : host->of_state;
    app->fields = swapped ? app->fields : r->old_fields;
    if (survived && r->ok)
        return true;
    char why[LTI_ORDER_SIZE];
    snprintf(why, sizeof why, "The new build cannot run: %s", lt_error());
    lt_timeline_recover(app->timeline);
    lti_host_halt(host, app, !swapped, survived ? why : lti_host_tell_crash(host, &crash));
    return false;
}

static void refuse(reload *r, const lti_crash *crash)
{
    char text[LTI_ORDER_SIZE];
    snprintf(text, sizeof text, "The new build was not loaded: %s",
             crash ? lti_host_tell_crash(r->host, crash) : lt_error());
    lti_host_log_error(text);
    lti_notice_set(&r->app->debug.notice, true, text);
}

void lti_reload(lti_host *host, lt_app *app, const char *path)
{
    int64_t start_ns = lt_now_ns();
    reload r = { .host = host, .app = app, .path = path, .old_fields = app->fields };
    lti_crash crash;
    if (!lti_guard(load, &r, &crash)) {
        refuse(&r, &crash);
    } else if (!r.ok) {
        refuse(&r, r.module && r.module->crashed ? &r.module->crash : NULL);
    } else if (take_in(&r)) {
        if (r.reruns)
            remark(&r, "The run's input was played again from the start.");
        char text[sizeof r.remarks + 64];
        snprintf(text, sizeof text, "Reloaded at tick %lld in %.1f ms.%s",
                 (long long)lt_sim_ticks(lt_app_sim(app)), (double)(lt_now_ns() - start_ns) / 1e6,
                 r.remarks);
        lt_log(LT_LOG_INFO, "%s", text);
        lti_notice_set(&app->debug.notice, false, text);
        lt_timeline_pause(app->timeline, LT_PAUSE_CRASHED, false);
        if (app->display.on_screen)
            SDL_SetWindowTitle(app->display.on_screen, app->game.title);
    }
    lt_free(r.carried);
    lt_loop_forget(app->loop); /* the time that this took is not the game's to catch up on */
}
