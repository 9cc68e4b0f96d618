// The server's side of lockstep: rooms, their clocks and their rules. Link with libthorp_rooms.
//
// It has no sockets, files, clock or randomness of its own. The caller carries each connection's
// bytes, in order and cut into pieces of any size, and calls thorp_rooms_update. One thread at a
// time may use a set of rooms, and a callback must not call back into it.
#ifndef THORP_ROOMS_H
#define THORP_ROOMS_H

#include "thorp/lockstep.h"

typedef struct thorp_rooms thorp_rooms;
typedef struct thorp_connection thorp_connection;

enum {
    THORP_ROOMS_SECRET_SIZE = 32
};

// Start from thorp_rooms_def_init.
typedef struct thorp_rooms_def {
    uint32_t size;
    thorp_allocator allocator;
    uint8_t
        secret[THORP_ROOMS_SECRET_SIZE]; // from the system's secure random source, at each start
    void *context;                       // for the callbacks below

    // Optional: the connection that was opened with `peer` has output, or has ended. It is called
    // again only once thorp_connection_output has left nothing.
    void (*wake)(void *context, void *peer);
    // Optional: one printable line on what happened. It never holds a token or a password, nor more
    // than the first third of a code. `peer` is NULL unless it is about a connection.
    void (*log)(void *context, void *peer, const char *line);

    // Optional, both or neither: where rooms are kept. `code` has passed thorp_room_code_check.
    // `keep` replaces what is kept under the code, whole or not at all, and limits the total.
    // `fetch` gives THORP_ERROR_NOT_FOUND if there is nothing; Thorp frees what it gives.
    thorp_result (*keep)(void *context, const char *code, const void *bytes, size_t size,
                         thorp_error *error);
    thorp_result (*fetch)(void *context, const char *code, thorp_bytes *out, thorp_error *error);

    // Nonzero runs each town here too, from the host's save, and lets that town decide every check.
    int32_t simulate;
    thorp_rules_maker rules_maker;

    // Limits. 0 means the value in brackets.
    int32_t max_rooms;        // open at once [256]
    int32_t max_players;      // in one room, up to THORP_ROOM_MAX_PLAYERS [8]
    int32_t max_connections;  // [4,096]
    int64_t max_town_bytes;   // of one compressed town [128 MiB]
    int64_t max_held_bytes;   // of all saves, commands and simulated worlds [1 GiB]
    int64_t max_queued_bytes; // of commands that one player has not taken [8 MiB]
    // Times in milliseconds.
    int32_t idle_ms;   // without a word, or without reading, until a player is dropped [30,000]
    int32_t stall_ms;  // for which a room waits for a player that stands still [3,000]
    int32_t check_ms;  // between comparisons of digests [2,000]
    int32_t keep_ms;   // between keeps of a room that has changed [10,000]
    int32_t linger_ms; // for which an empty room stays open [60,000]

    // Optional, both or neither: threads, so that a slow disk or a heavy town holds up no other
    // room. `start_job` has another thread call `run(job)` and returns a handle, or returns NULL to
    // leave the work to this thread. `finish_job` waits for that call to return, and frees the
    // handle. Jobs call `keep`, `rules_maker` and `allocator`, for several rooms at once. To lose
    // no time, call thorp_rooms_update when one ends.
    void *(*start_job)(void *context, void (*run)(void *job), void *job);
    void (*finish_job)(void *context, void *handle);
    // Optional: for the ticks of simulated towns. With jobs, several rooms call `run` at once.
    thorp_tasks tasks;
} thorp_rooms_def;

// `size` is sizeof *def.
THORP_API void thorp_rooms_def_init(thorp_rooms_def *def, size_t size);
THORP_API thorp_result thorp_rooms_create(const thorp_rooms_def *def, thorp_rooms **out,
                                          thorp_error *error);
// Keeps and closes every room, and ends every connection, present or future, with
// THORP_REASON_STOPPING. It waits for all jobs. Send the last output, then destroy the rooms.
THORP_API void thorp_rooms_stop(thorp_rooms *rooms);
// Frees the connections too. It keeps nothing and calls neither `wake` nor `log`.
THORP_API void thorp_rooms_destroy(thorp_rooms *rooms);

// Moves the rooms' clocks on, and runs each simulated town for up to 200 ticks, as a job if it can.
// `now` is in milliseconds, on any clock that never goes back. Returns the milliseconds within
// which to call it again: at most 50, and 0 while a simulated town has work left that no job is
// doing.
THORP_API int32_t thorp_rooms_update(thorp_rooms *rooms, int64_t now);

// A player has connected. `code`, unless NULL, is the only room that it may ask for, such as the
// one in its URL. NULL if memory ran out; one that is not welcome is told so and ends.
THORP_API thorp_connection *thorp_rooms_connect(thorp_rooms *rooms, const char *code, void *peer,
                                                int64_t now);
// Takes bytes from the player. A fault ends this connection alone.
THORP_API void thorp_connection_receive(thorp_connection *connection, const void *bytes,
                                        size_t size, int64_t now);
// Moves up to `capacity` bytes for the player into `buffer`, and returns how many. Ask only when
// the transport can take them: a town is read out as it is asked for, so nothing piles up.
THORP_API size_t thorp_connection_output(thorp_connection *connection, void *buffer,
                                         size_t capacity);
THORP_API bool thorp_connection_has_output(const thorp_connection *connection);
// THORP_REASON_NONE, or why it has ended. Then send its last output, which tells the player why,
// and close it; allow that a second or two, since the player may not be reading.
THORP_API int32_t thorp_connection_reason(const thorp_connection *connection);
// The transport has closed, for whatever cause. Frees the connection.
THORP_API void thorp_connection_close(thorp_connection *connection);

typedef struct thorp_rooms_counters {
    // At present.
    int64_t rooms, players, connections, held_bytes;
    // Since the start.
    int64_t rooms_opened, joins;
    int64_t bytes_received, bytes_sent;
    int64_t ticks, commands;
    int64_t checks, desyncs, stalls;
    int64_t towns_received, towns_sent;
    int64_t keeps, failed_keeps;
    int64_t unkept_rooms; // at present: those whose last keep failed
} thorp_rooms_counters;

// `size` is sizeof *out.
THORP_API void thorp_rooms_describe(const thorp_rooms *rooms, thorp_rooms_counters *out,
                                    size_t size);
// How many connections have ended for a THORP_REASON_.
THORP_API int64_t thorp_rooms_ended(const thorp_rooms *rooms, int32_t reason);

#endif
