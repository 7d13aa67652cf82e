/* The multimedia class scheduler. Its library is loaded by hand, so that no program has to link it.
 */
#include "loop/priority.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE(WINAPI *join_fn)(LPCWSTR task_name, LPDWORD task_index);
typedef BOOL(WINAPI *leave_fn)(HANDLE task);
typedef void (*any_fn)(void);

lti_priority lti_priority_raise(void)
{
    if (GetThreadPriority(GetCurrentThread()) != THREAD_PRIORITY_NORMAL)
        return (lti_priority){ 0 };
    HMODULE library = LoadLibraryExW(L"avrt.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (!library)
        return (lti_priority){ 0 };
    join_fn join = (join_fn)(any_fn)GetProcAddress(library, "AvSetMmThreadCharacteristicsW");
    DWORD index = 0;
    return (lti_priority){ .thread = GetCurrentThreadId(),
                           .library = library,
                           .task = join ? join(L"Games", &index) : NULL };
}

void lti_priority_restore(const lti_priority *raised)
{
    if (!raised->library || raised->thread != GetCurrentThreadId())
        return;
    leave_fn leave =
        (leave_fn)(any_fn)GetProcAddress(raised->library, "AvRevertMmThreadCharacteristics");
    if (raised->task && leave)
        leave(raised->task);
    FreeLibrary(raised->library);
}
