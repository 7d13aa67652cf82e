#include "shared/tool.h"

#include <windows.h>

#include <shellapi.h>

static char *to_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = lt_alloc((size_t)size + 1, 1);
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* main's own arguments are in a legacy code page, which cannot name every file. */
int main(void)
{
    int argc = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &argc);
    if (!wide) {
        lt_fail("cannot read the command line");
        return tool_failure();
    }
    char **argv = lt_alloc((size_t)argc + 1, sizeof *argv);
    bool converted = argv != NULL;
    for (int i = 0; converted && i < argc; i++) {
        argv[i] = to_utf8(wide[i]);
        converted = argv[i] != NULL;
    }
    LocalFree(wide);

    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = converted ? tool_main(argc, argv) : tool_failure();
    SetConsoleOutputCP(code_page);

    for (int i = 0; argv && i < argc; i++)
        lt_free(argv[i]);
    lt_free(argv);
    return status;
}
