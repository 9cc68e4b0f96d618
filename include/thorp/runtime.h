// Plugins, as the core sees them: code that content carries, and a runtime that runs it.
//
// The core keeps each plugin's code and state in saves and digests, and says when it runs. It reads
// neither. thorp/hooks.h has the runtime for Lua and WebAssembly; this header is for another.
// A runtime is part of the simulation, and must give the same results on every machine.
#ifndef THORP_RUNTIME_H
#define THORP_RUNTIME_H

#include "thorp/world.h"

enum {
    THORP_MAX_PLUGINS = 32,
    THORP_PLUGIN_MAX_CODE = 1 << 20, // bytes
    // Every call draws on a plugin's reserve of fuel, and each tick puts some back. A unit is about
    // one instruction. More than eight plugins share what eight would get back.
    THORP_PLUGIN_FUEL_RESERVE = 50000000,
    THORP_PLUGIN_FUEL_PER_TICK = 20000,
    THORP_PLUGIN_FUEL_PER_CITIZEN = 2, // more in each tick
};

// When a plugin is called. Plugins take their turns in the byte order of their names. Later
// versions may add hooks, which a runtime passes over.
enum {
    THORP_HOOK_START = 0, // before any other, and again after the content has changed
    THORP_HOOK_EVENT = 1, // for each event, once its tick or its command has ended
    THORP_HOOK_HOUR = 2,  // after the events of a tick that ends on the hour
    THORP_HOOK_TICK = 3,  // after every tick
};

// All that a plugin remembers, in two parts of at most THORP_CHUNK_MAX_SIZE bytes. It never
// gains a member.
typedef struct thorp_plugin_state {
    const void *memory, *globals;
    size_t memory_size, globals_size;
} thorp_plugin_state;

// Start from thorp_runtime_def_init. Every callback is required. A failure's message
// is a clause in lower case, which Thorp puts after the names of the plugin and its mod.
typedef struct thorp_runtime_def {
    uint32_t size;
    void *context;
    // Prepares a plugin during thorp_rules_finish, and may register actions and conditions. `name`
    // is "MOD/FILE" and lives as long as the rules. The worlds of those rules share `plugin`.
    // A script's `code` is "--[[lua]]" and then its text.
    thorp_result (*load)(void *context, thorp_rules *rules, const char *name, const void *code,
                         size_t size, void **plugin, thorp_error *error);
    void (*unload)(void *plugin);
    // Makes one world's instance: afresh if `saved` is NULL, or else from bytes that may be
    // damaged. A script is also offered what other code of its name has saved, and may refuse it.
    thorp_result (*create)(const void *plugin, uint64_t seed, const thorp_plugin_state *saved,
                           void **instance, thorp_error *error);
    void (*destroy)(void *instance);
    // Asked only for a save or a digest. The bytes are not copied, and are read before any call.
    void (*state)(void *instance, thorp_plugin_state *out);
    // `event` is NULL but for THORP_HOOK_EVENT. The only failure is THORP_ERROR_MEMORY: a plugin's
    // own goes to thorp_world_charge_plugin.
    thorp_result (*call)(void *instance, thorp_world *world, int32_t hook,
                         const thorp_event *event);
} thorp_runtime_def;

// `size` is sizeof *def.
THORP_API void thorp_runtime_def_init(thorp_runtime_def *def, size_t size);
// Call it before thorp_rules_finish, which refuses content with plugins if there is no runtime.
// The def is copied.
THORP_API thorp_result thorp_rules_set_runtime(thorp_rules *rules, const thorp_runtime_def *def,
                                               thorp_error *error);
// Passes over the plugin files that are added from now on. A save's plugins are not files.
THORP_API void thorp_rules_skip_plugins(thorp_rules *rules);

// The instance of a plugin in this world; NULL before its start hook, or if it is disabled or
// absent.
THORP_API void *thorp_world_plugin(const thorp_world *world, const char *name);
// Reports a call into a plugin, and returns whether it may still run. Ask with a `fuel` of 0 before
// an action or a condition. A `fault`, unless it is NULL, stops the plugin,
// and so does an empty reserve. It is then disabled within that tick or command. What is reported
// outside of those, as for an explanation, does not count. One thread at a time for each plugin.
// A fault is a clause in lower case, or better a "because" in JSON (see thorp/reasons.h), which
// keeps prose out of saves. So are the explanations of a runtime's conditions, and its plugins'
// failures to start.
THORP_API bool thorp_world_charge_plugin(const thorp_world *world, const char *name, int32_t fuel,
                                         const char *fault);
// From a callback: adds a copy of an event at this tick. Its type must contain a colon, as the
// engine's never do, or be "plugin_log", which only the host hears. `size` is sizeof *event.
THORP_API thorp_result thorp_world_post_event(thorp_world *world, const thorp_event *event,
                                              size_t size, thorp_error *error);

#endif
