// The interpreter, behind plain C. Nothing else knows of wabt.
#ifndef THORP_HOOKS_MACHINE_H
#define THORP_HOOKS_MACHINE_H

#include "thorp/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MACHINE_MOST_ARGUMENTS = 4 // of an import
};

// A validated module, which any number of machines on any threads can share.
typedef struct thorp_machine_code machine_code;
// The tags have a prefix because C++ puts them into names that the linker sees.
typedef struct thorp_machine machine;

// How a call ended.
typedef enum machine_end {
    MACHINE_RETURNED,
    MACHINE_STARVED, // the computer ran out of memory
    MACHINE_UNREACHABLE,
    MACHINE_BAD_ADDRESS,
    MACHINE_BAD_DIVISION,
    MACHINE_BAD_CALL,
    MACHINE_OTHER_TRAP,
} machine_end;

// Carries out an import, or returns false to trap. An i32 is in the low half of its 64 bits.
typedef bool (*machine_host)(void *context, uint32_t import, const uint64_t *arguments,
                             uint64_t *result);

// NULL on failure.
machine_code *machine_compile(const uint8_t *bytes, size_t size, thorp_error *refusal);
void machine_code_destroy(machine_code *code);

// NULL when memory ran out.
machine *machine_create(const machine_code *code, machine_host host, void *context);
void machine_destroy(machine *m);

// The host may make one further call from within an import.
machine_end machine_call(machine *m, uint32_t function, const uint64_t *arguments,
                         uint64_t *result);
// It moves when it grows.
uint8_t *machine_memory(machine *m, size_t *size);
// False when memory ran out.
bool machine_grow(machine *m, uint32_t pages);
uint64_t machine_global(const machine *m, uint32_t index);
void machine_set_global(machine *m, uint32_t index, uint64_t bits);

// For callers that may be on several threads. A thread that holds the lock can take it again.
void machine_lock(machine *m);
void machine_unlock(machine *m);

#ifdef __cplusplus
}
#endif

#endif
