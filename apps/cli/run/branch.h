// Two games that went on from one state share an identity. So `--save` gives up a save of its town
// only if the run came from it or passed through it.
#ifndef THORP_CLI_BRANCH_H
#define THORP_CLI_BRANCH_H

#include "support/command.h"
#include "thorp/save.h"

typedef struct branch {
    thorp_bytes held; // the save at stake, if any
    int64_t tick;
    bool passed;  // the run goes on from it
    bool differs; // the run reached that tick in another state
} branch;

// `origin` is the save that the run has loaded, or NULL.
branch branch_watch(const arguments *given, const thorp_bytes *origin);
// Call it between steps, one of which should end at the branch's tick.
void branch_follow(branch *b, const thorp_world *world);
// As write_save. A save that the run is not known to go on from is kept under another name; one
// that it `differs` from stays, and the town is saved beside it.
int branch_save(const branch *b, const arguments *given, const thorp_world *world);

#endif
