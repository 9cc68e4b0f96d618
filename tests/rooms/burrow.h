// A tiny, cheap town for tests of rooms: a few mice, and a host's command, "note", that writes down
// each giver's commands in a chunk, so that a lost, doubled or reordered one shows in the world.
#ifndef THORP_TESTS_ROOMS_BURROW_H
#define THORP_TESTS_ROOMS_BURROW_H

#include "thorp/lockstep.h"
#include "thorp/thorp.h"

enum {
    BURROW_GIVERS = 16
};

// Notes are numbered from 1 for each giver.
typedef struct burrow_notes {
    uint32_t last[BURROW_GIVERS];
    uint32_t out_of_order;
} burrow_notes;

// Finished rules, with `mod` after the burrow's own unless it is NULL. These abort on failure.
thorp_rules *burrow_rules(const char *mod_name, const char *mod);
thorp_world *burrow_world(const thorp_rules *rules);
// Makes the same from a save.
thorp_rules_maker burrow_maker(void);

thorp_result burrow_note(thorp_session *session, uint8_t giver, uint32_t number);
burrow_notes burrow_read_notes(const thorp_world *world);

#endif
