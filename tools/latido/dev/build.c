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

static void note_error(dev_build *build, const char *line)
{
    if (*build->error &&
        (starts_with(line, "ninja: ") || starts_with(line, "FAILED: ") || strstr(line, ": *** ")))
        build->error_ended = true;
    bool begins = strstr(line, "error: ") || strstr(line, "CMake Error") ||
                  strstr(line, "undefined reference") || strstr(line, "multiple definition");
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
                if (is_progress(build->line))
                    continue;
                fprintf(stderr, "%s\n", build->line);
                note_error(build, build->line);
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
