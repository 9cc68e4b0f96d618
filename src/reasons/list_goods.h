// The reasons of zones, lots, liquids and bills: a part of list.h.
// clang-format off
ARGUMENTS(NAME_IN("material", "materials"), NAME_IN("liquid", "items"), NAME_IN("equipment", "equipment"), TYPED("purpose", WORD), TYPED("bill", NUMBER))

// Bills.
REASON(TAKES_NO_BILLS, "building", "{building:a} takes no bills")
REASON(TAKES_OTHER_BILLS, "building job list", "{building:a} cannot do {job}; it takes bills for {list}")
REASON(TAKES_NO_SUCH_BILL, "building job", "{building:a} cannot do {job}")
REASON(TOO_MANY_BILLS, "most", "it has {most} bills already")
REASON(NO_SUCH_BILL, "bill", "it has no bill number {bill}")
REASON(MAKES_NOTHING_TO_COUNT, "job", "{job} has no outputs to count")
REASON(NOT_OF_THAT_MATERIAL, "job material", "{job} takes nothing that is made of {material}")
REASON(BILL_IS_MET, "amount item bound", "the town has {amount} {item}, and the bill asks for {bound}")
REASON(TOO_FEW_INPUTS, "amount needed item", "it needs {needed} {item}, and only {amount} can be reached")
REASON(NO_INPUT_SUITS, "item", "no store or pile in reach can spare {item} that suits it")
REASON(ANOTHER_BILL_FIRST, "job", "the bill for {job} comes first")

// Zones.
REASON(NEW_ZONE_NEEDS, "key", "a new zone needs \"{key}\"")
REASON(ZONE_KEEPS_ITS, "key", "a zone keeps the {key} that it was made with")
REASON(NOT_FOR_THIS_ZONE, "key purpose", "\"{key}\" means nothing to a zone whose purpose is {purpose}")
REASON(CANNOT_BE_GROWN, "plant", "no job sows or reaps {plant}")
REASON(ZONE_DRAWS, "value", "it has room, and draws loose goods and those kept below priority {value}")
REASON(ZONE_FULL, "", "it has no cell that is open and empty")
REASON(PLANTS_GROWING, "amount", "it waits for {amount} plant{s} to ripen")
REASON(NOTHING_CAN_GROW, "", "none of its cells is bare ground that suits the plant")
REASON(ZONE_LOOKS_HOURLY, "", "its zone goes on with the harvest within the hour")
REASON(NO_BETTER_PLACE, "item", "no better place for {item} has room and can be reached")
REASON(OUTSIDE_ITS_AREA, "cell", "{cell} is outside its allowed area", "that is outside {his} allowed area")
REASON(NONE_RIPE_IN_AREA, "radius", "none is ripe and in reach in the workplace's area, within {radius} cells", "none is ripe in the part of its area that lies within {radius} cells")
REASON(NO_ROOM_IN_AREA, "radius", "it sees no room to plant in the workplace's area, within {radius} cells", "there is no room left to plant in its area")

// Filters.
REASON(HAS_NO_FILTER, "building", "{building:a} is not a store that anyone may fill")
REASON(NEVER_TAKES, "building item", "{building:a} never takes {item}")
REASON(STORES_REFUSE, "item", "no store that is set to take {item} has room")

// Lots and equipment.
REASON(DOES_NOT_KEEP, "item key", "{item} has no property \"{key}\"")
REASON(TOO_FEW_TO_TAKE, "amount needed item", "it holds {amount} such {item}, not {needed}")
REASON(SAME_HOLDER, "", "the goods are there already")
REASON(NOTHING_EQUIPPED, "equipment", "it has nothing equipped as {equipment}")

// Liquids.
REASON(NEEDS_A_VESSEL, "liquid", "{liquid} lasts only in a vessel or a building")
REASON(VESSEL_TOO_SMALL, "item most", "{item} holds at most {most}")
REASON(NOT_A_LIQUID, "item", "{item} is no liquid")
REASON(NO_FULL_VESSEL, "", "it holds no vessel with liquid in it")
REASON(LIQUID, "", "suitable liquid")
REASON(NO_LIQUID_IN_REACH, "what", "no {what} can be reached")
REASON(NO_LIQUID_WITHIN, "what radius", "no {what} can be reached within {radius} cells")
REASON(NO_EMPTY_VESSEL, "", "no empty vessel of the right kind can be reached")
REASON(NO_VESSEL_OF, "liquid", "no vessel of {liquid} can be reached")
// clang-format on
