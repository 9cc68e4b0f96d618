// Changes the mods folder whole or not at all.
//
// All is prepared in a hidden folder beside the mods. Renaming that folder commits the change, and
// what it then holds says what is left to do, so that whoever comes next can finish it.
#ifndef THORP_MODS_CHANGE_H
#define THORP_MODS_CHANGE_H

#include "mods/release.h"

typedef struct change {
    job *job;
    const char *work;
    int lock; // a descriptor of the mods folder, or -1
    int scratch_count, step_count;
    bool made_folder;
} change;

// Locks the folder, and finishes or clears away what an earlier change left. change_end follows.
bool change_begin(change *c, job *j);
// A new path to download or unpack into.
const char *change_scratch(change *c);
// These add a step. Steps are taken in order. `keep` moves what was there into ".replaced".
void change_put(change *c, const release *staged, bool keep);
void change_remove(change *c, const char *folder, bool keep);
// Commits, unless the job has failed or is a dry run, and unlocks.
void change_end(change *c);

// For a call that only reads: finishes or clears away a change whose program has died.
void change_recover(job *j);

#endif
