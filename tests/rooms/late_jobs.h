// Stands in for the threads that rooms can borrow: a job runs only when the test says so.
#ifndef THORP_TESTS_ROOMS_LATE_JOBS_H
#define THORP_TESTS_ROOMS_LATE_JOBS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    LATE_JOBS = 16
};

typedef struct late_job {
    void (*run)(void *job); // NULL once it has run
    void *job;              // NULL for a free place
    bool is_stuck;          // it runs only if it is waited for
} late_job;

typedef struct late_jobs {
    late_job places[LATE_JOBS];
} late_jobs;

static inline void *late_jobs_start(late_jobs *all, void (*run)(void *job), void *job)
{
    for (late_job *j = all->places; j < all->places + LATE_JOBS; j++) {
        if (!j->job) {
            *j = (late_job){run, job, false};
            return j;
        }
    }
    return NULL;
}

static inline void late_job_run(late_job *j)
{
    if (j->run) {
        j->run(j->job);
        j->run = NULL;
    }
}

static inline void late_jobs_run(late_jobs *all)
{
    for (late_job *j = all->places; j < all->places + LATE_JOBS; j++) {
        if (!j->is_stuck) {
            late_job_run(j);
        }
    }
}

static inline void late_jobs_finish(void *context, void *handle)
{
    (void)context;
    late_job_run(handle);
    *(late_job *)handle = (late_job){0};
}

#endif
