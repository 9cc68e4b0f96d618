// Work that can take long, handed to another thread if the caller lends one. Until it is collected,
// a job's part of its room belongs to that thread.
#include "rooms/state.h"

static void run(void *argument)
{
    job *j = argument;
    j->work(j->room);
    j->done = true;
}

void job_start(job *j, room *r, void (*work)(room *r))
{
    const thorp_rooms_def *def = &r->rooms->def;
    j->room = r;
    j->work = work;
    j->done = false;
    j->running = true;
    j->handle = def->start_job ? def->start_job(def->context, run, j) : NULL;
    if (!j->handle) {
        run(j);
    }
}

bool job_collect(job *j, bool waits)
{
    if (!j->running || !(waits || j->done)) {
        return false;
    }
    const thorp_rooms_def *def = &j->room->rooms->def;
    if (j->handle) {
        def->finish_job(def->context, j->handle);
    }
    j->running = false;
    return true;
}
