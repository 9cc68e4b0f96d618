// Trade: merchants visit a staffed trading post for a while, and barter by the value of goods.
#ifndef THORP_TOWN_TRADE_H
#define THORP_TOWN_TRADE_H

#include "kernel/mechanism.h"

extern const mechanism trade_mechanism;

#endif
