// Definitions as the engine understood them, for thorp_rules_resolved.
#ifndef THORP_SIM_RESOLVED_H
#define THORP_SIM_RESOLVED_H

#include "kernel/border.h"

// Fills in `resolved` for every named section of rules that were read without error.
void resolve_definitions(thorp_rules *set);

#endif
