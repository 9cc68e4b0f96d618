#include "socket/worker.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    STACK_SIZE = 2 << 20 // systems give from 128 KiB to 8 MiB
};

struct worker {
    pthread_t thread;
    event_loop *loop;
    void (*run)(void *job);
    void *job;
};

static void *work(void *context)
{
    const worker *w = context;
    w->run(w->job);
    lws_cancel_service(w->loop->context);
    return NULL;
}

worker *worker_start(event_loop *loop, void (*run)(void *job), void *job)
{
    pthread_attr_t attributes;
    worker *w = malloc(sizeof *w);
    if (!w || pthread_attr_init(&attributes) != 0) {
        free(w);
        return NULL;
    }
    *w = (worker){.loop = loop, .run = run, .job = job};
    (void)pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int failure = pthread_create(&w->thread, &attributes, work, w);
    pthread_attr_destroy(&attributes);
    if (failure) {
        free(w);
        return NULL;
    }
    return w;
}

void worker_finish(worker *w)
{
    pthread_join(w->thread, NULL);
    free(w);
}
