// Takes the place of play_room.c in a game that is built without sockets, whose towns are never
// shared.
#include "play/play_room.h"

#include "support/words.h"

const bool has_rooms = false;

thorp_result play_host(play *p, const room_plan *plan, thorp_error *error)
{
    (void)p;
    (void)plan;
    return thorp_error_set(error, THORP_ERROR_REFUSED, "%s",
                           tr("This build of the game cannot host or join a town."));
}

play *play_join(thorp_rules *rules, const room_plan *plan, thorp_error *error)
{
    thorp_rules_destroy(rules);
    play_host(NULL, plan, error);
    return NULL;
}

thorp_result play_go_alone(play *p, thorp_error *error)
{
    return play_host(p, NULL, error);
}

room_facts play_room_facts(const play *p)
{
    (void)p;
    return (room_facts){0};
}

bool play_room_has_new_town(play *p)
{
    (void)p;
    return false;
}

room_news play_room_take_news(play *p)
{
    (void)p;
    return (room_news){0};
}
