// The actions that take up the tool of a job, and take equipment off.
#ifndef THORP_MIND_EQUIP_ACTIONS_H
#define THORP_MIND_EQUIP_ACTIONS_H

#include "kernel/mechanism.h"

extern const mechanism equip_actions;

#endif
