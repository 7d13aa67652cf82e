/* probe.exe GAME: writes to probe.txt a colour of the game's icon, as Explorer would load it, and
 * the second line's first word of what `GAME --help` prints to the console that starts it. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char **argv)
{
    FILE *out = fopen("probe.txt", "w");
    HICON icon = NULL;
    ICONINFO parts;
    if (argc != 2 || !out)
        return 2;
    if (ExtractIconExA(argv[1], 0, &icon, NULL, 1) == 1 && GetIconInfo(icon, &parts)) {
        HDC canvas = CreateCompatibleDC(NULL);
        SelectObject(canvas, parts.hbmColor);
        COLORREF c = GetPixel(canvas, 8, 16);
        fprintf(out, "icon %02x%02x%02x\n", GetRValue(c), GetGValue(c), GetBValue(c));
    }

    FreeConsole();
    AllocConsole();
    char command[] = "game --help", word[7] = "";
    STARTUPINFOA start = { .cb = sizeof start };
    PROCESS_INFORMATION game;
    if (!CreateProcessA(argv[1], command, NULL, NULL, FALSE, 0, NULL, NULL, &start, &game))
        return 1;
    WaitForSingleObject(game.hProcess, 60000);
    HANDLE screen = CreateFileA("CONOUT$", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                OPEN_EXISTING, 0, NULL);
    DWORD count = 0;
    ReadConsoleOutputCharacterA(screen, word, sizeof word - 1, (COORD){ 0, 1 }, &count);
    fprintf(out, "console %s\n", word);
    return fclose(out);
}
