// Reading a world. Names of content are numbers from thorp_rules_find; 0 is none.
// Every `size` is sizeof the caller's struct, so the structs can grow in later versions.
#ifndef THORP_QUERY_H
#define THORP_QUERY_H

#include "thorp/world.h"

typedef struct thorp_town {
    int32_t width, height;
    int32_t year, month, day, hour; // each from 0; `day` counts within the year
    int32_t ticks_per_hour, ticks_per_day, ticks_per_year;
    int32_t population;
    int32_t floors;
} thorp_town;

THORP_API void thorp_world_town(const thorp_world *world, thorp_town *out, size_t size);

enum thorp_direction {
    THORP_NORTH = 0,
    THORP_NORTH_EAST = 1,
    THORP_EAST = 2,
    THORP_SOUTH_EAST = 3,
    THORP_SOUTH = 4,
    THORP_SOUTH_WEST = 5,
    THORP_WEST = 6,
    THORP_NORTH_WEST = 7,
};

enum thorp_building_state {
    THORP_SITE = 0,
    THORP_BUILT = 1,
    THORP_DEMOLISHING = 2,
};

// Members that do not apply to an entity's kind are 0 or NULL.
typedef struct thorp_entity {
    thorp_id id;
    int32_t type;    // in "kinds", "buildings", "jobs" or "plants"
    thorp_rect area; // the cells that it covers
    int32_t facing;  // a creature's, or the side of a building's entrance
    int32_t faction;
    int64_t host_value;
    // Creatures.
    thorp_cell next; // the cell that it is stepping into, or its own
    int32_t stride;  // how far that step has come, from 0 to 255
    int32_t stage, profession, goal;
    int32_t tool;          // the item that it shows
    int32_t load;          // the first item that it carries, or that a pile holds
    const char *animation; // lives as long as the rules
    thorp_id home, workplace, inside;
    // Buildings.
    thorp_cell entrance;
    int32_t state; // THORP_SITE, THORP_BUILT or THORP_DEMOLISHING
    int32_t paused;
    int32_t residents, workers;
    // Thousandths: of a site's work, or of a plant's growth.
    int32_t progress;
    // Creatures that have a life.
    int32_t age; // in whole years
    int32_t female;
    const char *name; // lives until the next step or command; thorp_world_name copies it
    // The most that a workplace employs at present.
    int32_t staff;
    // Nonzero for a building or job that `prioritise` has put first.
    int32_t prioritised;
    // A field's crop or a pasture's herd, as the type in "jobs" that keeps it. A crop's growth is
    // in `progress`, and its first yield in `load`.
    int32_t job;
    int32_t sown, reaped; // plots, counted row by row
    int32_t regrowing;    // nonzero for a perennial that has borne before
    int32_t animals;
    int32_t graves;  // those that are filled
    int32_t choice;  // the type in "jobs" that a workplace has been set to
    int32_t deposit; // the batches left, for a building that has a deposit
    // Creatures that the host moves; see the command `steer`.
    int32_t steered;
    thorp_cell bound_for; // where the host is to take it, or else its own cell

    // Creatures that have a body.
    int32_t health; // thousandths of its full health, and at least 1
    int32_t drafted, downed;
    int32_t hostile;   // nonzero if it means harm to townsfolk of faction 0
    thorp_id fighting; // whom it is attacking
    thorp_id carried_by;
    int32_t mood; // from 1 to 100, for a kind that has moods
} thorp_entity;

// False if the entity is gone.
THORP_API bool thorp_world_entity(const thorp_world *world, thorp_id id, thorp_entity *out,
                                  size_t size);
// The entity of `kind` that follows `after` (0 for the first), or 0 at the end.
THORP_API thorp_id thorp_world_next(const thorp_world *world, int32_t kind, thorp_id after);
// Everything to draw in `area`: creatures, buildings, piles and plants, in no promised order. It
// costs in proportion to the area. Returns how many there are and writes the first `capacity`.
THORP_API int32_t thorp_world_view(const thorp_world *world, thorp_rect area, thorp_entity *out,
                                   int32_t capacity, size_t size);
// The same for the jobs there that `clear`, `build_road` or `post_job` gave, or that clear a site.
THORP_API int32_t thorp_world_orders(const thorp_world *world, thorp_rect area, thorp_entity *out,
                                     int32_t capacity, size_t size);

// What it takes to draw a creature. The members are those of thorp_entity.
typedef struct thorp_pose {
    thorp_id id;
    thorp_cell at, next;
    int32_t stride, facing;
    int32_t type;      // in "kinds"
    int32_t animation; // in "animations"
    int32_t indoors;   // nonzero while it is inside a building
    int32_t faction;
} thorp_pose;

// Every creature, in the order of thorp_world_next, for a fraction of the cost of a view. Returns
// how many there are and writes the first `capacity`.
THORP_API int32_t thorp_world_poses(const thorp_world *world, thorp_pose *out, int32_t capacity,
                                    size_t size);
// A creature's name, or "" if it has none. Works like snprintf.
THORP_API size_t thorp_world_name(const thorp_world *world, thorp_id creature, char *buffer,
                                  size_t capacity);
// The cells that a walker has yet to enter, up to 256; a longer way is planned in parts. Returns
// how many there are and writes the first `capacity`.
THORP_API int32_t thorp_world_route(const thorp_world *world, thorp_id creature, thorp_cell *out,
                                    int32_t capacity);

// In "terrain"; 0 off the map.
THORP_API int32_t thorp_world_terrain(const thorp_world *world, thorp_cell at);
// The same for all of `area`, a byte a cell and row by row. Returns how many cells it has, and
// writes nothing unless `capacity` holds them all.
THORP_API size_t thorp_world_copy_terrain(const thorp_world *world, thorp_rect area, uint8_t *out,
                                          size_t capacity);
// Brings `known`, the caller's copy of the whole map's terrain, up to date. Returns how many cells
// differed, and updates and writes the first `capacity` of them; -1 if `known_size` is not the
// map's. It compares every cell, so call it after a "terrain_changed" event or a load.
THORP_API int32_t thorp_world_terrain_changes(const thorp_world *world, uint8_t *known,
                                              size_t known_size, thorp_cell *out, int32_t capacity);
THORP_API thorp_id thorp_world_building_at(const thorp_world *world, thorp_cell at);
// Whether someone could walk from one cell to the other.
THORP_API bool thorp_world_connected(const thorp_world *world, thorp_cell from, thorp_cell to);
// The line of sight of hunters: whether one could walk straight there, past nothing that blocks.
THORP_API bool thorp_world_line_is_open(const thorp_world *world, thorp_cell from, thorp_cell to);
// A number from 0 to `bound` - 1 that depends only on the seed, the tick and the other arguments,
// so callbacks may use it. Count `draw` up for more in one tick. 0 if `bound` is below 1.
THORP_API int32_t thorp_world_random(const thorp_world *world, thorp_id id, const char *purpose,
                                     int32_t draw, int32_t bound);

enum {
    THORP_FOREVER = INT32_MAX // ticks
};

// One item of an inventory.
typedef struct thorp_holding {
    int64_t count;
    int32_t item;
    // These are 0 for the whole town.
    int32_t claimed;  // of `count`, promised to someone
    int32_t incoming; // on their way here
    int32_t wanted;   // the level that haulers keep it at
} thorp_holding;

// In the next five, 0 for the entity means the whole town. A tag counts all items that have it.
THORP_API int64_t thorp_world_stock(const thorp_world *world, thorp_id holder, int32_t item);
THORP_API int32_t thorp_world_attribute(const thorp_world *world, thorp_id id, int32_t attribute);
THORP_API bool thorp_world_status(const thorp_world *world, thorp_id id, int32_t status);
// The ticks until the status runs out, THORP_FOREVER, or 0 if it does not hold.
THORP_API int32_t thorp_world_status_left(const thorp_world *world, thorp_id id, int32_t status);
// The items that it holds, expects or wants, by number. Returns how many there are and writes the
// first `capacity`.
THORP_API int32_t thorp_world_inventory(const thorp_world *world, thorp_id holder,
                                        thorp_holding *out, int32_t capacity, size_t size);
// In thousandths of a point, from 0 to 100,000; -1 if the creature lacks the need.
THORP_API int32_t thorp_world_need(const thorp_world *world, thorp_id creature, int32_t need);

typedef struct thorp_job {
    thorp_id id;
    thorp_id target;    // what it is done at or for, or 0 for work on a cell
    thorp_id workplace; // if set, only that building's workers take it
    thorp_id worker;    // the first of thorp_world_workers, or 0
    thorp_cell at;
    int32_t type;       // in "jobs"; thorp_rules_resolved has a recipe's inputs and outputs
    int32_t goods;      // the item or tag that it moves or needs, or 0
    int32_t profession; // 0 for general labour
    int32_t workers, spots, urgency;
} thorp_job;

// False if the job is gone.
THORP_API bool thorp_world_job(const thorp_world *world, thorp_id job, thorp_job *out, size_t size);
// Those who have taken a job on. Returns how many there are and writes the first `capacity`.
THORP_API int32_t thorp_world_workers(const thorp_world *world, thorp_id job, thorp_id *out,
                                      int32_t capacity);
// The job that a creature has taken on, or 0.
THORP_API thorp_id thorp_world_job_of(const thorp_world *world, thorp_id creature);

enum thorp_claim_type {
    THORP_CLAIM_NONE = 0,
    THORP_CLAIM_GOODS = 1,  // `amount` of `item` in `target`
    THORP_CLAIM_ROOM = 2,   // for `amount` of `item` in `target`
    THORP_CLAIM_PLACE = 3,  // one `facility` in `target`
    THORP_CLAIM_JOB = 4,    // one spot of the job `target`
    THORP_CLAIM_SOLE = 5,   // `target`, which nobody else may claim so
    THORP_CLAIM_TARGET = 6, // `target`, shared with anyone
    THORP_CLAIM_POINT = 7,  // the cell `at`
};

// What is promised to a creature's running goal, and ends with it.
typedef struct thorp_claim {
    thorp_id target;
    int32_t type; // a THORP_CLAIM_
    int32_t item, facility, amount;
    thorp_cell at;
} thorp_claim;

// What a creature holds in a slot, such as "source", "target" or one that content names. False if
// that is empty.
THORP_API bool thorp_world_slot(const thorp_world *world, thorp_id creature, const char *slot,
                                thorp_claim *out, size_t size);

// The town's summary as one JSON object: what `thorp run --json` prints. It visits every creature.
THORP_API thorp_result thorp_world_summary(const thorp_world *world, thorp_bytes *json,
                                           thorp_error *error);
// The members of the summary that cost the same in a town of any size, for a game to ask often.
THORP_API thorp_result thorp_world_overview(const thorp_world *world, thorp_bytes *json,
                                            thorp_error *error);
// The summary's other totals, except the digest. It visits every creature.
THORP_API thorp_result thorp_world_survey(const thorp_world *world, thorp_bytes *json,
                                          thorp_error *error);
// The survey's counts of people by age and of households, for a fraction of its cost.
THORP_API thorp_result thorp_world_census(const thorp_world *world, thorp_bytes *json,
                                          thorp_error *error);
// The summary's "creatures", "buildings" and "jobs", with only what has this label in them.
// With NULL they hold every label, and of each only its "id".
THORP_API thorp_result thorp_world_labelled(const thorp_world *world, const char *label,
                                            thorp_bytes *json, thorp_error *error);
// What the summary would say of one live entity: its facts, without the cost of explaining them.
THORP_API thorp_result thorp_world_describe(const thorp_world *world, thorp_id id,
                                            thorp_bytes *json, thorp_error *error);
// One JSON object. "events" each have "tick", "year", "month", "type", "name", "text", "count",
// "subject" and "at". By name, "statistics" have a value for each of "sample_ticks"; "warnings"
// have "raised", "text", a date and "hours_left"; "achievements" have "earned", "aim", "text" and a
// date or "reason"; and "incidents" have "stage" and "hours_left". "locked" has "buildings" and
// "jobs", each with its "reason". "ending" is null, or has a "kind" and a date.
THORP_API thorp_result thorp_world_chronicle(const thorp_world *world, thorp_bytes *json,
                                             thorp_error *error);
// The summary without its labelled entities, and with the work counted and the time per phase
// since the world was created or loaded, as one JSON object.
THORP_API thorp_result thorp_world_report(const thorp_world *world, thorp_bytes *json,
                                          thorp_error *error);
// Why a creature, building or job is as it is, or why a creature died, as one JSON object.
THORP_API thorp_result thorp_world_explain(const thorp_world *world, thorp_id id, thorp_bytes *json,
                                           thorp_error *error);

#endif
