// What a script needs of the system: a lock, and freedom from the host's locale, by which Lua would
// compare texts and write numbers.
#include "script.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

struct gate {
    CRITICAL_SECTION section;
};

struct gate *gate_create(void)
{
    struct gate *g = malloc(sizeof *g);
    if (g) {
        InitializeCriticalSection(&g->section);
    }
    return g;
}

void gate_destroy(struct gate *g)
{
    DeleteCriticalSection(&g->section);
    free(g);
}

void gate_lock(struct gate *g)
{
    EnterCriticalSection(&g->section);
}

void gate_unlock(struct gate *g)
{
    LeaveCriticalSection(&g->section);
}

// msvcrt has no locale for one thread. A host there leaves LC_NUMERIC and LC_CTYPE alone.
void *gate_plain_locale(struct gate *g)
{
    return g;
}

void gate_restore_locale(void *former)
{
    (void)former;
}
#else
#include <locale.h>
#include <pthread.h>

struct gate {
    pthread_mutex_t mutex;
    locale_t plain;
};

struct gate *gate_create(void)
{
    struct gate *g = malloc(sizeof *g);
    locale_t plain = g ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
    if (!plain) {
        free(g);
        return NULL;
    }
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&g->mutex, &recursive);
    pthread_mutexattr_destroy(&recursive);
    g->plain = plain;
    return g;
}

void gate_destroy(struct gate *g)
{
    pthread_mutex_destroy(&g->mutex);
    freelocale(g->plain);
    free(g);
}

void gate_lock(struct gate *g)
{
    pthread_mutex_lock(&g->mutex);
}

void gate_unlock(struct gate *g)
{
    pthread_mutex_unlock(&g->mutex);
}

void *gate_plain_locale(struct gate *g)
{
    return uselocale(g->plain);
}

void gate_restore_locale(void *former)
{
    uselocale(former);
}
#endif
