/* The levels that are played, which are loaded again whenever Tiled saves one. */
#include "view.h"

/* A recording keeps the option "rules", which those of release 1.0.0 do not have. */
#define RULES_EDITION 2

/* All that is made from one map. */
typedef struct loaded {
    stage stage;
    level level;
    lt_map_art *art;
} loaded;

static bool load(lt_app *app, loaded *made, const char *path)
{
    made->level.is_v1 = lt_app_option(app, "rules") < RULES_EDITION;
    if (load_level(&made->stage, &made->level, path))
        made->art = lt_map_art_create(lt_app_gfx(app), made->stage.map);
    return made->art != NULL;
}

static void unload(loaded *made)
{
    lt_map_art_destroy(made->art);
    free_level(&made->stage, &made->level);
}

static void swap(resources *r, int index, loaded *other)
{
    loaded was = { r->stages[index], r->campaign.levels[index], r->art[index] };
    r->stages[index] = other->stage;
    r->campaign.levels[index] = other->level;
    r->art[index] = other->art;
    *other = was;
}

/* With the hash a replay can tell that a map has been edited since it was recorded. */
static bool give_to_rules(lt_app *app, const resources *r)
{
    uint64_t hash = 0;
    for (int i = 0; i < r->campaign.count; i++)
        hash = lt_hash(hash ^ r->stages[i].map->hash, "", 0);
    return lt_app_set_level(app, &r->campaign, hash);
}

static bool add_level(lt_app *app, resources *r, const char *path)
{
    loaded made = { 0 };
    bool ok = load(app, &made, path);
    swap(r, r->campaign.count++, &made);
    return ok;
}

static bool add_own_level(lt_app *app, resources *r, const char *name)
{
    char *path = lt_asset_path(name);
    bool ok = path && add_level(app, r, path);
    lt_free(path);
    return ok;
}

bool load_campaign(lt_app *app, resources *r)
{
    if (!lt_app_set_option(app, "rules", RULES_EDITION))
        return false;
    const char *chosen = lt_app_option_text(app, "level");
    bool ok = chosen ? add_level(app, r, chosen)
                     : add_own_level(app, r, "assets/platformer/meadow.tmx") &&
                           add_own_level(app, r, "assets/platformer/ruins.tmx");
    return ok && give_to_rules(app, r);
}

/* A map that cannot be played leaves the one before it in place. */
static bool reload(lt_app *app, resources *r, int index)
{
    loaded other = { 0 };
    bool ok = load(app, &other, r->stages[index].map->path);
    if (ok) {
        swap(r, index, &other);
        ok = give_to_rules(app, r);
        if (!ok)
            swap(r, index, &other);
    }
    if (ok && other.stage.map->hash != r->stages[index].map->hash)
        ok = lt_sim_send(lt_app_sim(app), &(lt_message){ .id = MESSAGE_EDITED, .value = index });
    unload(&other);
    return ok;
}

void refresh_campaign(lt_app *app, resources *r)
{
    for (int i = 0; i < r->campaign.count; i++) {
        if (!lt_map_art_refresh(r->art[i], lt_app_assets(app)))
            continue;
        if (reload(app, r, i))
            lt_log(LT_LOG_INFO, "Reloaded %s", r->stages[i].map->path);
        else
            lt_log(LT_LOG_ERROR, "%s", lt_error());
    }
}

void free_campaign(resources *r)
{
    for (int i = 0; i < r->campaign.count; i++)
        unload(&(loaded){ r->stages[i], r->campaign.levels[i], r->art[i] });
}
