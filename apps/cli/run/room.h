// `thorp run --host` and `--join`: a headless player in a room. The functions return an exit
// status.
#ifndef THORP_CLI_ROOM_H
#define THORP_CLI_ROOM_H

#include "input/setup.h"
#include "run/play.h"

// clang-format off
#define ROOM_OPTIONS                                                                               \
    {"--host", "URL", "open a room with this town on a thorp-server, or reopen a kept one"},       \
    {"--join", "URL", "play in a room; URL is the server's, or an invitation"},                    \
    {"--room", "CODE", "the room's code (default for a host: one that cannot be guessed)"},        \
    {"--players", "N", "with --host: start once N players are in, the host included"},             \
    {"--speed", "N", "with --host: run at N times 60 ticks a second, not flat out"},               \
    {"--name", "NAME", "what the other players see"},                                              \
    {"--password", "TEXT", "the room's password (default: $THORP_PASSWORD)"},                      \
    {"--take-content", NULL, "play under the room's mods where yours differ"},                     \
    {"--ca-file", "FILE", "for wss: trust these authorities instead of the system's"},             \
    {"--wait", "SECONDS", "keep trying to get in (default: 10), or back in (default: 60)"}
// clang-format on

typedef struct room room;

int room_check_options(const arguments *given);
// Plays to the room's last tick. A host's `p` is open; a guest's has no world. Afterwards `p` has
// the room's world, or none if it was never let in, until room_close.
int room_play(const arguments *given, const setup *s, play *p, room **out);
// Safe on NULL.
void room_close(room *r);

#endif
