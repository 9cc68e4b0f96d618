// Plugins: their code in the content, and their instances in a world.
#ifndef THORP_SIM_HOST_PLUGINS_H
#define THORP_SIM_HOST_PLUGINS_H

#include "kernel/border.h"

#define PLUGIN_LOG_EVENT "plugin_log"

// The definition of a plugin.
typedef struct plugin_code {
    const uint8_t *bytes;
    size_t size;
} plugin_code;

// plugin_code.c

extern const section plugin_section;

// Takes a file that is a plugin, and returns false for any other.
bool plugins_take_file(thorp_rules *set, const char *path, const void *bytes, size_t size);
// Defines the plugins of the mod that ends. Only now is its name certain.
void plugins_end_mod(thorp_rules *set);
// Whether a plugin made the rules fail. If so, it leaves out the errors that follow from that.
bool plugins_explain_failure(thorp_rules *set, thorp_error *error);
void plugins_unload(thorp_rules *set);
// Writes `plugin "festival" of the mod "harvest"`.
void plugin_say(text *out, const char *name);

// plugins.c

// The first comes early, since restoring the others can ask a plugin's condition. The second comes
// last, so that its table renumbers no other.
extern const mechanism plugin_mechanism, plugin_state_mechanism;

static inline bool has_plugins(const world *w)
{
    return w->def.rules->plugins.count > 0;
}

// Calls the start hooks that are due.
void plugins_start(world *w);
// Calls the hooks for the events from `first_event` on, the hour and the tick.
void plugins_end_tick(world *w, int32_t first_event);
// Calls the hooks for the events of a command that was given between steps.
void plugins_end_command(world *w, int32_t first_event);

#endif
