// A plugin in one world: its machine, its state, and the call that it is in.
#ifndef THORP_HOOKS_INSTANCE_H
#define THORP_HOOKS_INSTANCE_H

#include "plugin.h"

enum {
    FAULT_SIZE = 200
};

// One call into a plugin, and what its imports may reach.
typedef struct call {
    struct instance *instance;
    const thorp_world *world; // NULL in a start function
    thorp_world *changeable;  // NULL in a condition too
    const thorp_event *event;
    const thorp_json *parameters;
    int32_t fuel; // that it used
    char explanation[LONGEST_TEXT + 1];
    // Why it failed, as a clause; empty while all is well. The same on every machine.
    char fault[FAULT_SIZE];
} call;

typedef struct instance {
    const plugin *plugin;
    machine *machine;
    call *call; // the innermost: a command can ask one of the plugin's own conditions

    uint64_t draws; // from the random stream; state, like the machine's memory and globals

    uint64_t stream;     // its key, from the seed and the name
    uint8_t *registers;  // room for the state other than memory, as it is saved
    uint64_t *variables; // room for the globals to go back to after a condition
    writer journal;      // the memory to go back to
    bool starved;        // the computer ran out of memory, so the world cannot go on
} instance;

// instance.c

thorp_result instance_create(const plugin *p, uint64_t seed, const thorp_plugin_state *saved,
                             instance **out, thorp_error *error);
void instance_destroy(instance *in);
void instance_state(instance *in, thorp_plugin_state *out);

// Calls a function that may change things. False if `c->fault` says why it failed.
bool instance_run(call *c, uint32_t function, const uint64_t *arguments, uint64_t *result);
// Calls a condition and undoes all that it did. False after a fault too. The caller holds the lock.
bool instance_ask(call *c, uint32_t function, uint64_t subject);

// Faults are reasons in JSON, with the codes of `thorp reasons`. These make formats for them.
#define REASON(code) REASON_WITH(code, "")
#define REASON_WITH(code, arguments) "{\"code\":\"" code "\"" arguments "}"
#define VALUE ",\"value\":%d"
#define ADDRESS ",\"address\":\"0x%llx\""
#define CALL ",\"call\":\"%s\"" // a plain name, which needs no escapes
#define CAUSE ",\"causes\":[%s]"

// access.c: these return false or NULL once the call has a fault.

bool call_fail(call *c, const char *format, ...) THORP_FORMAT(2);
bool call_charge(call *c, uint64_t fuel);
// Bytes of the plugin's memory. They are paid for, and good until it grows.
uint8_t *call_read(call *c, uint64_t address, uint64_t size);
uint8_t *call_write(call *c, uint64_t address, uint64_t size);
// Copies text that ends with a zero byte, as it is.
bool call_read_string(call *c, uint64_t address, char *buffer, size_t capacity);
// The same for words that people will read: anything but printable UTF-8 becomes "?".
bool call_read_text(call *c, uint64_t address, char buffer[LONGEST_TEXT + 1]);
// Notes what is at an address that a store is about to change, whether or not it is valid.
void call_keep(call *c, uint64_t address, uint64_t size);
// Puts back all that was kept.
void instance_undo(instance *in);

static inline uint32_t gauge(const instance *in, uint32_t which)
{
    return in->plugin->module.own_globals + which;
}

#endif
