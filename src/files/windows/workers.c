// Threads on Windows, which cannot copy a process.
#include "files/workers.h"

#include <stdlib.h>
#include <windows.h>

int32_t system_cores(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    // __builtin_popcountll would need libgcc's DLL.
    int count = 0;
    for (; allowed; allowed &= allowed - 1) {
        count++;
    }
    return count;
}

int64_t system_nanoseconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return now.QuadPart / rate.QuadPart * 1000000000 +
           now.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart;
}

void system_yield(void)
{
    SwitchToThread();
}

struct system_thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

static DWORD WINAPI run_thread(void *context)
{
    const system_thread *thread = context;
    thread->run(thread->context);
    return 0;
}

system_thread *system_thread_start(void (*run)(void *context), void *context)
{
    system_thread *thread = malloc(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    *thread = (system_thread){.run = run, .context = context};
    thread->handle = CreateThread(NULL, THREAD_STACK_BYTES, run_thread, thread,
                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread->handle) {
        free(thread);
        return NULL;
    }
    return thread;
}

void system_thread_join(system_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

// Both start as zeroes, and need no freeing.
struct system_gate {
    SRWLOCK lock;
    CONDITION_VARIABLE stirred;
};

system_gate *system_gate_create(void)
{
    return calloc(1, sizeof(system_gate));
}

void system_gate_destroy(system_gate *gate)
{
    free(gate);
}

void system_gate_wait(system_gate *gate, bool (*is_ready)(void *context), void *context)
{
    AcquireSRWLockExclusive(&gate->lock);
    while (!is_ready(context)) {
        SleepConditionVariableSRW(&gate->stirred, &gate->lock, INFINITE, 0);
    }
    ReleaseSRWLockExclusive(&gate->lock);
}

void system_gate_stir(system_gate *gate)
{
    AcquireSRWLockExclusive(&gate->lock);
    WakeAllConditionVariable(&gate->stirred);
    ReleaseSRWLockExclusive(&gate->lock);
}

bool system_copy_start(system_copy *copy, size_t size, void (*run)(void *context), void *context)
{
    (void)copy;
    (void)size;
    (void)run;
    (void)context;
    return false;
}

bool system_copy_has_ended(system_copy *copy, bool waits)
{
    (void)copy;
    (void)waits;
    return true;
}

void system_copy_free(system_copy *copy)
{
    (void)copy;
}
