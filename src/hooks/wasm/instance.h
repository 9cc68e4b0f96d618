// A plugin in one world: its machine, its state, and the call that it is in.
#ifndef THORP_HOOKS_INSTANCE_H
#define THORP_HOOKS_INSTANCE_H

#include "hooks/call.h"
#include "plugin.h"

typedef struct instance {
    guest guest;
    const plugin *plugin;
    machine *machine;
    call *call; // the innermost: a command can ask one of the plugin's own conditions

    uint8_t *registers;  // room for the state other than memory, as it is saved
    uint64_t *variables; // room for the globals to go back to after a condition
    writer journal;      // the memory to go back to
} instance;

static inline instance *instance_of(const call *c)
{
    return (instance *)c->guest;
}

// access.c: these return false or NULL once the call has a fault.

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
