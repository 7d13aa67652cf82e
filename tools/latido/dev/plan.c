#include "dev/dev.h"

#include <string.h>

#define PLANS "latido-live"
#define SUFFIX ".plan"

enum {
    MAX_PLAN_SIZE = 1 << 20
};

static bool choose_game(dev_plan *plan, const char *wanted)
{
    char path[DEV_PATH_SIZE], all[1024] = "";
    snprintf(path, sizeof path, "%s/CMakeCache.txt", plan->build_folder);
    if (!SDL_GetPathInfo(path, NULL))
        return lt_fail("%s is not a build folder; make it with: cmake -S . -B %s",
                       plan->build_folder, plan->build_folder);
    snprintf(path, sizeof path, "%s/" PLANS, plan->build_folder);
    int count = 0;
    char **names = SDL_GlobDirectory(path, "*" SUFFIX, 0, &count);
    for (int i = 0; i < count; i++) {
        names[i][strlen(names[i]) - strlen(SUFFIX)] = '\0';
        if (wanted ? strcmp(names[i], wanted) == 0 : count == 1)
            SDL_strlcpy(plan->game, names[i], sizeof plan->game);
        SDL_strlcat(all, i > 0 ? ", " : "", sizeof all);
        SDL_strlcat(all, names[i], sizeof all);
    }
    SDL_free(names);
    if (count == 0)
        return lt_fail("%s has no game to edit: call latido_live() after add_executable() in "
                       "CMakeLists.txt, and run cmake again",
                       plan->build_folder);
    return *plan->game ||
           lt_fail("choose one of the games in %s with --game: %s", plan->build_folder, all);
}

static void read_line(dev_plan *plan, const char *key, const char *value)
{
    if (strcmp(key, "cmake") == 0)
        plan->cmake = value;
    else if (strcmp(key, "config") == 0)
        plan->config = value;
    else if (strcmp(key, "module") == 0)
        plan->module = value;
    else if (strcmp(key, "objects") == 0)
        plan->objects = value;
    else if (strcmp(key, "run") == 0 && plan->run_count < DEV_MAX_WORDS)
        plan->run[plan->run_count++] = value;
    else if (strcmp(key, "watch") == 0 && plan->watched_count < DEV_MAX_FOLDERS)
        plan->watched[plan->watched_count++] = value;
}

bool dev_plan_read(dev_plan *plan, const char *build_folder, const char *game)
{
    *plan = (dev_plan){ .build_folder = build_folder };
    if (!choose_game(plan, game))
        return false;
    char path[DEV_PATH_SIZE];
    snprintf(path, sizeof path, "%s/" PLANS "/%s" SUFFIX, build_folder, plan->game);
    plan->text = lt_file_read(path, MAX_PLAN_SIZE, NULL);
    if (!plan->text)
        return false;
    for (char *line = strtok(plan->text, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        char *space = strchr(line, ' ');
        if (space) {
            *space = '\0';
            read_line(plan, line, space + 1);
        }
    }
    return (plan->cmake && plan->config && plan->module && plan->objects && plan->run_count > 0) ||
           lt_fail("%s: damaged, or from another release of Latido; run cmake again", path);
}
