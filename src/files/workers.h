// Threads and copies of the process, as posix/ and windows/ each give them.
#ifndef THORP_FILES_WORKERS_H
#define THORP_FILES_WORKERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    THREAD_STACK_BYTES = 8 << 20
};

// A batch scheduler confines a job to some of the machine's cores.
int32_t system_cores(void);
// On a clock that never goes back.
int64_t system_nanoseconds(void);
void system_yield(void);

// These two are NULL on failure. A thread takes no signals.
typedef struct system_thread system_thread;
system_thread *system_thread_start(void (*run)(void *context), void *context);
void system_thread_join(system_thread *thread);

typedef struct system_gate system_gate;
system_gate *system_gate_create(void);
void system_gate_destroy(system_gate *gate);
// Sleeps until `is_ready`, which is asked again after each system_gate_stir.
void system_gate_wait(system_gate *gate, bool (*is_ready)(void *context), void *context);
void system_gate_stir(system_gate *gate);

// A copy of this process, which calls `run` and ends. It shares `size` zeroed bytes with the
// original, which take memory only as they are written.
typedef struct system_copy {
    int64_t number; // 0 once it has ended
    void *shared;
    size_t size;
} system_copy;

// False where there can be none.
bool system_copy_start(system_copy *copy, size_t size, void (*run)(void *context), void *context);
bool system_copy_has_ended(system_copy *copy, bool waits);
// Ends it first, if need be.
void system_copy_free(system_copy *copy);

#endif
