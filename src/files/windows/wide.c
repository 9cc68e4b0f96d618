#include "files/windows/wide.h"

#include "files/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static const wchar_t long_prefix[] = L"\\\\?\\";
static const wchar_t long_network_prefix[] = L"\\\\?\\UNC\\";

static void *reserve(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block) {
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    }
    return block;
}

static bool starts_with(const wchar_t *text, const wchar_t *start)
{
    return wcsncmp(text, start, wcslen(start)) == 0;
}

wchar_t *wide_text(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = count > 0 ? reserve((size_t)count, sizeof *wide) : NULL;
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    }
    return wide;
}

char *narrow_text(const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size > 0 ? reserve((size_t)size, 1) : NULL;
    if (narrow) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    }
    return narrow;
}

static wchar_t *with_long_prefix(const wchar_t *full)
{
    bool has_prefix = starts_with(full, long_prefix) || starts_with(full, L"\\\\.\\");
    bool is_remote = !has_prefix && starts_with(full, L"\\\\");
    const wchar_t *prefix = has_prefix ? L"" : is_remote ? long_network_prefix : long_prefix;
    const wchar_t *rest = is_remote ? full + 2 : full;
    // A colon after the drive's would name a hidden stream inside another file.
    if (!has_prefix && wcslen(rest) > 2 && wcspbrk(rest + 2, L":*?\"<>|")) {
        SetLastError(ERROR_INVALID_NAME);
        return NULL;
    }
    wchar_t *path = reserve(wcslen(prefix) + wcslen(rest) + 1, sizeof *path);
    if (path) {
        wcscat(wcscpy(path, prefix), rest);
    }
    return path;
}

wchar_t *wide_path(const char *path)
{
    wchar_t *given = wide_text(strcmp(path, "/dev/null") == 0 ? "NUL" : path);
    DWORD count = given ? GetFullPathNameW(given, 0, NULL, NULL) : 0;
    wchar_t *full = count > 0 ? reserve(count, sizeof *full) : NULL;
    wchar_t *result =
        full && GetFullPathNameW(given, count, full, NULL) > 0 ? with_long_prefix(full) : NULL;
    DWORD code = path[0] ? GetLastError() : ERROR_PATH_NOT_FOUND;
    free(given);
    free(full);
    SetLastError(code);
    return result;
}

char *narrow_path(const wchar_t *path)
{
    bool is_remote = starts_with(path, long_network_prefix);
    size_t skipped = is_remote                        ? wcslen(long_network_prefix) - 2
                     : starts_with(path, long_prefix) ? wcslen(long_prefix)
                                                      : 0;
    char *narrow = narrow_text(path + skipped);
    for (char *c = narrow; c && *c; c++) {
        if (*c == '\\' || (is_remote && c == narrow)) {
            *c = '/';
        }
    }
    return narrow;
}

int last_failure(void)
{
    DWORD code = GetLastError();
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    default:
        return code > 0 && code <= UINT16_MAX ? -(int)code : EIO;
    }
}

void system_describe(int failure, char *text, size_t size)
{
    const char *plain =
        failure > 0                                ? strerror(failure)
        : failure == -ERROR_SHARING_VIOLATION      ? "another program has it open"
        : failure == -ERROR_NO_UNICODE_TRANSLATION ? "the path is not UTF-8"
        : failure == -ERROR_INVALID_NAME
            ? "on Windows a name has at most 255 characters, and none of : * ? \" < > |"
            : NULL;
    wchar_t wide[256];
    DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    char *own =
        !plain && FormatMessageW(flags, NULL, (DWORD)-failure, 0, wide, ARRAYSIZE(wide), NULL)
            ? narrow_text(wide)
            : NULL;
    if (plain) {
        (void)snprintf(text, size, "%s", plain);
    } else {
        (void)snprintf(text, size, "%s(Windows error %d)", own ? own : "", -failure);
    }
    free(own);
}
