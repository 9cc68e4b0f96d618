// The system's side of the library, on Windows.
#include "files/system.h"

#include "files/path.h"
#include "files/windows/wide.h"

#include <aclapi.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sddl.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LONGEST_PATH = 32768,
    // Virus scanners and indexers hold a fresh file for a moment.
    MOST_TRIES = 40,
    MILLISECONDS_BETWEEN_TRIES = 25,
};

const char system_data_variable[] = "%LOCALAPPDATA%";

static int outcome(bool worked)
{
    return worked ? 0 : last_failure();
}

static bool waits_for_release(int failure, int *tries)
{
    bool waits = failure == -ERROR_SHARING_VIOLATION && ++*tries < MOST_TRIES;
    if (waits) {
        Sleep(MILLISECONDS_BETWEEN_TRIES);
    }
    return waits;
}

// Windows has no names for the standard streams, so they go by POSIX's. -1 for any other path.
static int stream_named(const char *path)
{
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int i = 0; i < (int)ARRAYSIZE(names); i++) {
        if (strcmp(path, names[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

static int open_handle(const char *path, DWORD access, DWORD disposition,
                       SECURITY_ATTRIBUTES *security, HANDLE *out)
{
    wchar_t *wide = wide_path(path);
    if (!wide) {
        return last_failure();
    }
    int failure = 0;
    int tries = 0;
    do {
        *out = CreateFileW(wide, access, SHARE_ALL, security, disposition,
                           FILE_FLAG_BACKUP_SEMANTICS, NULL);
        failure = outcome(*out != INVALID_HANDLE_VALUE);
    } while (waits_for_release(failure, &tries));
    free(wide);
    return failure;
}

static int look_at_handle(HANDLE handle, node *out)
{
    DWORD type = GetFileType(handle);
    *out = (node){.type = type == FILE_TYPE_CHAR ? NODE_CHARACTERS : NODE_OTHER,
                  .device = UINT64_MAX,
                  .number = (uintptr_t)handle};
    BY_HANDLE_FILE_INFORMATION facts;
    if (type != FILE_TYPE_DISK) {
        return type == FILE_TYPE_UNKNOWN ? EBADF : 0;
    }
    if (!GetFileInformationByHandle(handle, &facts)) {
        return last_failure();
    }
    *out = (node){facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? NODE_FOLDER : NODE_FILE,
                  (uint64_t)facts.nFileSizeHigh << 32U | facts.nFileSizeLow,
                  facts.dwVolumeSerialNumber,
                  (uint64_t)facts.nFileIndexHigh << 32U | facts.nFileIndexLow};
    return 0;
}

// Such as NUL, CON or a named pipe. Opening one to look at it could use up its connection.
static bool is_device(const char *path)
{
    wchar_t *wide = wide_path(path);
    bool device = wide && wide[2] == L'.' && !wcschr(wide, L':');
    free(wide);
    return device;
}

int system_look(const char *path, node *out)
{
    *out = (node){.type = NODE_CHARACTERS};
    if (stream_named(path) >= 0) {
        return system_look_at(stream_named(path), out);
    }
    if (is_device(path)) {
        return 0;
    }
    HANDLE handle = NULL;
    int failure = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, NULL, &handle);
    if (!failure) {
        failure = look_at_handle(handle, out);
        CloseHandle(handle);
    }
    return failure;
}

int system_look_at(int descriptor, node *out)
{
    return look_at_handle(handle_of(descriptor), out);
}

bool system_name_is_taken(const char *path)
{
    wchar_t *wide = wide_path(path);
    bool taken = wide && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES;
    free(wide);
    return taken;
}

bool system_names_match(const char *a, const char *b)
{
    wchar_t *first = wide_path(a);
    wchar_t *second = wide_path(b);
    bool match = first && second && CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
    free(first);
    free(second);
    return match;
}

int system_follow_links(const char *path, bool exists, char **followed, int *descriptor)
{
    bool is_stream = stream_named(path) >= 0;
    if (is_stream) {
        *descriptor = stream_named(path);
    }
    *followed = exists && !is_stream && !is_device(path) ? system_real_path(path) : NULL;
    *followed = *followed ? *followed : strdup(path);
    return *followed ? 0 : ENOMEM;
}

char *system_real_path(const char *path)
{
    HANDLE handle = NULL;
    if (is_device(path) || open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, NULL, &handle)) {
        return NULL;
    }
    wchar_t *wide = calloc(LONGEST_PATH, sizeof *wide);
    bool known = wide && GetFinalPathNameByHandleW(handle, wide, LONGEST_PATH, 0) > 0;
    char *real = known ? narrow_path(wide) : NULL;
    CloseHandle(handle);
    free(wide);
    return real;
}

static int take_all(HANDLE search, WIN32_FIND_DATAW *found,
                    int (*take)(void *context, const char *name), void *context)
{
    do {
        char *name = narrow_text(found->cFileName);
        int failure = name ? take(context, name) : ENOMEM;
        free(name);
        if (failure) {
            return failure;
        }
    } while (FindNextFileW(search, found));
    return outcome(GetLastError() == ERROR_NO_MORE_FILES);
}

int system_list(const char *folder, int (*take)(void *context, const char *name), void *context)
{
    char *inside = path_join(folder, "_");
    wchar_t *everything = inside ? wide_path(inside) : NULL;
    int failure = inside ? outcome(everything) : ENOMEM;
    if (everything) {
        everything[wcslen(everything) - 1] = L'*';
        WIN32_FIND_DATAW found;
        HANDLE search = FindFirstFileW(everything, &found);
        if (search == INVALID_HANDLE_VALUE) {
            failure = outcome(GetLastError() == ERROR_FILE_NOT_FOUND); // as in an empty drive
        } else {
            failure = take_all(search, &found, take, context);
            FindClose(search);
        }
    }
    free(inside);
    free(everything);
    return failure;
}

static int open_descriptor(const char *path, DWORD access, DWORD disposition,
                           SECURITY_ATTRIBUTES *security, int *descriptor)
{
    HANDLE handle = NULL;
    int failure = open_handle(path, access, disposition, security, &handle);
    *descriptor = failure ? -1 : _open_osfhandle((intptr_t)handle, _O_NOINHERIT);
    if (!failure && *descriptor < 0) {
        CloseHandle(handle);
        return EMFILE;
    }
    return failure;
}

int system_open(const char *path, bool for_writing, int *descriptor)
{
    return stream_named(path) >= 0
               ? system_duplicate(stream_named(path), descriptor)
               : open_descriptor(path, for_writing ? GENERIC_WRITE : GENERIC_READ, OPEN_EXISTING,
                                 NULL, descriptor);
}

int system_duplicate(int original, int *descriptor)
{
    *descriptor = _dup(original);
    if (*descriptor < 0) {
        return errno;
    }
    SetHandleInformation(handle_of(*descriptor), HANDLE_FLAG_INHERIT, 0);
    _setmode(*descriptor, _O_BINARY);
    return 0;
}

int system_create(const char *path, const char *model, int *descriptor)
{
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    HANDLE former = NULL;
    // This fails harmlessly where there are no permissions.
    if (model && open_handle(model, READ_CONTROL, OPEN_EXISTING, NULL, &former) == 0) {
        GetSecurityInfo(former, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, NULL, NULL, NULL, NULL,
                        &security.lpSecurityDescriptor);
        CloseHandle(former);
    }
    int failure = open_descriptor(path, GENERIC_WRITE, CREATE_NEW, &security, descriptor);
    LocalFree(security.lpSecurityDescriptor);
    return failure;
}

int system_check_writable(const char *path)
{
    if (is_device(path)) {
        return 0;
    }
    // Asking to delete it finds a program that would stand in the way of the rename.
    HANDLE handle = NULL;
    int failure = open_handle(path, GENERIC_WRITE | DELETE, OPEN_EXISTING, NULL, &handle);
    if (!failure) {
        // Wine lets root open a read-only file.
        BY_HANDLE_FILE_INFORMATION facts = {0};
        GetFileInformationByHandle(handle, &facts);
        failure = facts.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? EACCES : 0;
        CloseHandle(handle);
    }
    return failure;
}

int system_check_open_for_writing(int descriptor)
{
    return descriptor == stream_named("/dev/stdin") ? EBADF : 0;
}

int system_sync(int descriptor)
{
    return outcome(FlushFileBuffers(handle_of(descriptor)));
}

int system_replace(const char *from, const char *to, const char *folder)
{
    (void)folder;
    wchar_t *source = wide_path(from);
    wchar_t *target = source ? wide_path(to) : NULL;
    int failure = 0;
    int tries = 0;
    do {
        failure =
            outcome(target && MoveFileExW(source, target,
                                          MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
        // The permission was checked, and this is also how Windows says that the file is open.
        failure = failure == EACCES ? -ERROR_SHARING_VIOLATION : failure;
    } while (waits_for_release(failure, &tries));
    free(source);
    free(target);
    return failure;
}

void system_remove(const char *path)
{
    wchar_t *wide = wide_path(path);
    if (wide) {
        DeleteFileW(wide);
    }
    free(wide);
}

int system_make_private_folder(const char *path)
{
    // All rights for the system and the owner, handed down; none taken over from above.
    static const wchar_t rights[] = L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;S-1-3-4)";
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    wchar_t *wide = wide_path(path);
    int failure = outcome(wide &&
                          ConvertStringSecurityDescriptorToSecurityDescriptorW(
                              rights, SDDL_REVISION_1, &security.lpSecurityDescriptor, NULL) &&
                          CreateDirectoryW(wide, &security));
    LocalFree(security.lpSecurityDescriptor);
    free(wide);
    return failure;
}

char *system_variable(const char *name)
{
    wchar_t *key = wide_text(name);
    wchar_t *wide = calloc(LONGEST_PATH, sizeof *wide);
    bool is_set = key && wide && GetEnvironmentVariableW(key, wide, LONGEST_PATH) > 0;
    char *value = is_set ? narrow_text(wide) : NULL;
    free(key);
    free(wide);
    return value;
}

char *system_program_path(void)
{
    wchar_t *wide = calloc(LONGEST_PATH, sizeof *wide);
    char *path = wide && GetModuleFileNameW(NULL, wide, LONGEST_PATH) ? narrow_path(wide) : NULL;
    free(wide);
    return path;
}

char *system_data_folder(void)
{
    return system_variable("LOCALAPPDATA");
}

char *system_shared_folders(void)
{
    return NULL;
}
