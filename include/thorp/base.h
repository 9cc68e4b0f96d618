// What every part of Thorp shares: results, errors, memory, threads, cells and bytes.
//
// A def starts with its `size`, so that it can grow: members beyond that size count as zero, and
// those that this version does not know are ignored. A call that can fail answers a missing
// argument with an error, and one that only reads gives its answer for "none".
//
// thorp_error, thorp_cell, thorp_rect and thorp_bytes have no `size`, and never change.
#ifndef THORP_BASE_H
#define THORP_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(THORP_BUILD_DLL)
#define THORP_EXPORT __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define THORP_EXPORT __attribute__((visibility("default")))
#else
#define THORP_EXPORT
#endif

#ifdef __cplusplus
#define THORP_API extern "C" THORP_EXPORT
#else
#define THORP_API THORP_EXPORT
#endif

#if defined(__GNUC__) && !defined(__clang__) && defined(_WIN32)
#define THORP_FORMAT(position) __attribute__((format(gnu_printf, (position), (position) + 1)))
#elif defined(__GNUC__)
#define THORP_FORMAT(position) __attribute__((format(printf, (position), (position) + 1)))
#else
#define THORP_FORMAT(position)
#endif

// What a call that can fail returns. Later versions may add codes.
typedef int32_t thorp_result;
enum thorp_result_code {
    THORP_OK = 0,
    THORP_ERROR_MEMORY = 1,    // the allocator refused
    THORP_ERROR_ARGUMENT = 2,  // the caller passed something that cannot be used
    THORP_ERROR_CONTENT = 3,   // a mod or scenario has errors
    THORP_ERROR_DAMAGED = 4,   // a save or recording is not whole
    THORP_ERROR_VERSION = 5,   // a file needs another version of Thorp, or of the game
    THORP_ERROR_REFUSED = 6,   // a command cannot run
    THORP_ERROR_NOT_FOUND = 7, // no such entity, name or path
    THORP_ERROR_FILE = 8,      // the operating system refused
    THORP_ERROR_CHECK = 9,     // an audit, comparison or expectation failed
    THORP_ERROR_OCCUPIED = 10, // a path holds something that this output may not replace
};

// Filled on failure. Every call accepts NULL in its place.
typedef struct thorp_error {
    thorp_result code;
    char message[508]; // a full sentence in UTF-8
} thorp_error;

// Fills `error` unless it is NULL, and returns `code`: for a callback that fails. The format knows
// %s, %.*s, %c, %d, %lld, %llu, %llx (always 16 digits) and %%, and shows the rest as it stands
// from any other conversion on. A long message is cut between characters. An argument may be the
// error's own message.
THORP_API thorp_result thorp_error_set(thorp_error *error, thorp_result code, const char *format,
                                       ...) THORP_FORMAT(3);

// Works like realloc; a size of 0 frees. All zero means the C library's. Thorp calls it only from
// the thread that called Thorp. Defs hold it by value, so it never gains a member.
typedef struct thorp_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} thorp_allocator;

// One piece of parallel work. `worker` is below thorp_tasks.workers.
typedef void (*thorp_task)(void *work, int32_t index, int32_t worker);

// The host's threads. `run` calls `task` once for each index below `count`, in any order, and
// returns when all are done; calls that overlap in time have different `worker` numbers.
// All zero means one thread. No result depends on it. Like the allocator, it never gains a member.
typedef struct thorp_tasks {
    void (*run)(void *context, thorp_task task, void *work, int32_t count);
    void *context;
    int32_t workers;
} thorp_tasks;

enum thorp_floor_limit {
    THORP_MAX_FLOORS = 64,
    THORP_FLOOR_ROWS = 65536,
};

// A square of the map. x grows eastward and y southward. Beneath the surface, y is the row plus
// THORP_FLOOR_ROWS for each floor down; so it is in a rectangle.
typedef struct thorp_cell {
    int32_t x, y;
} thorp_cell;

typedef struct thorp_rect {
    int32_t x, y, width, height;
} thorp_rect;

// Bytes that Thorp allocated for the caller. A zero byte follows them, so text is a C string.
typedef struct thorp_bytes {
    char *data;
    size_t size;
    thorp_allocator allocator;
} thorp_bytes;

// Frees the bytes and zeroes the struct. Safe on a zeroed one.
THORP_API void thorp_bytes_free(thorp_bytes *bytes);

// "major.minor.patch".
THORP_API const char *thorp_version(void);

#endif
