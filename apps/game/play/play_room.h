// Playing in a room: hosting the town in play, joining another's, and going on alone.
#ifndef GAME_PLAY_ROOM_H
#define GAME_PLAY_ROOM_H

#include "play/play_state.h"

#include <thorp/socket.h>

// False in a game that was built without sockets, where hosting and joining are refused.
extern const bool has_rooms;

typedef struct room_plan {
    const char *player, *password;
    // To join, an invitation. To host, a server, an earlier invitation to open that room again, or
    // NULL to be the server.
    const char *place;
    bool open_to_network; // as the server: let other machines in
    bool take_content;    // a host always does: its kept room may be older than its content
} room_plan;

// Shares a town that is played alone. Any recording must have been stopped.
thorp_result play_host(play *p, const room_plan *plan, thorp_error *error);
// Its world is NULL until the town has arrived. `rules` become the play's, even on failure.
play *play_join(thorp_rules *rules, const room_plan *plan, thorp_error *error);
// Leaves the room with a copy of its town. Any recording must have been stopped.
thorp_result play_go_alone(play *p, thorp_error *error);

// The strings live until the play is next used.
typedef struct room_facts {
    thorp_session_status session;
    thorp_client_status client;
    const char *invitation;
    bool is_server, is_open_to_network;
} room_facts;

room_facts play_room_facts(const play *p);
// True once, when the room has handed its town over for the first time.
bool play_room_has_new_town(play *p);

typedef struct room_news {
    bool is_unkept; // the server has begun to fail to keep the town
    bool is_kept_again;
    const char *setback; // a sentence on the town that a reopened room replaced, or NULL
} room_news;

// What has happened since the last call.
room_news play_room_take_news(play *p);

#endif
