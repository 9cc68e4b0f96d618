// Farming: crops that are sown, tended and reaped by season, and herds that breed under care.
// Both are a few counts on their building, so a large field costs no more than a small one.
#ifndef THORP_TOWN_FARMING_H
#define THORP_TOWN_FARMING_H

#include "kernel/mechanism.h"

extern const mechanism crop_mechanism, herd_mechanism;

#endif
