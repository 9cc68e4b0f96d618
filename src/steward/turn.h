// One turn of the steward: what it knows of the town, and the steps that it takes.
#ifndef THORP_STEWARD_TURN_H
#define THORP_STEWARD_TURN_H

#include "thorp/query.h"
#include "thorp/steward.h"

enum {
    STEWARD_LARGEST_NUMBER = 1000000,
    STEWARD_NAME_SIZE = 256, // a name of content, in quotes
    STEWARD_COMMAND_SIZE = 3 * STEWARD_NAME_SIZE,
};

// The buildings of one type, without those that are spent, cut off or being demolished.
typedef struct tally {
    int32_t built, sites;
    bool has_deposit, trades; // by the definition
} tally;

typedef struct turn {
    const thorp_world *world;
    const thorp_rules *rules;
    const thorp_json *plan;
    thorp_json *overview;
    thorp_json *census, *survey; // NULL until they are needed
    int64_t population;
    thorp_town town;
    thorp_cell heart;
    thorp_entity *buildings; // those in the tallies
    int32_t building_count;
    tally *tallies; // by building type
    thorp_steward_courier courier;
    void *context;
    thorp_error *error;
    thorp_result result; // once it is a failure, the rest of the turn does nothing
} turn;

typedef struct quoted {
    char text[STEWARD_NAME_SIZE];
} quoted;

// plan.c

// 0 if it is absent.
int64_t steward_number(const thorp_json *object, const char *key);
// The definition that a key names, or 0.
int32_t steward_name(const thorp_rules *rules, const char *section, const thorp_json *entry,
                     const char *key);
// Whether a list of names holds that of a definition.
bool steward_lists(const turn *t, const thorp_json *names, const char *section, int32_t index);
// Whether the town has yet to earn it. `section` is "buildings" or "jobs".
bool steward_is_locked(const turn *t, const char *section, const char *name);
// Whether an entry's "from" and "when" hold.
bool steward_applies(turn *t, const thorp_json *entry);
// How many an entry asks for; 0 while it does not apply.
int64_t steward_wanted(turn *t, const thorp_json *entry);

// steward.c

quoted steward_quote(const turn *t, const char *section, int32_t index);
// Sends the command, unless the world would refuse it. Returns whether it did.
bool steward_order(turn *t, const char *format, ...) THORP_FORMAT(2);
// Zeroed. NULL fails the turn.
void *steward_allocate(turn *t, size_t count, size_t size);
// The caller destroys these answers; NULL fails the turn.
thorp_json *steward_ask(turn *t,
                        thorp_result (*query)(const thorp_world *, thorp_bytes *, thorp_error *));
thorp_json *steward_inspect(turn *t, thorp_id id);
// What stands in `area`, in no promised order. The caller frees it.
thorp_entity *steward_look(turn *t, thorp_rect area, int32_t *count);
// A diagonal step counts one and a half.
int32_t steward_distance(thorp_cell a, thorp_cell b);

// The steps of a turn.

void steward_take_census(turn *t);     // census.c
void steward_set_limits(turn *t);      // dials.c
void steward_set_head_counts(turn *t); // dials.c
void steward_choose_work(turn *t);     // dials.c
void steward_set_bills(turn *t);       // dials.c
void steward_answer_nomads(turn *t);   // visitors.c
void steward_trade(turn *t);           // visitors.c
void steward_clear(turn *t);           // groundwork.c
void steward_pave(turn *t);            // groundwork.c
void steward_lay_out_works(turn *t);   // works.c
void steward_build(turn *t);           // building.c

// groundwork.c

typedef struct street_grid {
    int32_t spacing, reach;
} street_grid;

street_grid steward_streets(const turn *t);
// Whether the cell is kept free for a street.
bool steward_is_street(const turn *t, street_grid grid, thorp_cell at);
// How far from the heart it builds and clears.
int32_t steward_reach(const turn *t);

#endif
