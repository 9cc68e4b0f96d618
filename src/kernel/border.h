// What public functions share: the rules as hosts hold them, and the checks at the library's
// border.
#ifndef THORP_KERNEL_BORDER_H
#define THORP_KERNEL_BORDER_H

#include "kernel/world.h"
#include "thorp/runtime.h"

// Raised whenever the same state and commands can lead to a different state.
enum {
    SIMULATION_VERSION = 2
};

// How diagnostics name the content that a save carries.
#define SAVED_CONTENT_FILE "(saved content)"

typedef struct loaded_plugin {
    const char *name;
    int32_t index;     // in the section
    uint64_t checksum; // of its code
    void *plugin;      // the runtime's
} loaded_plugin;

typedef struct plugin_set {
    thorp_runtime_def runtime;
    bool skipped;
    VECTOR(json) files;                     // the code of those in the current mod
    loaded_plugin items[THORP_MAX_PLUGINS]; // in the order of their names
    int32_t count;
} plugin_set;

struct thorp_rules {
    rules rules; // first, so that a section's callbacks can reach the rest
    catalog catalog;
    plugin_set plugins;
    // How many of the catalog's actions and conditions are the host's own. Plugins add the rest.
    int32_t own_actions, own_conditions;
    // The merged content that saves carry, and its hash; set when the rules are finished.
    text merged;
    uint64_t fingerprint;
    bool closed; // thorp_rules_finish has been called, with or without success
};

// THORP_OK if more can be added to the rules.
thorp_result rules_unfinished(const thorp_rules *set, thorp_error *error);

// Checks a caller's def and copies it into one of this version's size.
thorp_result world_def_read(const thorp_world_def *given, thorp_world_def *out, thorp_error *error);
// THORP_OK unless the world is NULL or ran out of memory earlier.
thorp_result world_usable(const world *w, thorp_error *error);

#endif
