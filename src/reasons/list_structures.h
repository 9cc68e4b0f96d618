// The reasons of building cell by cell, and rooms: a part of list.h.
// clang-format off
ARGUMENTS(NAME_IN("structure", "structures"), NAME_IN("role", "room_roles"))
REASON(STRUCTURE_IN_THE_WAY, "structure cell", "{structure:a} stands at {cell}", "{structure:a} is in the way")
REASON(STRUCTURE_ORDERED, "structure cell", "{structure:a} is ordered at {cell} already", "{structure:a} is planned there already")
REASON(NOT_MADE_OF, "structure item", "{structure:a} cannot be made of {item}")
REASON(NOTHING_TO_DEMOLISH, "", "the faction has built nothing there on those layers", "there is nothing here to take down")
REASON(NO_STRUCTURE_ORDERED, "", "no structure is ordered there")
REASON(WALL_STAYS_OPEN, "", "its work is done, and it stays open until it would shut nobody in and cut off no other work")
REASON(IS_FURNITURE, "building", "{building:a} comes with a piece of furniture; use build_structure or place_structure", "it comes with a piece of furniture")
REASON(IN_NO_ROOM, "", "it is in no room", "{he} is not in a room")
REASON(IN_ROOM, "role", "it is in {role:a}", "{he} is in {role:a}")
REASON(IN_BARE_ROOM, "", "it is in a room without a role", "{he} is in a bare room")
REASON(IN_OWN_ROOM, "", "it is in a room of its own", "{he} is in {his} own room")
REASON(NOT_IN_OWN_ROOM, "", "the room is not its own", "the room is not {his} own")
REASON(ROOM_QUALITY, "", "the room's quality")
REASON(AIR_WARMTH, "", "the warmth of the air")
// clang-format on
