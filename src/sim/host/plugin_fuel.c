// The fuel that plugins burn from tick to tick, and the faults that stop them.
//
// Conditions count too, so a step must ask the same ones in the same order everywhere. Indexes keep
// their order for that, and threads give way to one as soon as the order matters.
#include "sim/host/plugin_state.h"
#include "thorp/query.h"

#include <string.h>

enum {
    FULL_SHARES = 8
};

// -1 unless it is running.
static int32_t place_of(const world *w, const char *name)
{
    for (int32_t i = 0; w && name && i < plugins_of(w)->count; i++) {
        const char *own = plugins_of(w)->items[i].name;
        if (own == name || strcmp(own, name) == 0) {
            return instances_of(w)->running[i] ? i : -1;
        }
    }
    return -1;
}

void *thorp_world_plugin(const thorp_world *w, const char *name)
{
    int32_t place = place_of(w, name);
    return place >= 0 && plugin_row_of(w, place)->started ? instances_of(w)->items[place] : NULL;
}

bool thorp_world_charge_plugin(const thorp_world *w, const char *name, int32_t fuel,
                               const char *fault)
{
    int32_t place = place_of(w, name);
    if (place < 0 || !w->stepping) {
        return place >= 0;
    }
    char *stopped = instances_of(w)->faults[place];
    plugin_row *row = plugin_row_of(w, place);
    if (!fault && fuel > THORP_PLUGIN_FUEL_RESERVE - row->spent) {
        fault = PLUGIN_FAULT("reserve-spent");
    }
    if (!*stopped && fault) {
        text reason = text_in(stopped, PLUGIN_FAULT_SIZE);
        text_add(&reason, *fault ? fault : PLUGIN_FAULT("plugin-stopped"));
    } else if (!*stopped) {
        row->spent += max_i32(fuel, 0);
    }
    return !*stopped;
}

// A larger town asks more conditions, and has more time for them. Many plugins share what a few
// get.
static int32_t fuel_for_a_tick(const world *w)
{
    thorp_town town;
    thorp_world_town(w, &town, sizeof town);
    int64_t fuel =
        THORP_PLUGIN_FUEL_PER_TICK + (int64_t)town.population * THORP_PLUGIN_FUEL_PER_CITIZEN;
    return (int32_t)(fuel * FULL_SHARES / max_i32(plugins_of(w)->count, FULL_SHARES));
}

void plugins_refuel(world *w)
{
    for (int32_t i = 0; i < plugins_of(w)->count; i++) {
        plugin_row *row = plugin_row_of(w, i);
        row->spent = row->spent > 0 ? max_i32(row->spent - fuel_for_a_tick(w), 0) : 0;
    }
}

bool plugins_try_threads(world *w, void (*work)(world *w))
{
    int32_t count = plugins_of(w)->count;
    instances *made = instances_of(w);
    int32_t spent[THORP_MAX_PLUGINS] = {0};
    bool stopped[THORP_MAX_PLUGINS] = {0};
    for (int32_t i = 0; i < count; i++) {
        spent[i] = plugin_row_of(w, i)->spent;
        stopped[i] = *made->faults[i] != '\0';
    }
    work(w);
    bool stands = true;
    for (int32_t i = 0; i < count; i++) {
        if (!stopped[i] && *made->faults[i]) {
            *made->faults[i] = '\0';
            stands = false;
        }
    }
    for (int32_t i = 0; !stands && i < count; i++) {
        plugin_row_of(w, i)->spent = spent[i];
    }
    return stands;
}
