// The way to the goods that keep people alive. A site that would close the last one stays open, and
// anything that is put there finished is named in a warning.
#ifndef THORP_TOWN_LIFELINE_H
#define THORP_TOWN_LIFELINE_H

#include "town/construction/enclosure.h"

// Whether the surveyed area must stay open. If so, the town is told, once.
bool lifeline_holds_open(world *w, const enclosure *land, entity_id cause);
// Says so, if this is what cuts the town off or would.
bool lifeline_say(const world *w, entity_id cause, reasons *why);

#endif
