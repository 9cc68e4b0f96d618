// program.manifest makes the code page UTF-8, so the narrow calls do here.
#include "common/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

static UINT former_code_page;
static void (*note_stop)(int number);

static HANDLE handle_of(FILE *file)
{
    return (HANDLE)_get_osfhandle(_fileno(file)); // NOLINT(performance-no-int-to-ptr)
}

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(former_code_page);
}

void prepare_streams(void)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    former_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(stderr), &mode)) {
        SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

static bool is_connected(FILE *stream)
{
    return _fileno(stream) >= 0 && (intptr_t)handle_of(stream) > 0;
}

bool prepare_streams_beside_window(void)
{
    bool has_output = is_connected(stdout), has_errors = is_connected(stderr);
    if (AttachConsole(ATTACH_PARENT_PROCESS)) {
        has_output = has_output || freopen("CONOUT$", "w", stdout);
        has_errors = has_errors || freopen("CONOUT$", "w", stderr);
    }
    if (has_output && has_errors) {
        prepare_streams();
    }
    return has_errors;
}

int terminal_columns(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stderr), &screen) ? screen.dwSize.X : 0;
}

static BOOL WINAPI hear_console(DWORD event)
{
    bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    note_stop(is_key ? SIGINT : SIGTERM);
    if (!is_key) {
        Sleep(INFINITE); // a closing window ends the program when this returns, or in 5 seconds
    }
    return TRUE;
}

void catch_stop_requests(void (*note)(int number))
{
    note_stop = note;
    SetConsoleCtrlHandler(hear_console, TRUE);
}

double peak_megabytes(void)
{
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    return (double)memory.PeakWorkingSetSize / (1024 * 1024);
}

static uint64_t ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32U | time.dwLowDateTime;
}

// stat would give whole seconds, and miss the second of two quick changes.
file_state look_at_file(const char *path)
{
    static const int64_t ticks_per_second = 10000000, seconds_from_1601_to_1970 = 11644473600;
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &facts)) {
        return (file_state){0};
    }
    bool is_folder = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    uint64_t size = (uint64_t)facts.nFileSizeHigh << 32U | facts.nFileSizeLow;
    int64_t written = (int64_t)ticks_of(facts.ftLastWriteTime);
    return (file_state){.is_regular = !is_folder,
                        .is_folder = is_folder,
                        .size = (int64_t)size,
                        .written = {written / ticks_per_second - seconds_from_1601_to_1970,
                                    (long)(written % ticks_per_second * 100)},
                        .version = {ticks_of(facts.ftCreationTime), (uint64_t)written, size}};
}

bool rename_over(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool create_folder(const char *path)
{
    return _mkdir(path) == 0;
}

// This C library's fopen has no "x".
FILE *create_new_file(const char *path)
{
    int descriptor = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, 0600);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

// tmpfile would use the root of the drive, where a user may not write.
FILE *open_scratch_file(void)
{
    static atomic_uint opened;
    char folder[MAX_PATH * 4] = "";
    GetTempPathA(sizeof folder, folder);
    int descriptor = -1;
    do {
        char *path = format_string("%sthorp-%lu-%u.tmp", folder, GetCurrentProcessId(),
                                   atomic_fetch_add(&opened, 1));
        descriptor = _open(
            path, _O_RDWR | _O_CREAT | _O_EXCL | _O_BINARY | _O_TEMPORARY | _O_SHORT_LIVED, 0600);
        free(path);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");
}

// Windows' locks bar reading too, so this one covers a byte that no file reaches.
bool is_locked_by_another(FILE *file)
{
    return !LockFile(handle_of(file), 0, INT32_MAX, 1, 0) && GetLastError() == ERROR_LOCK_VIOLATION;
}

bool map_file(const char *path, size_t least, const char *last_words, thorp_bytes *out)
{
    (void)last_words; // Windows lets nobody cut a mapped file short
    WIN32_FILE_ATTRIBUTE_DATA facts;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &facts)) {
        return false;
    }
    size_t size = (size_t)facts.nFileSizeHigh << 32U | facts.nFileSizeLow;
    FILE *file = size > least ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    HANDLE mapping = CreateFileMappingA(handle_of(file), NULL, PAGE_READONLY, 0, 0, NULL);
    char *data = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
    CloseHandle(mapping);
    fclose(file);
    *out = (thorp_bytes){.data = data, .size = data ? size : 0};
    return data != NULL;
}

void unmap_file(thorp_bytes bytes)
{
    UnmapViewOfFile(bytes.data);
}

int run_filter(char *const *words, FILE *input, FILE *output, bool *succeeded)
{
    // Left to itself, Windows would also run a program of that name from the current folder.
    char program[MAX_PATH * 4];
    const char *folders = getenv("PATH");
    if (!folders || !SearchPathA(folders, words[0], ".exe", sizeof program, program, NULL)) {
        return ENOENT;
    }
    char *line = NULL;
    size_t size = 0;
    FILE *stream = text_open(&line, &size);
    for (char *const *word = words; *word; word++) {
        fprintf(stream, "%s ", *word);
    }
    text_close(stream);
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = handle_of(input),
                          .hStdOutput = handle_of(output),
                          .hStdError = handle_of(stderr)};
    PROCESS_INFORMATION child;
    bool started = CreateProcessA(program, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child);
    free(line);
    if (!started) {
        return ENOEXEC;
    }
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    *succeeded = GetExitCodeProcess(child.hProcess, &status) && status == 0;
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return 0;
}
