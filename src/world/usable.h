// Honest counts: the goods that can be reached and used, and those that are being made.
//
// Each store, home and pile belongs to a district, which is a cell of the land that it stands on.
// Totals are kept by district, and a count adds those whose cells can be walked to. So joined land
// counts as one at once, and land that is cut in two when each holder next looks.
#ifndef THORP_WORLD_USABLE_H
#define THORP_WORLD_USABLE_H

#include "world/search.h"

extern const mechanism usable_mechanism;

// What is carried, and what lies where the seeker can walk. A site's materials and a workshop's
// inputs are spoken for, and left out.
int64_t usable_by(const seeker *s, int32_t goods);
// The same for the town. Where its people live apart, this is what it would have if all were as
// badly off as the poorest quarter. It commits the map.
int64_t usable_in_town(world *w, int32_t goods);
// The same by the map as it was last committed, for reports.
int64_t usable_as_committed(const world *w, int32_t goods);
int64_t usable_spoken_for(const world *w, int32_t goods);
int64_t usable_coming(const world *w, int32_t goods);
// `times` these items are being made, or with a negative number no longer.
void usable_expect(world *w, amount_list items, int32_t times);
// For the stock alone: the holder's count of an item or tag has changed. Holder 0 stands for all
// vessels, whose contents count wherever they are.
void usable_note(world *w, entity_id holder, int32_t goods, int64_t units);

#endif
