// A server and its players in memory, on a clock of their own, joined by links that delay, jitter,
// freeze and break as a test says.
#ifndef THORP_TESTS_ROOMS_NETWORK_H
#define THORP_TESTS_ROOMS_NETWORK_H

#include "base/testing.h"
#include "rooms/burrow.h"
#include "rooms/late_jobs.h"
#include "thorp/rooms.h"

enum {
    NETWORK_SEATS = 80,
    NETWORK_STEP = 10, // milliseconds
    NETWORK_LOG_SIZE = 1 << 16,
};

typedef struct parcel {
    struct parcel *next;
    int64_t due;
    size_t size;
    uint8_t bytes[];
} parcel;

typedef struct lane {
    parcel *first, *last;
} lane;

typedef struct seat {
    struct network *network;
    // Change these before seat_start.
    thorp_session_def def;
    thorp_room_def room;
    thorp_world_def world_def;
    // And these at any time.
    int32_t latency, jitter; // milliseconds, each way
    int32_t ticks_per_step;  // how fast its machine is
    int32_t bytes_per_step;  // and its link
    bool redials;
    bool deaf; // it sends, and never reads
    int64_t frozen_until;

    thorp_session *session;
    thorp_connection *connection;
    bool woken;
    lane up, down;
    int64_t redial_at;

    int replacements, bundles;
    int64_t setback;          // at the last replacement
    char difference[256];     // of the last bundle
    thorp_event last_command; // without its strings
    int commands_heard, refusals_heard;
    thorp_bytes recording;
} seat;

typedef struct network {
    thorp_rooms_def def; // change it before network_start
    thorp_rooms *rooms;
    thorp_rules *rules;
    int64_t now;
    uint64_t random;
    seat seats[NETWORK_SEATS];
    int seat_count;
    char log[NETWORK_LOG_SIZE];
    // One room's worth of storage, in use after network_keep.
    char kept_code[THORP_ROOM_CODE_SIZE];
    thorp_bytes kept;
    bool disk_full;
    // In use after network_lend_threads. A job runs at the next step, unless it is stuck.
    late_jobs jobs;
    bool next_job_sticks;
} network;

// With the burrow's rules. The server is made by network_start, or for the first connection.
network *network_open(uint64_t seed);
void network_keep(network *n);
void network_lend_threads(network *n);
void network_free_stuck_jobs(network *n);
void network_start(network *n);
// The server dies without a word, and another takes its place.
void network_crash(network *n);
void network_close(network *n);
uint32_t network_random(network *n, uint32_t bound);
void network_run(network *n, int64_t milliseconds);
// Runs until the seat is in that state. Fails after five minutes.
void network_await(network *n, seat *s, int32_t state);
// Pauses the room, lets everyone arrive, and insists that all started seats have one digest.
void network_agree(network *n);
thorp_rooms_counters network_counters(const network *n);

// A seat in the room "burrow-of-mice" with a token of its own. A host has a new world.
seat *network_host(network *n);
seat *network_guest(network *n);
// Creates the session and connects it.
seat *seat_start(seat *s);
// Both, and runs until it is playing.
seat *seat_play(seat *s);
void seat_connect(seat *s);
// Breaks the link, and loses what is on its way.
void seat_cut(seat *s);
// The program ends. It can be started again.
void seat_stop(seat *s);
// Changes its world behind the session's back.
void seat_corrupt(seat *s, const char *command);
thorp_session_status seat_status(const seat *s);
int64_t seat_tick(const seat *s);
uint64_t seat_digest(const seat *s);
// For thorp_session_def.record, with the seat as context.
bool seat_record(void *context, const void *bytes, size_t size);

#endif
