// What the players in a room say to each other. None of it is kept.
#ifndef GAME_CHAT_H
#define GAME_CHAT_H

#include "play/play.h"

enum {
    CHAT_LINES = 6,
    CHAT_LINE_SIZE = 200,
};

typedef struct chat_line {
    char author[64], text[CHAT_LINE_SIZE];
    double heard_at;
} chat_line;

// Zero it to start.
typedef struct chat {
    chat_line lines[CHAT_LINES]; // the latest first
    char draft[CHAT_LINE_SIZE];
    bool is_open;
} chat;

// Sends the draft, and empties it unless that fails.
thorp_result chat_send(chat *c, play *p, thorp_error *error);
// For every event of a room.
void chat_hear(chat *c, const play *p, const thorp_event *event, double now);

#endif
