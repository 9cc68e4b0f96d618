// What the runtime asks of a language that plugins are written in: WebAssembly, or Lua.
#ifndef THORP_HOOKS_LANGUAGE_H
#define THORP_HOOKS_LANGUAGE_H

#include "hooks/bounds.h"
#include "thorp/json.h"
#include "thorp/runtime.h"

enum {
    HOOK_COUNT = THORP_HOOK_TICK + 1
};

// An action or a condition that a plugin defines.
typedef struct entry_point {
    const struct program *program;
    char name[LONGEST_PLUGIN_NAME + 1];
    bool is_condition;
    uint32_t function, cancel;
} entry_point;

// A loaded plugin begins with this. A function's number is 0 where the plugin has none.
typedef struct program {
    const char *name;
    const struct language *language;
    uint32_t hooks[HOOK_COUNT];
    entry_point entries[MOST_ENTRY_POINTS];
    int32_t entry_count;
} program;

// A plugin's instance in one world begins with this.
typedef struct guest {
    const program *program;
    uint64_t stream; // the key of its random numbers, from the seed and the name
    uint64_t draws;  // from that stream; saved
    bool starved;    // the computer ran out of memory, so the world cannot go on
} guest;

struct call;

typedef struct language {
    // NULL on failure. `refusal` starts zeroed.
    program *(*load)(const char *name, const void *bytes, size_t size, thorp_error *refusal);
    void (*unload)(program *p);
    thorp_result (*create)(const program *p, uint64_t seed, const thorp_plugin_state *saved,
                           guest **out, thorp_error *error);
    void (*destroy)(guest *g);
    void (*state)(guest *g, thorp_plugin_state *out);
    // Calls a function that may change things. An action's `arguments` are the creature, the target
    // and the step; a hook's are NULL. False if the call's `fault` says why it failed.
    bool (*run)(struct call *c, uint32_t function, const uint64_t *arguments, uint64_t *result);
    // Calls a condition, which leaves no trace. False after a fault too. The caller holds the lock.
    bool (*ask)(struct call *c, uint32_t function, uint64_t subject);
    // One thread may hold it more than once.
    void (*lock)(guest *g);
    void (*unlock)(guest *g);
} language;

extern const language wasm_language, lua_language;

// The name that plugins know one of the THORP_HOOK values by.
const char *plugin_hook_name(int32_t hook);
// Whether it is 1 to LONGEST_PLUGIN_NAME ASCII letters, digits, underscores and spaces.
bool is_plain_name(const char *name, size_t length);
guest guest_begin(const program *p, uint64_t seed);

#endif
