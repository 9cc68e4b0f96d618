// Content with one structure of each sort, for the tests of layers and rooms.
#ifndef THORP_TESTS_TOWN_MASONRY_H
#define THORP_TESTS_TOWN_MASONRY_H

#include "support/town.h"

#define BY_HAND "'job':'raise','demolish_job':'take_down'"
#define MASONRY_WITH(more)                                                                         \
    "{'structures':[{'name':'wall','layer':'wall','made_of':['stone','log'],'leak':20," BY_HAND    \
    "},{'name':'tiles','layer':'floor','made_of':'stone','walk_cost':2,'beauty':1," BY_HAND        \
    "},{'name':'door','layer':'door','made_of':'log','units':2,'leak':100," BY_HAND                \
    "},{'name':'cot','layer':'furniture','made_of':'log','building':'cot','beauty':6," BY_HAND     \
    "},{'name':'stove','layer':'furniture','made_of':'stone','heat':90," BY_HAND "}],"             \
    "'buildings':[{'name':'cot','walkable':true,'residents':1,'offers':{'bed':1}}],"               \
    "'jobs':[{'name':'raise','does':'raise','hours':0.1,'goal':'Pave'},"                           \
    "{'name':'take_down','does':'dismantle','hours':0.1}],"                                        \
    "'rooms':{'most_cells':60,'temperature':'temperature'},"                                       \
    "'room_roles':[{'name':'dormitory','with':[{'structures':'cot','at_least':2}]},"               \
    "{'name':'bedroom','with':[{'structures':'cot'}],'owned':true},"                               \
    "{'name':'store','with':[{'buildings':'stockpile'}]}]" more "}"
#define MASONRY MASONRY_WITH("")

static inline thorp_structure structure_on(const town *t, int x, int y)
{
    thorp_structure found[2] = {0};
    int32_t count =
        thorp_world_structures(t->world, (thorp_rect){x, y, 1, 1}, found, 2, sizeof *found);
    return found[count > 1];
}

// Its size, or 0 if there is none.
static inline int room_cells(const town *t, int x, int y)
{
    thorp_interior room;
    thorp_world_room_at(t->world, (thorp_cell){x, y}, &room, sizeof room);
    return room.cells;
}

// A hut of 3 x 3 cells at [11, 11], with its door at [12, 14].
static inline void place_hut(town *t)
{
    town_do(t, "{'do':'place_structure','type':'door','rect':[12,14,1,1]}");
    town_do(t, "{'do':'place_structure','type':'wall','rect':[10,10,5,5],'outline':true}");
}

#endif
