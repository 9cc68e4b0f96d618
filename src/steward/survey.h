// The land within the steward's reach, and the choice of a site on it.
#ifndef THORP_STEWARD_SURVEY_H
#define THORP_STEWARD_SURVEY_H

#include "turn.h"

typedef struct plot {
    int32_t steps; // one more than the walk from the heart, without diagonals; 0 if there is none
    uint8_t terrain;
    bool open, beside_building;
    bool road;   // laid or ordered
    bool vacant; // it can be walked to, and is not kept for a lane, a road or a street
} plot;

// Taken at most once a turn, and only when something is to be built.
typedef struct survey {
    thorp_rect area;
    plot *plots;       // row by row
    thorp_cell *cells; // the vacant ones, the nearest first
    int32_t cell_count;
} survey;

// survey.c

// False fails the turn.
bool survey_take(turn *t, survey *land);
void survey_free(survey *land);

static inline bool survey_covers(const survey *land, thorp_cell at)
{
    return at.x >= land->area.x && at.x < land->area.x + land->area.width && at.y >= land->area.y &&
           at.y < land->area.y + land->area.height;
}

static inline size_t survey_offset(const survey *land, thorp_cell at)
{
    return (size_t)(at.y - land->area.y) * (size_t)land->area.width + (size_t)(at.x - land->area.x);
}

// site.c

// Writes the command that builds `type` at the best place for `entry`. False if there is none.
bool steward_choose_site(turn *t, const survey *land, const thorp_json *entry, int32_t type,
                         char *command);

#endif
