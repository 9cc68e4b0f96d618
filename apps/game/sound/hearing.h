// What can be heard from where the camera is. Its cost does not depend on the size of the town.
#ifndef GAME_SOUND_HEARING_H
#define GAME_SOUND_HEARING_H

#include "sound/bank.h"
#include "thorp/query.h"

enum {
    HEARING_REACH = 28, // cells from the middle of the view
    HEARING_MOST_ENTITIES = 4096,
};

typedef struct placing {
    float gain, pan;
} placing;

// The sources of one sound.
typedef struct presence {
    int32_t sources;
    placing all; // as they sound together
    placing one; // one of them, the louder the likelier
} presence;

typedef struct hearing {
    thorp_entity entities[HEARING_MOST_ENTITIES];
    int32_t entity_count;
    const thorp_world *world;
    sound_view view;
} hearing;

// How a sound at a cell reaches the player.
placing hearing_place(const sound_view *view, thorp_cell at);
// Whether the town is as the recipe's "when" asks. With no world, only a recipe without one is.
bool hearing_suits(const recipe *r, const thorp_world *world);
// Whether the sound comes from creatures, buildings or terrain.
bool hearing_needs_source(const recipe *r);

// Looks around. The answers of hearing_presence hold until the world next changes.
void hearing_survey(hearing *h, const thorp_world *world, const sound_view *view);
presence hearing_presence(const hearing *h, const recipe *r, chance *dice);

#endif
