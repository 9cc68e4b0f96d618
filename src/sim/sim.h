// What the public face's files share.
#ifndef THORP_SIM_SIM_H
#define THORP_SIM_SIM_H

#include "world/world.h"

// Raised whenever the same state and commands can lead to a different state.
enum {
    SIMULATION_VERSION = 1
};

// How diagnostics name the content that a save carries.
#define SAVED_CONTENT_FILE "(saved content)"

struct thorp_rules {
    rules rules;
    catalog catalog;
    // The merged content that saves carry, and its hash; set when the rules are finished.
    text merged;
    uint64_t fingerprint;
    bool closed; // thorp_rules_finish has been called, with or without success
};

catalog catalog_of_engine(void);
// THORP_OK if more can be added to the rules.
thorp_result rules_unfinished(const thorp_rules *set, thorp_error *error);

// Checks a caller's def and copies it into one of this version's size.
thorp_result world_def_read(const thorp_world_def *given, thorp_world_def *out, thorp_error *error);
// THORP_OK unless the world is NULL or ran out of memory earlier.
thorp_result world_usable(const world *w, thorp_error *error);
// Fills a caller's struct of another size: extra members are cut off or zeroed.
void copy_out(void *out, size_t out_size, const void *value, size_t size);

#endif
