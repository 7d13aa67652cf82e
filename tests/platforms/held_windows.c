/* For Windows: saves, and starts a recording's file, while another program holds the files for a
 * moment, as a virus scanner does. */
#include <latido/latido.h>

#include <string.h>
#include <windows.h>

static DWORD WINAPI let_go(void *file)
{
    Sleep(100);
    CloseHandle(file);
    return 0;
}

static bool hold(lt_saves *saves, DWORD sharing)
{
    char path[1024];
    snprintf(path, sizeof path, "%sheld.sav", lt_saves_folder(saves));
    HANDLE file = CreateFileA(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    return (file != INVALID_HANDLE_VALUE &&
            CloseHandle(CreateThread(NULL, 0, let_go, file, 0, NULL))) ||
           lt_fail("cannot hold %s", path);
}

static bool create_and_close(const char *path)
{
    FILE *file = lt_file_create(path);
    return file && fclose(file) == 0;
}

static bool refuses_a_second_writer_at_once(const char *path)
{
    FILE *first = lt_file_create(path);
    if (!first)
        return false;
    ULONGLONG start_ms = GetTickCount64();
    bool refused = !create_and_close(path) && strstr(lt_error(), "already being written");
    bool at_once = GetTickCount64() - start_ms < 500;
    fclose(first);
    return (refused && at_once) || lt_fail("a second writer is not refused at once");
}

static bool save_while_held(lt_app *app, void *user)
{
    (void)user;
    lt_saves *saves = lt_app_saves(app);
    char path[1024], read = 0;
    snprintf(path, sizeof path, "%sheld.sav", lt_saves_folder(saves));
    bool ok = lt_saves_write(saves, "held", 1, "a", 1) && hold(saves, FILE_SHARE_READ) &&
              lt_saves_write(saves, "held", 1, "b", 1) && hold(saves, 0) &&
              lt_saves_read_into(saves, "held", 1, &read, 1) && read == 'b' &&
              hold(saves, FILE_SHARE_READ) && lt_saves_remove(saves, "held") &&
              lt_file_write(path, "damaged", 7) && hold(saves, FILE_SHARE_READ) &&
              lt_saves_read(saves, "held").status == LT_SAVE_DAMAGED;
    ok = ok && create_and_close(path) && hold(saves, FILE_SHARE_READ) && create_and_close(path) &&
         hold(saves, 0) && create_and_close(path) && refuses_a_second_writer_at_once(path) &&
         lt_saves_remove(saves, "held");
    bool same = lt_file_same("new.txt", ".\\NEW.TXT") && !lt_file_same("new.txt", "old.txt") &&
                !lt_file_same("NUL", "NUL") && lt_file_write("old.txt", "", 0) &&
                lt_file_same("old.txt", "./OLD.txt");
    printf("%s\n", !ok ? lt_error() : !same ? "files are mistaken for each other" : "saved");
    return ok;
}

static void quit(void *state, lt_tick *tick)
{
    (void)state;
    lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

int main(int argc, char **argv)
{
    lt_game game = { .title = "Held", .update = quit, .setup = save_while_held };
    return lt_run(&game, argc, argv);
}
