// A plugin that is ready to run: its module, and the functions that Thorp calls.
#ifndef THORP_HOOKS_PLUGIN_H
#define THORP_HOOKS_PLUGIN_H

#include "machine.h"
#include "module.h"
#include "thorp/runtime.h"

enum {
    HOOK_COUNT = THORP_HOOK_TICK + 1
};

// An action or a condition that a plugin defines.
typedef struct entry_point {
    const struct plugin *plugin;
    char name[LONGEST_PLUGIN_NAME + 1];
    bool is_condition;
    uint32_t function, cancel;
} entry_point;

// A function's number is 0 where the plugin has none.
typedef struct plugin {
    const char *name;
    module module;
    machine_code *code;
    uint32_t initialize;
    uint32_t hooks[HOOK_COUNT];
    entry_point entries[MOST_ENTRY_POINTS];
    int32_t entry_count;
} plugin;

// The name that a plugin exports one of the THORP_HOOK values by.
const char *plugin_hook_name(int32_t hook);

// NULL on failure. `refusal` starts zeroed.
plugin *plugin_load(const char *name, const void *bytes, size_t size, thorp_error *refusal);
void plugin_destroy(plugin *p);

// Whether it is 1 to LONGEST_PLUGIN_NAME ASCII letters, digits, underscores and spaces.
bool is_plain_name(const char *name, size_t length);

#endif
