// Counts and lists of the town's people and buildings, gathered a little in each frame, so that a
// city costs a frame no more than a village does.
#ifndef GAME_TOWN_CENSUS_H
#define GAME_TOWN_CENSUS_H

#include <thorp/query.h>

typedef struct census_row {
    thorp_id id;
    uint64_t rank; // rows are sorted by this, and then by id
} census_row;

typedef struct census_list {
    census_row *rows;
    int count, capacity;
} census_list;

// How many are in some plight, and the first of them.
typedef struct census_cases {
    int count;
    thorp_id first;
} census_cases;

// By the number of a definition. Each member belongs to the section that it names.
typedef struct census_figures {
    int in_stage;
    int profession_places, profession_planned; // at working buildings, and at sites
    census_cases profession_unstaffed;
    int profession_members, profession_idle; // the second have no job in hand
    census_cases notice_cases;               // by the place in the interface's "notices"
    int need_holders;
    int64_t need_sum;       // in thousandths
    int64_t item_for_sites; // their whole cost, of which some may be there already
    int building_stores, building_full_stores;
} census_figures;

enum {
    CENSUS_AGE_BANDS = 17,
    CENSUS_BAND_YEARS = 5,
};

typedef struct census_ages {
    int in_band[CENSUS_AGE_BANDS][2]; // men, and women
} census_ages;

typedef struct census_count {
    census_ages ages;
    census_figures *figures;
    census_cases homeless, burning, sites, drafted;
    census_list works;  // sites, demolitions, and what is paused or prioritised
    census_list badged; // those and the unstaffed, ranked by x << 32 | y
    census_list posts;  // where merchants call
    census_list listed; // what the census was asked to list
} census_count;

typedef enum census_order {
    CENSUS_BY_NAME,
    CENSUS_BY_NUMBER, // of years, or of workers and residents
    CENSUS_BY_TRADE,  // or by state
} census_order;

enum {
    CENSUS_SEARCH_SIZE = 64,
    CENSUS_VISITS = 512, // in one step; a list on screen gets four times as many
};

typedef struct census_wish {
    int32_t kind; // to list, or 0
    census_order order;
    char search[CENSUS_SEARCH_SIZE];
} census_wish;

typedef enum census_phase {
    CENSUS_RESTING,
    CENSUS_OF_CREATURES,
    CENSUS_OF_BUILDINGS,
    CENSUS_SORTING,
} census_phase;

typedef struct census {
    census_count done; // the last whole round
    census_wish wish;

    census_count open;
    int figure_count;
    census_phase phase;
    thorp_id last; // visited
    int run;       // the length of the sorted runs in the open list
    census_list spare;
} census;

// False when memory ran out. Either way, census_free ends it.
bool census_init(census *c, const thorp_rules *rules);
void census_free(census *c);
// Abandons the open round, if there is one.
void census_begin_round(census *c);
// Visits a bounded number of entities.
void census_step(census *c, const thorp_world *world);

// The share of its capacity that a building's goods take up, or -1 if it has none.
float census_fullness(const thorp_world *world, const thorp_entity *building);
bool census_is_burning(const thorp_world *world, thorp_id building);
bool census_is_townsperson(const thorp_rules *rules, const thorp_entity *creature);

#endif
