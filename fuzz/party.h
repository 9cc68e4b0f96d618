// What the two targets of the protocol share: a server with three real players in one room, and a
// script of bytes that moves time on, breaks links, and slips its own bytes in among theirs.
#ifndef THORP_FUZZ_PARTY_H
#define THORP_FUZZ_PARTY_H

#include "rooms/late_jobs.h"
#include "support.h"
#include "thorp/rooms.h"

enum {
    PARTY_OWNER,
    PARTY_GUEST,
    PARTY_HONEST, // nothing is ever slipped in at either end of its link
    PARTY_SIZE,
    PARTY_TARGETS,
};

typedef enum deed {
    SLIP_MESSAGE, // with a correct length before it
    SLIP_BYTES,
    PASS_A_TURN,
    PASS_SECONDS,
    REDIAL,
    GIVE,
    CORRUPT,
    CRASH,  // another server takes over what is kept
    REMOVE, // by the owner
    LEAVE,
    SWITCH_DISK, // between full and sound
    DEEDS,
} deed;

typedef struct party {
    thorp_rooms_def def;
    thorp_rooms *rooms;
    thorp_world *first_world;
    thorp_session *sessions[PARTY_SIZE];
    thorp_connection *connections[PARTY_SIZE];
    thorp_connection *stranger; // it has no session
    thorp_bytes kept;
    bool tampered; // with what is kept
    bool disk_full;
    late_jobs jobs;
    uint32_t notes;
    int64_t now;
} party;

// `target` is below PARTY_TARGETS.
typedef void (*party_slip)(party *p, int target, const uint8_t *bytes, size_t size);

// The first byte chooses the server's options. Each step after it is a byte for what to do and to
// whom, and for a slip a byte of length and that many more.
void party_play(const uint8_t *script, size_t size, party_slip slip);
void party_redial(party *p, int who);

#endif
