// Content that differs from a save's in nothing but goals, so that most creatures can carry on.
#ifndef THORP_SAVE_GOAL_EDITS_H
#define THORP_SAVE_GOAL_EDITS_H

#include "save/reading.h"

bool goal_edits_are_all(save_reader *saved, const thorp_rules *set);
// Interrupts whoever runs a goal that `set` lacks, or defines otherwise.
void goal_edits_interrupt(world *former, const thorp_rules *set);

#endif
