// The runtime for WebAssembly plugins. Link with libthorp_hooks, which is only a static library.
#ifndef THORP_HOOKS_H
#define THORP_HOOKS_H

#include "thorp/runtime.h"

// Call it before thorp_rules_finish. The plugins of the rules' mods, save or recording then run in
// every world under those rules. The runtime uses the C library's memory. In a build without wabt
// this does nothing, so that content with plugins is refused and other content works.
THORP_API thorp_result thorp_rules_enable_plugins(thorp_rules *rules, thorp_error *error);

#endif
