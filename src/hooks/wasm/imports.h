// The functions that plugins import. include/thorp/plugin/thorp_plugin.h describes them.
#ifndef THORP_HOOKS_IMPORTS_H
#define THORP_HOOKS_IMPORTS_H

#include "base/bytes.h"
#include "instance.h"

// What a call must have for an import to be allowed in it.
typedef enum requirement {
    NEEDS_NOTHING,
    NEEDS_WORLD,
    NEEDS_CHANGE,
} requirement;

typedef struct import {
    const char *name, *signature;
    // After a fault its result is not used.
    uint64_t (*serve)(call *c, const uint64_t *arguments);
    uint32_t cost;
    requirement needs;
} import;

// The helpers come first. NULL past the last.
const import *import_at(uint32_t number);
// False after a fault.
bool import_call(call *c, uint8_t number, const uint64_t *arguments, uint64_t *result);

#endif
