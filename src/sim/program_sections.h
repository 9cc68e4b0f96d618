// The sections that the core only checks: the steward's plan, and a game's menus and guide.
// Programs read them through thorp_rules_resolved.
#ifndef THORP_SIM_PROGRAM_SECTIONS_H
#define THORP_SIM_PROGRAM_SECTIONS_H

#include "kernel/mechanism.h"

extern const section steward_section, interface_section;

#endif
