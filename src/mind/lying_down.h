// Where to lie down out of doors: not on someone else, and not against a burning wall.
#ifndef THORP_MIND_LYING_DOWN_H
#define THORP_MIND_LYING_DOWN_H

#include "mind/action.h"

// Sets out for the nearest fit cell. False if it stands on one, or cannot move. Others count as
// lying where they are, or are going, if they are at an action of the kind `resting`.
bool lying_down_move_on(world *w, creature *c, const action_kind *resting);

#endif
