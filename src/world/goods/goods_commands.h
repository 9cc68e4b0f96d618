// The commands about goods.
#ifndef THORP_WORLD_GOODS_GOODS_COMMANDS_H
#define THORP_WORLD_GOODS_GOODS_COMMANDS_H

#include "kernel/world.h"

extern const mechanism goods_command_mechanism;

// Whether a holder of that kind can have them. Says why not.
bool goods_can_go_to(const world *w, amount_list stock, entity_kind holder, reasons *why);

#endif
