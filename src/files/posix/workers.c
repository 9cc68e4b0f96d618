// Threads and copies of the process, on POSIX.
#include "files/workers.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

enum {
    MOST_DESCRIPTORS = 16384
};

int32_t system_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    return (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

int64_t system_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void system_yield(void)
{
    sched_yield();
}

struct system_thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

static void *run_thread(void *context)
{
    const system_thread *thread = context;
    thread->run(thread->context);
    return NULL;
}

system_thread *system_thread_start(void (*run)(void *context), void *context)
{
    system_thread *thread = malloc(sizeof *thread);
    pthread_attr_t attributes;
    if (!thread || pthread_attr_init(&attributes) != 0) {
        free(thread);
        return NULL;
    }
    *thread = (system_thread){.run = run, .context = context};
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    // A fault stays its own, so that the host's handler can report it.
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int failure = pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    if (failure) {
        free(thread);
        return NULL;
    }
    return thread;
}

void system_thread_join(system_thread *thread)
{
    pthread_join(thread->handle, NULL);
    free(thread);
}

struct system_gate {
    pthread_mutex_t lock;
    pthread_cond_t stirred;
};

system_gate *system_gate_create(void)
{
    system_gate *gate = malloc(sizeof *gate);
    if (gate) {
        pthread_mutex_init(&gate->lock, NULL);
        pthread_cond_init(&gate->stirred, NULL);
    }
    return gate;
}

void system_gate_destroy(system_gate *gate)
{
    pthread_cond_destroy(&gate->stirred);
    pthread_mutex_destroy(&gate->lock);
    free(gate);
}

void system_gate_wait(system_gate *gate, bool (*is_ready)(void *context), void *context)
{
    pthread_mutex_lock(&gate->lock);
    while (!is_ready(context)) {
        pthread_cond_wait(&gate->stirred, &gate->lock);
    }
    pthread_mutex_unlock(&gate->lock);
}

void system_gate_stir(system_gate *gate)
{
    pthread_mutex_lock(&gate->lock);
    pthread_cond_broadcast(&gate->stirred);
    pthread_mutex_unlock(&gate->lock);
}

bool system_copy_start(system_copy *copy, size_t size, void (*run)(void *context), void *context)
{
    void *shared =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (shared == MAP_FAILED) {
        return false;
    }
    *copy = (system_copy){.shared = shared, .size = size};
    pid_t child = fork();
    if (child == 0) {
        // Or it would hold the original's locks and ports after that has let go of them.
        for (int descriptor = STDERR_FILENO + 1; descriptor < MOST_DESCRIPTORS; descriptor++) {
            close(descriptor);
        }
        run(context);
        _exit(0);
    }
    if (child < 0) {
        system_copy_free(copy);
        return false;
    }
    copy->number = child;
    return true;
}

// A host that collects all its children itself leaves none to wait for, which counts as ended too.
bool system_copy_has_ended(system_copy *copy, bool waits)
{
    while (copy->number) {
        pid_t ended = waitpid((pid_t)copy->number, NULL, waits ? 0 : WNOHANG);
        if (ended == 0) {
            return false;
        }
        copy->number = ended < 0 && errno == EINTR ? copy->number : 0;
    }
    return true;
}

void system_copy_free(system_copy *copy)
{
    if (!system_copy_has_ended(copy, false)) {
        kill((pid_t)copy->number, SIGKILL);
        (void)system_copy_has_ended(copy, true);
    }
    if (copy->shared) {
        munmap(copy->shared, copy->size);
    }
    *copy = (system_copy){0};
}
