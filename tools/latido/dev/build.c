/* Runs `cmake --build`, and picks the compiler's words out of what it prints. */
#include "dev/dev.h"

#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool dev_build_start(dev_build *build, const dev_plan *plan, bool with_host)
{
    char module[sizeof plan->game + 16], host[sizeof module], jobs[16];
    snprintf(module, sizeof module, "%s-live", plan->game);
    snprintf(host, sizeof host, "%s-live-host", plan->game);
    snprintf(jobs, sizeof jobs, "%d", SDL_GetNumLogicalCPUCores());
    const char *words[] = { plan->cmake,
                            "--build",
                            plan->build_folder,
                            "--config",
                            *plan->config ? plan->config : "Debug",
                            "--parallel",
                            jobs,
                            "--target",
                            module,
                            with_host ? host : NULL,
                            NULL };
    /* Under `make dev`, these would send the build to a job server that it cannot reach. */
    SDL_UnsetEnvironmentVariable(SDL_GetEnvironment(), "MAKEFLAGS");
    SDL_UnsetEnvironmentVariable(SDL_GetEnvironment(), "MAKELEVEL");
    SDL_PropertiesID how = SDL_CreateProperties();
    SDL_SetPointerProperty(how, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)words);
    SDL_SetNumberProperty(how, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    SDL_SetBooleanProperty(how, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    *build = (dev_build){ .process = SDL_CreateProcessWithProperties(how) };
    bool ok = build->process || lt_fail("cannot run %s: %s", plan->cmake, SDL_GetError());
    SDL_DestroyProperties(how);
    return ok;
}

static bool is_progress(const char *line)
{
    return line[0] == '[' || starts_with(line, "-- ") || starts_with(line, "ninja: no work") ||
           starts_with(line, "Consolidate compiler") || starts_with(line, "Built target");
}

static void take_line(dev_build *build, const char *line)
{
    /* Ninja's report of a failure is followed by the whole command. */
    bool is_command = build->command_follows;
    build->command_follows = starts_with(line, "FAILED: ");
    bool is_the_end = build->command_follows || starts_with(line, "ninja: build stopped") ||
                      strstr(line, ": *** [") || strstr(line, ": *** Waiting");
    build->error_ended |= *build->error && is_the_end;
    if (is_command || is_the_end || is_progress(line))
        return;
    fprintf(stderr, "%s\n", line);
    bool begins = strstr(line, "error: ") || strstr(line, "CMake Error") ||
                  strstr(line, "undefined reference") || strstr(line, "multiple definition") ||
                  strstr(line, ": *** ");
    if (build->error_ended || !(begins || *build->error))
        return;
    SDL_strlcat(build->error, line, sizeof build->error);
    SDL_strlcat(build->error, "\n", sizeof build->error);
}

static void take_output(dev_build *build)
{
    char bytes[4096];
    SDL_IOStream *output = SDL_GetProcessOutput(build->process);
    for (size_t count; (count = SDL_ReadIO(output, bytes, sizeof bytes)) > 0;) {
        for (size_t i = 0; i < count; i++) {
            if (bytes[i] == '\n') {
                build->line[build->line_length] = '\0';
                build->line_length = 0;
                take_line(build, build->line);
            } else if (bytes[i] != '\r' && build->line_length + 1 < sizeof build->line) {
                build->line[build->line_length++] = bytes[i];
            }
        }
    }
}

bool dev_build_poll(dev_build *build, bool *succeeded)
{
    int status = 0;
    bool ended = SDL_WaitProcess(build->process, false, &status);
    take_output(build);
    if (ended) {
        SDL_DestroyProcess(build->process);
        build->process = NULL;
        *succeeded = status == 0;
    }
    return ended;
}

void dev_build_stop(dev_build *build)
{
    if (!build->process)
        return;
    SDL_KillProcess(build->process, false);
    SDL_WaitProcess(build->process, true, NULL);
    SDL_DestroyProcess(build->process);
    build->process = NULL;
}

void dev_build_forget(const dev_plan *plan, SDL_Time since)
{
    char own[sizeof plan->game + 16], path[2 * DEV_PATH_SIZE];
    snprintf(own, sizeof own, "%s-live", plan->game);
    char **names = SDL_GlobDirectory(plan->objects, NULL, 0, NULL);
    for (char **name = names; name && *name; name++) {
        const char *ending = strrchr(*name, '.');
        SDL_PathInfo info;
        snprintf(path, sizeof path, "%s/%s", plan->objects, *name);
        if (starts_with(*name, own) && ending &&
            (strcmp(ending, ".o") == 0 || strcmp(ending, ".obj") == 0) &&
            SDL_GetPathInfo(path, &info) && info.modify_time >= since)
            SDL_RemovePath(path);
    }
    SDL_free((void *)names);
}
