// A thread for one job of the rooms. The system then shares the processors out among the rooms.
#ifndef THORP_SOCKET_WORKER_H
#define THORP_SOCKET_WORKER_H

#include "socket/loop.h"

typedef struct worker worker;

// It ends the wait of `loop` when the job is done. NULL if no thread is to be had.
worker *worker_start(event_loop *loop, void (*run)(void *job), void *job);
// Waits for the job, and frees the worker.
void worker_finish(worker *w);

#endif
