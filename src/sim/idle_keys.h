// Keys that are known, but that nothing would read where they stand.
#ifndef THORP_SIM_IDLE_KEYS_H
#define THORP_SIM_IDLE_KEYS_H

#include "rules/rules.h"

// Reports each such key in the content as an error. Content out of a save is left alone.
void idle_keys_lint(reader *r);
// Whether any section, goal, action, condition or scenario has a key of this name.
bool content_knows_key(const rules *r, const char *name);

#endif
