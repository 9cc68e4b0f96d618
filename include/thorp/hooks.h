// The runtime for Lua scripts and WebAssembly plugins. Link with libthorp_hooks, which is static.
#ifndef THORP_HOOKS_H
#define THORP_HOOKS_H

#include "thorp/runtime.h"

// Call it before thorp_rules_finish. The plugins of the rules' mods, save or recording then run in
// every world under those rules. The runtime uses the C library's memory. A build without Lua
// refuses content with scripts, and one without wabt content with WebAssembly.
THORP_API thorp_result thorp_rules_enable_plugins(thorp_rules *rules, thorp_error *error);

#endif
