// Lets one search serve several grids of one size.
#ifndef THORP_NAV_AIM_H
#define THORP_NAV_AIM_H

#include "thorp/nav.h"

// `nav` has the size and allocator of the grid that the search was created for. Returns `search`.
thorp_nav_search *nav_search_aim(thorp_nav_search *search, const thorp_nav *nav);

#endif
