/* Keeps a file open until its input ends, as some editors do: others may write to it, not replace it. */
#include <stdio.h>
#include <windows.h>

int wmain(int count, wchar_t **arguments) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE;
    if (count != 2 ||
        CreateFileW(arguments[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) == INVALID_HANDLE_VALUE) {
        return 1;
    }
    fputs("open", stdout);
    fflush(stdout);
    getchar();
    return 0;
}
