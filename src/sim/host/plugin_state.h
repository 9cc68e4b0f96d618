// What a world knows of each of its plugins. A `place` is an index into plugin_set.items.
#ifndef THORP_SIM_HOST_PLUGIN_STATE_H
#define THORP_SIM_HOST_PLUGIN_STATE_H

#include "sim/host/plugins.h"

enum {
    PLUGIN_FAULT_SIZE = 1024
};

#define PLUGIN_FAULT(code) "{\"code\":\"" code "\"}"

typedef struct plugin_row {
    int64_t code; // the checksum of the code that the rest belongs to
    bool started;
    int32_t spent; // of its reserve of fuel
    int32_t disabled_at;
    blob disabled_because; // a reason in JSON
    // The instance holds these. They are here only while a save is read or state is packed.
    blob memory, globals;
} plugin_row;

typedef struct instances {
    void *items[THORP_MAX_PLUGINS];
    bool running[THORP_MAX_PLUGINS];
    bool all_started;
    // Why one has stopped and is about to be disabled. Empty between ticks and commands.
    char faults[THORP_MAX_PLUGINS][PLUGIN_FAULT_SIZE];
} instances;

extern const table plugin_table;

static inline const plugin_set *plugins_of(const world *w)
{
    return &w->def.rules->plugins;
}

static inline instances *instances_of(const world *w)
{
    return world_cache(w, &plugin_mechanism);
}

static inline plugin_row *plugin_row_of(const world *w, int32_t place)
{
    return (plugin_row *)part_of(w, &plugin_table, TOWN_ID) + plugins_of(w)->items[place].index;
}

// plugin_fuel.c

void plugins_refuel(world *w);
// For world.try_threads.
bool plugins_try_threads(world *w, void (*work)(world *w));

#endif
